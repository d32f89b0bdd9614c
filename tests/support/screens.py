"""Fake displays, with decoders written from the receiver's side."""

import io

import numpy as np
from PIL import Image

from .serial_board import FakeBoard
from .usb import FakeHid
from .waiting import wait_until


class Shows:
    """`picture` is rows of RGB, or None while there is none."""

    def wait_for_colors(self, *spots, timeout=15):
        """Wait until each (x, y, colour) is there, as nearly as its format allows."""

        def seen():
            picture = self.picture
            return [] if picture is None else [picture[y, x].tolist() for x, y, _ in spots]

        def is_there():
            return (got := seen()) and np.allclose(got, [color for *_, color in spots], atol=9)

        wait_until(is_there, timeout, seen)


class FakeCorsairLcd(FakeHid, Shows):
    def __init__(self, usb_id="1b1c:0c39", selector=0):
        super().__init__(usb_id, serial="LCD1")
        self._selector, self._chunks = selector, []
        self.jpegs, self.features = [], []

    @property
    def picture(self):
        if not self.jpegs:
            return None
        image = Image.open(io.BytesIO(self.jpegs[-1]), formats=["JPEG"])
        assert image.size == (480, 480)
        assert "progressive" not in image.info
        return np.array(image)

    def on_write(self, report):
        assert (len(report), report[:3], report[5]) == (1024, bytes([2, 5, self._selector]), 0)
        size, is_last = report[6] + 256 * report[7], {0: False, 1: True}[report[3]]
        self._chunks = self._chunks if report[4] else []
        assert report[4] == len(self._chunks)
        assert size == 1016 or (is_last and 0 < size < 1016)
        self._chunks.append(report[8 : 8 + size])
        if is_last:
            self.jpegs.append(b"".join(self._chunks))

    def on_feature(self, report):
        assert report[1] in (0x1D, 0x1E), "backlight and rotation may be stored in flash"
        self.features.append(report.hex(" "))


class FakeTuring(FakeBoard, Shows):
    def __init__(self, link=None):
        super().__init__(self._read_command, link, greets=False)
        self.picture = np.full((480, 320, 3), 255, np.uint8)
        self.is_on, self.backlight, self.orientation = True, None, 100
        self.pixels_drawn = 0

    def _read_command(self, take):
        a, b, c, d, e, code = take(6)
        left, top = a * 4 + b // 64, b % 64 * 16 + c // 16
        right, bottom = c % 16 * 64 + d // 4, d % 4 * 256 + e
        if code == 197:
            assert left <= right < self.picture.shape[1]
            assert top <= bottom < self.picture.shape[0]
            area = self.picture[top : bottom + 1, left : right + 1]
            data = np.frombuffer(take(area.size // 3 * 2), np.uint8).reshape(*area.shape[:2], 2)
            low, high = data[..., 0], data[..., 1]
            area[:] = np.dstack([high & 0xF8, high << 5 | low >> 5 << 2, low << 3])
            self.pixels_drawn += area.size // 3
        elif code == 121:
            rest = take(10)
            size = (rest[3] * 256 + rest[4], rest[1] * 256 + rest[2], 3)
            self.orientation, self.picture = rest[0], np.full(size, 255, np.uint8)
        elif code == 110:
            self.backlight = left
        else:
            assert code in (108, 109), f"{code} would reset it, or is no command"
            self.is_on = code == 109
        return bytes([code])
