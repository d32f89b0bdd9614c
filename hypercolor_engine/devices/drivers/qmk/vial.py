"""VialRGB, as in `quantum/vialrgb.c` of vial-qmk.

Every 32-byte request is answered with its own first two bytes. Colours travel as HSV. The firmware
clips the value at the keyboard's limit, and then puts it alone through the CIE lightness curve.
"""

import struct

import numpy as np

from ...driver import DeviceError
from ...hid import ANSWER_S, UsbModel
from ...hid_bus import Attached
from .keyboard import RAW_HID, Lighting, QmkKeyboard, keyboard_model

_REPORT_SIZE = 33
_FIRST_WITH_RGB = 4
_LEDS_PER_REPORT = 9
# The firmware reads only the low byte of an LED's number when asked where it is.
_MOST_LEDS = 256

_GET_KEYBOARD = b"\xfe\x00"
_GET_INFO, _GET_MODE, _GET_COUNT, _GET_LED = b"\x08\x40", b"\x08\x41", b"\x08\x43", b"\x08\x44"
_SET_MODE, _SET_LEDS = b"\x07\x41", b"\x07\x42"
_LIGHTING = struct.Struct("<H4B")


def _values_for_duties(brightest: int) -> bytes:
    """Return the value that gives each duty cycle, as a share of the keyboard's limit."""
    lightness = np.arange(brightest + 1) * 100 / 255
    light = np.where(lightness > 8, ((lightness + 16) / 116) ** 3, lightness / 903.3)
    values = np.interp(np.linspace(0, light[-1], 256), light, np.arange(brightest + 1))
    return bytes(values.round().astype(np.uint8))


class Encoder:
    """Turns a frame into requests."""

    def __init__(self, brightest: int) -> None:
        self._values = _values_for_duties(brightest)

    def encode(self, frame: bytes) -> list[bytes]:
        from PIL import Image

        leds = len(frame) // 3
        hsv = bytearray(Image.frombytes("RGB", (leds, 1), frame).convert("HSV").tobytes())
        hsv[2::3] = hsv[2::3].translate(self._values)
        return [
            struct.pack("<2sHB", _SET_LEDS, first, min(leds - first, _LEDS_PER_REPORT))
            + hsv[first * 3 : (first + _LEDS_PER_REPORT) * 3]
            for first in range(0, leds, _LEDS_PER_REPORT)
        ]


class VialRgb(QmkKeyboard):
    """Keyboards with Vial firmware that has VialRGB.

    Every Vial keyboard is discovered, and one without VialRGB says so when it is added. The shape
    comes from the keyboard, and its own limit on brightness is kept. Off stays dark, and after a
    crash the last frame stays, until it is replugged. Release puts its effect back; until then, an
    effect chosen on the keyboard lasts only a few seconds. Nothing is saved to the keyboard.
    """

    id = "vialrgb"
    label = "VialRGB"
    checked_against = "the source of Vial's firmware"
    serial_mark = "vial:f64c2b3c"

    _encoder: Encoder

    @classmethod
    def model_of(cls, attached: Attached, *, named: bool) -> UsbModel | None:
        is_vial = attached.usage == RAW_HID and cls.serial_mark in attached.serial
        return keyboard_model(attached) if is_vial else None

    def identify(self) -> None:
        answer = self.ask(b"\0" + _GET_KEYBOARD, _REPORT_SIZE, _is_whole)
        version, _, flags = struct.unpack_from("<I8sB", answer)
        # VIA answers a command that it does not know with FF, and the rest unchanged.
        if version < _FIRST_WITH_RGB or not flags & 1:
            raise DeviceError("its firmware has no VialRGB", "flash a Vial firmware that has it")
        rgb_version, brightest = struct.unpack_from("<HB", self._request(_GET_INFO))
        if rgb_version != 1:
            raise DeviceError(f"it speaks version {rgb_version} of VialRGB, and only 1 is known")
        self._encoder = Encoder(brightest)

    def read_leds(self) -> list[bytes]:
        count = int.from_bytes(self._request(_GET_COUNT)[:2], "little")
        if count > _MOST_LEDS:
            raise DeviceError(f"it reports {count} LEDs; the most is {_MOST_LEDS}")
        return [self._request(_GET_LED + struct.pack("<H", led))[:3] for led in range(count)]

    def read_lighting(self) -> Lighting:
        return Lighting(*_LIGHTING.unpack_from(self._request(_GET_MODE)))

    def set_lighting(self, lighting: Lighting) -> None:
        self._request(_SET_MODE + _LIGHTING.pack(*lighting))

    def write_frame(self, frame: bytes) -> None:
        for request in self._encoder.encode(frame):
            # Not `ask`, whose wait for stale reports would cost a third of the frame rate.
            self.write(b"\0" + request, _REPORT_SIZE)
            if not _is_whole(self.read(_REPORT_SIZE, ANSWER_S)):
                raise DeviceError("it did not confirm a frame")

    def _request(self, request: bytes) -> bytes:
        def is_answer(answer: bytes) -> bool:
            return _is_whole(answer) and answer[:2] == request[:2]

        return self.ask(b"\0" + request, _REPORT_SIZE, is_answer)[2:]


def _is_whole(answer: bytes) -> bool:
    return len(answer) == _REPORT_SIZE - 1
