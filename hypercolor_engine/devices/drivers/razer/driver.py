"""Takes a Razer device over, and hands it back."""

import time
from collections.abc import Sequence

from msgspec.structs import replace

from ....model.devices import Hardware
from ....model.errors import Json
from ...driver import DeviceError
from ...hid import HidDriver
from . import protocol
from .models import RazerModel, razer_models
from .protocol import DONE, GET_FIRMWARE, REPORT_SIZE, Command, Encoder

_BETWEEN_REPORTS_S = 0.001
# A cable answers within a millisecond, and the slowest radio in 400.
_ANSWER_WAITS_S = (0.001, 0.005, 0.03, 0.06, 0.15, 0.25)


class Razer(HidDriver[RazerModel]):
    """Razer Chroma keyboards, laptops, mice, mats and accessories, by cable or by their receiver.

    Close Synapse, OpenRazer and OpenRGB first. Keyboards have the US layout's shape, and a key that
    it lacks takes its neighbour's colour. A few models with no published key map are plain grids,
    and a ring or an edge may need turning or reversing.

    The device's own brightness is set to full while Hypercolor has it. Off stays dark, and after a
    crash the last frame stays, until the device loses power. Release puts the brightness back and
    starts the spectrum effect. A wireless device that sleeps counts as unreachable until it wakes.
    Bluetooth, most Kraken headsets and the ARGB controller need the OpenRGB driver.
    """

    id = "razer"
    label = "Razer"
    vendor = "Razer"
    checked_against = "the sources of OpenRGB and OpenRazer"
    risk = (
        "The command IDs for each Razer model come from public sources that sometimes disagree, so "
        "yours may light wrongly or need replugging. Releasing an older model may replace its "
        "saved effect with the spectrum."
    )
    max_fps = 30
    # Some laptops put their lights out after a few seconds of silence.
    repeat_s = 1.0

    _transaction: int
    _encoder: Encoder

    @classmethod
    def table(cls) -> Sequence[RazerModel]:
        return razer_models()

    def declared(self) -> Hardware:
        return replace(self.listed_model.form.hardware, name=super().declared().name)

    def connect(self) -> None:
        super().connect()
        statuses = set()
        for transaction in self.model.transactions:
            self._transaction = transaction
            status, version = self._ask(GET_FIRMWARE)
            if status == DONE:
                self._firmware = f"{version[0]}.{version[1]}"
                return
            statuses.add(status)
        raise _silence(statuses)

    def inspect(self) -> Hardware:
        return replace(self.model.form.hardware, firmware=self._firmware)

    def verify(self, known: Hardware) -> Hardware:
        status, _ = self._ask(GET_FIRMWARE)
        if status != DONE:
            raise _silence({status})
        return known

    def snapshot(self) -> Json:
        return {"brightness": self._brightness()}

    def take_over(self, hardware: Hardware) -> None:
        model = self.model
        if model.needs_driver_mode:
            self._ask(protocol.set_mode(protocol.DRIVER_MODE))
        # A level that cannot be read could not be put back.
        if self._brightness() is not None:
            self._ask(protocol.set_brightness(model.dialect, model.led, 255))
        self._encoder = Encoder(model.dialect, self._transaction, model.rows, model.form.cells)

    def write_frame(self, frame: bytes) -> None:
        for report in self._encoder.encode(frame):
            self.write_feature(report, REPORT_SIZE)
            time.sleep(_BETWEEN_REPORTS_S)

    def hand_back(self, found: Json) -> None:
        model = self.model
        if model.needs_driver_mode:
            self._ask(protocol.set_mode(protocol.NORMAL_MODE))
        for led in model.effect_leds:
            self._ask(protocol.start_spectrum(model.dialect, led))
        if (level := found.get("brightness")) is not None:
            self._ask(protocol.set_brightness(model.dialect, model.led, level))

    def _brightness(self) -> int | None:
        if self.model.is_laptop:  # Those keep it behind another command, with a store byte of 1.
            return None
        status, arguments = self._ask(protocol.get_brightness(self.model.dialect, self.model.led))
        return arguments[2] if status == DONE else None

    def _ask(self, command: Command) -> tuple[int, bytes]:
        self.write_feature(command.report(self._transaction), REPORT_SIZE)
        for wait_s in _ANSWER_WAITS_S:
            time.sleep(wait_s)
            if answer := command.read_answer(self.read_feature(0, REPORT_SIZE)):
                return answer
        return protocol.BUSY, b""


def _silence(statuses: set[int]) -> DeviceError:
    if protocol.NO_RADIO_CONTACT in statuses:
        return DeviceError("its receiver cannot reach it", "wake it, or switch it on")
    return DeviceError("it does not answer as a Razer device should")
