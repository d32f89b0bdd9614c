"""QMK keyboards, as each firmware reads its raw HID reports."""

import math
import struct

from tests.support.usb import FakeHid

DIRECT = 1


def _cie(value):
    lightness = value * 100 / 255
    return math.ceil(255 * (((lightness + 16) / 116) ** 3 if lightness > 8 else lightness / 903.3))


def _hsv_to_rgb(hue, saturation, value):
    """In whole numbers, with the curve on the value alone, as QMK does."""
    top = _cie(value)
    sector, within = divmod(hue * 6, 255)
    low = top * (255 - saturation) // 255
    rising, falling = low + (top - low) * within // 255, top - (top - low) * within // 255
    return [
        (top, rising, low),
        (falling, top, low),
        (low, top, rising),
        (low, falling, top),
        (rising, low, top),
        (top, low, falling),
    ][sector % 6]


class FakeVia(FakeHid):
    """Stock VIA. All that it may be asked is its version, or whether it is Vial."""

    def __init__(self, keys=0, underglow=0, **marks):
        marks = {"product": "Plank", "interface": 1, "usage": (0xFF60, 0x61), **marks}
        super().__init__("feed:6060", **marks)
        self.leds = [(n % 15 * 16, n // 15 * 4, 4) for n in range(keys)]
        self.leds += [(n * 20, 64, 2) for n in range(underglow)]
        self.colors = [None] * len(self.leds)
        self.lighting = (13, 100, 20, 250, 120)  # Mode, speed, hue, saturation, value.
        self.mangle = lambda answer: answer

    @property
    def shown(self):
        return list(self.colors) if self.lighting[0] == DIRECT else self.lighting

    def on_write(self, report):
        assert report[0] == 0
        if (answer := self.obey(report[1:])) is not None:
            self.answers.put(self.mangle(answer))

    def obey(self, request):
        assert request[0] in (0x01, 0xFE), f"VIA would take {request[0]:02x} for its own command"
        return b"\x01\x00\x0c".ljust(32, b"\0") if request[0] == 1 else b"\xff" + request[1:32]


class FakeVial(FakeVia):
    def __init__(self, *leds, brightest=255, has_rgb=True):
        super().__init__(*leds, serial="vial:f64c2b3c")
        self.brightest, self.has_rgb = brightest, has_rgb

    def obey(self, request):
        assert len(request) == 32
        if request[:2] == b"\xfe\x00":
            return struct.pack("<I8sB19x", 6, b"keyboard", self.has_rgb)
        if not self.has_rgb:
            return super().obey(request)
        result, number = b"", request[2] + 256 * request[3]
        match list(request[:2]):
            case [8, 0x40]:
                result = bytes([1, 0, self.brightest])
            case [8, 0x41]:
                result = bytes([self.lighting[0], 0, *self.lighting[1:]])
            case [8, 0x43]:
                result = struct.pack("<H", len(self.leds))
            case [8, 0x44]:
                result = bytes([*self.leds[number], 0xFF, 0xFF])
            case [7, 0x41]:
                self.lighting = (number, *request[4:8])
            case [7, 0x42]:
                for step in range(request[4]):
                    hue, saturation, value = request[5 + 3 * step : 8 + 3 * step]
                    assert value <= self.brightest
                    self.colors[number + step] = _hsv_to_rgb(hue, saturation, value)
            case _:
                raise AssertionError(f"{request[:2].hex()} may save, reset or enter the bootloader")
        return request[:2] + result + request[2 + len(result) :]


class FakeQmkOpenRgb(FakeVia):
    """With `speaks_via` it turns to VIA when next asked, as some do at the press of a key."""

    def __init__(self, *leds, revision=0x0E):
        super().__init__(*leds)
        self.revision = revision
        self.speaks_via = self._is_via = False

    def obey(self, request):
        assert len(request) == 64
        if request[0] == 1:
            self._is_via = self.speaks_via
        if self._is_via:
            return super().obey(request)
        match list(request):
            case [1, *_]:
                result = [self.revision]
            case _ if self.revision not in (9, 11, 12, 13, 14):
                raise AssertionError("its commands have other numbers")
            case [3, *_]:
                result = [len(self.leds), 90, *b"Plank\0Acme"]
            case [4, *_]:
                result = self.lighting
            case [5, first, count, *_]:
                leds = [self.leds[first + n] for n in range(count if self.revision > 9 else 1)]
                result = [byte for led in leds for byte in (*led, 0, 0, 255, 4)]
            case [7, hue, saturation, value, mode, speed, 0, *_]:
                self.lighting, result = (mode, speed, hue, saturation, value), []
            case [9, *data]:
                return self._take_colors(data)
            case _:
                raise AssertionError(f"{request[:8].hex()} is unknown, or saves")
        assert len(result) <= 62
        return bytes([request[0], *result]).ljust(63, b"\0") + b"\x64"

    def _take_colors(self, data):
        if self.revision >= 0x0D:
            for step in range(data[0]):
                led, red, green, blue = data[1 + 4 * step : 5 + 4 * step]
                self.colors[led] = (red, green, blue)
        else:
            for step in range(data[1]):
                red, green, blue = data[2 + 3 * step : 5 + 3 * step]
                self.colors[data[0] + step] = (red, green, blue)
