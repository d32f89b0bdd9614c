"""The OpenRGB protocol of several QMK forks, revisions 9 and B to E.

Requests are 64 bytes, and all but frames are answered with their command first. Asked for the
revision, VIA answers with the high byte of its own version, which is 0. Some firmware switches
between the two at the press of a key, and a frame has the number of VIA's command to save, so the
revision is asked again before every frame and every change of mode.
"""

import numpy as np

from ...driver import DeviceError
from ...hid import UsbModel
from ...hid_bus import Attached
from .keyboard import RAW_HID, Lighting, QmkKeyboard, keyboard_model

_REPORT_SIZE = 65
_REVISIONS = (0x09, 0x0B, 0x0C, 0x0D, 0x0E)
_FIRST_WITH_BATCHES, _FIRST_WITH_NUMBERS = 0x0B, 0x0D
_GET_REVISION, _GET_DEVICE, _GET_MODE, _GET_LEDS, _SET_MODE, _SET_LEDS = 1, 3, 4, 5, 7, 9
_LED_INFO_SIZE = 7
_NO_SAVE = 0


def encode(frame: bytes, revision: int) -> list[bytes]:
    """Return a frame's reports: 20 LEDs in a run, or in later revisions 15 with their numbers."""
    leds = len(frame) // 3
    if revision < _FIRST_WITH_NUMBERS:
        return [
            bytes([0, _SET_LEDS, first, min(leds - first, 20)]) + frame[first * 3 : first * 3 + 60]
            for first in range(0, leds, 20)
        ]
    colors = np.frombuffer(frame, np.uint8).reshape(-1, 3)
    numbered = np.column_stack([np.arange(leds, dtype=np.uint8), colors]).tobytes()
    return [
        bytes([0, _SET_LEDS, min(leds - first, 15)]) + numbered[first * 4 : first * 4 + 60]
        for first in range(0, leds, 15)
    ]


class QmkOpenRgb(QmkKeyboard):
    """Keyboards whose QMK firmware was built with the OpenRGB protocol.

    They cannot be told from VIA keyboards without asking, so they are never discovered: give the
    USB ID that `lsusb` shows. One that turns out to speak VIA is sent nothing more. On Linux,
    add a line with that ID to the udev rules.

    The shape comes from the keyboard. This protocol may bypass the firmware's limit on brightness,
    so set `max_amps` if the keyboard resets on white. Off stays dark, and after a crash the last
    frame stays, until it is replugged. Release puts its effect back. Nothing is saved to it.
    """

    id = "qmk_openrgb"
    label = "QMK (OpenRGB protocol)"
    checked_against = "the sources of OpenRGB and of QMK forks that have the protocol"

    _revision: int

    @classmethod
    def model_of(cls, attached: Attached, *, named: bool) -> UsbModel | None:
        return keyboard_model(attached) if named and attached.usage == RAW_HID else None

    @property
    def udev_advice(self) -> str:
        vendor, product = self.config["usb_id"].split(":")
        return (
            f"{super().udev_advice}; that file cannot know this keyboard, so first add a line like "
            f"the others, with idVendor {vendor} and idProduct {product}"
        )

    def identify(self) -> None:
        answer = self.ask(
            bytes([0, _GET_REVISION]),
            _REPORT_SIZE,
            lambda it: len(it) > 1 and it[0] == _GET_REVISION,
        )
        self._revision = answer[1]
        if self._revision == 0:
            raise DeviceError(
                "it speaks VIA, and not the OpenRGB protocol",
                "switch it to OpenRGB or flash a firmware that has it; for Vial, use VialRGB",
            )
        if self._revision not in _REVISIONS or len(answer) < _REPORT_SIZE - 1:
            raise DeviceError(
                f"its protocol (revision {self._revision:X}) is not known",
                "flash a firmware with revision 9 or B to E of the OpenRGB protocol",
            )

    def read_leds(self) -> list[bytes]:
        count = self._request(_GET_DEVICE)[0]
        batch = 8 if self._revision >= _FIRST_WITH_BATCHES else 1
        info = b""
        for first in range(0, count, batch):
            leds = min(count - first, batch)
            info += self._request(_GET_LEDS, first, leds)[: leds * _LED_INFO_SIZE]
        return [info[at : at + 3] for at in range(0, len(info), _LED_INFO_SIZE)]

    def read_lighting(self) -> Lighting:
        self.identify()
        return Lighting(*self._request(_GET_MODE)[:5])

    def set_lighting(self, lighting: Lighting) -> None:
        self.identify()
        mode, speed, *color = lighting
        self._request(_SET_MODE, *color, mode, speed, _NO_SAVE)

    def write_frame(self, frame: bytes) -> None:
        self.identify()
        for report in encode(frame, self._revision):
            self.write(report, _REPORT_SIZE)

    def _request(self, command: int, *arguments: int) -> bytes:
        def is_answer(answer: bytes) -> bool:
            return len(answer) == _REPORT_SIZE - 1 and answer[0] == command

        return self.ask(bytes([0, command, *arguments]), _REPORT_SIZE, is_answer)[1:]
