"""What the two QMK protocols share.

VIA uses the same HID usage, and its commands collide with theirs: 06 resets the key map, 09 saves,
0A wipes the EEPROM and 0B enters the bootloader. So a keyboard is sent one harmless question, and
nothing else until the answer has shown which protocol it speaks.
"""

from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

import numpy as np

from ....model.devices import Hardware, Segment
from ....model.errors import Json
from ....model.keys import UNNAMED
from ...driver import DeviceError
from ...hid import HidDriver, UsbModel
from ...hid_bus import Attached
from ...positions import fitted_shape

RAW_HID = (0xFF60, 0x61)
DIRECT_MODE = 1

_UNDERGLOW_FLAG = 0x02
# QMK places LEDs in 224 by 64 units, where a key is about 16 wide.
_HALF_A_KEY = 8


class Lighting(NamedTuple):
    """The firmware's present effect."""

    mode: int
    speed: int
    hue: int
    saturation: int
    value: int


class QmkKeyboard(HidDriver[UsbModel]):
    """A keyboard that says where its LEDs are."""

    vendor = "QMK"
    max_fps = 30
    repeat_s = 1.0

    def identify(self) -> None:
        """Make sure of the protocol, or raise."""
        raise NotImplementedError

    def read_leds(self) -> list[bytes]:
        """Return x, y and flags for each LED."""
        raise NotImplementedError

    def read_lighting(self) -> Lighting:
        raise NotImplementedError

    def set_lighting(self, lighting: Lighting) -> None:
        """Change the effect without saving it."""
        raise NotImplementedError

    def connect(self) -> None:
        super().connect()
        self.identify()

    def inspect(self) -> Hardware:
        if not (leds := self.read_leds()):
            raise DeviceError(
                "its firmware offers no LEDs to paint", "flash one that has direct RGB control"
            )
        shape, proportion = fitted_shape(np.array([(x, -y) for x, y, _ in leds]), _HALF_A_KEY)
        keys = tuple("" if flags & _UNDERGLOW_FLAG else UNNAMED for _, _, flags in leds)
        return Hardware(shape, proportion=proportion, segments=_segments(leds), keys=keys)

    def verify(self, known: Hardware) -> Hardware:
        if self.read_lighting().mode != DIRECT_MODE:
            raise DeviceError("it has gone back to an effect of its own")
        return known

    def snapshot(self) -> Json:
        return self.read_lighting()._asdict()

    def take_over(self, hardware: Hardware) -> None:
        self.set_lighting(self.read_lighting()._replace(mode=DIRECT_MODE))

    def hand_back(self, found: Json) -> None:
        if found:
            self.set_lighting(Lighting(**found))


def keyboard_model(attached: Attached) -> UsbModel:
    """Return a row for a keyboard that is in no table."""
    return UsbModel(attached.usb_id, attached.product or "QMK keyboard", usage=RAW_HID)


def _segments(leds: Sequence[bytes]) -> tuple[Segment, ...]:
    kinds = ["Underglow" if flags & _UNDERGLOW_FLAG else "Keys" for _, _, flags in leds]
    runs = [Segment(kind, kinds.index(kind), len(list(run))) for kind, run in groupby(kinds)]
    return tuple(runs) if len(runs) == 2 else ()
