"""Turing smart screens of revision A, which draw rectangles of RGB565 sent over a serial port.

From turing-smart-screen-python's lcd_comm_rev_a. The panel counts pixels, so a rectangle that is
cut short swallows the next command. Each is therefore small, and always finished.
"""

import struct
from collections.abc import Iterator
from contextlib import suppress
from typing import TYPE_CHECKING, ClassVar

import numpy as np
from numpy.typing import NDArray

from ...model import schema
from ...model.devices import Hardware, Screen
from ...model.errors import Json
from ..driver import DeviceError
from ..serial_port import PATH_SETTING, SerialDriver

if TYPE_CHECKING:
    from PIL.Image import Image

_OFF, _ON, _BACKLIGHT, _ORIENTATION, _DRAW = 0x6C, 0x6D, 0x6E, 0x79, 0xC5
_SIZES = {"3.5": (320, 480), "5": (480, 800), "7": (600, 1024)}
# In the order of their codes, from 100.
_ORIENTATIONS = ("portrait", "portrait_flipped", "landscape", "landscape_flipped")
# It is USB inside, so the baud rate does not set the speed.
_BYTES_PER_S = 160_000
_BAND_ROWS = 16
# Fewer unchanged columns than this cost less to send than another command does.
_GAP_COLUMNS = 12

type _Pixels = NDArray[np.uint16]


def _command(code: int, left: int = 0, top: int = 0, right: int = 0, bottom: int = 0) -> bytes:
    return (left << 30 | top << 20 | right << 10 | bottom).to_bytes(5) + bytes([code])


def _rgb565(picture: "Image") -> _Pixels:
    rgb = np.asarray(picture)
    red, green, blue = (rgb[..., channel].astype(np.uint16) for channel in range(3))
    pixels: _Pixels = red >> 3 << 11 | green >> 2 << 5 | blue >> 3
    return pixels


def changed_rectangles(is_changed: NDArray[np.bool_]) -> Iterator[tuple[int, int, int, int]]:
    """Yield left, top, right and bottom, all inclusive, of rectangles that cover the changes."""
    for first in range(0, len(is_changed), _BAND_ROWS):
        band = is_changed[first : first + _BAND_ROWS]
        if len(columns := np.flatnonzero(band.any(axis=0))):
            for run in np.split(columns, np.flatnonzero(np.diff(columns) > _GAP_COLUMNS) + 1):
                left, right = int(run[0]), int(run[-1])
                rows = np.flatnonzero(band[:, left : right + 1].any(axis=1))
                yield left, first + int(rows[0]), right, first + int(rows[-1])


class Turing(SerialDriver):
    """A Turing smart screen of revision A, or a UsbMonitor, which speaks the same protocol.

    Name its serial port in `path`. Revision A has the USB serial number `USB35INCHIPSV2`; XuanFang
    screens and later revisions speak other protocols.

    It shows a [face](displays.md) over the lighting. A whole picture takes 2 s on the 3.5-inch
    model, so only what has changed is sent, and moving lighting is renewed twice a minute. Off,
    release and stopping the engine switch the screen off.
    """

    id = "turing"
    label = "Turing smart screen"
    vendor = "Turing"
    checked_against = (
        "A panel written from turing-smart-screen-python's source, over a pseudo-terminal"
    )
    settings: ClassVar[schema.Fields] = {
        **PATH_SETTING,
        schema.optional("inches", "Its size", "3.5"): schema.one_of(*_SIZES),
        schema.optional("orientation", "How it stands", "portrait"): schema.one_of(*_ORIENTATIONS),
        schema.optional("backlight", "In percent; it runs hot when bright", 40): schema.integer(
            1, 100
        ),
    }
    advice = "check its cable and its path"
    max_fps = 10
    backdrop_s = 30.0

    _shown: _Pixels | None = None
    _is_on: bool | None = None
    _wants_on = _is_closing = False

    @property
    def baudrate(self) -> int:
        return 115200

    @property
    def _screen(self) -> Screen:
        width, height = _SIZES[self.config["inches"]]
        is_turned = self.config["orientation"].startswith("landscape")
        return Screen(height, width) if is_turned else Screen(width, height)

    def declared(self) -> Hardware:
        super().declared()
        return Hardware(screen=self._screen, name=self.label)

    def line_s(self, size: int) -> float:
        return size / _BYTES_PER_S

    def take_over(self, hardware: Hardware) -> None:
        self._port.rtscts, self._is_closing = True, False
        self._shown = self._is_on = None
        code, screen = 100 + _ORIENTATIONS.index(self.config["orientation"]), self._screen
        self.write(
            _command(_ORIENTATION) + struct.pack(">BHH5x", code, screen.width, screen.height)
        )
        self.write(_command(_BACKLIGHT, 255 - round(self.config["backlight"] * 2.55)))

    def show(self, picture: "Image") -> None:
        # That a newer picture replaces one that is waiting is how this display is meant to work.
        with suppress(BlockingIOError):
            super().show(picture)

    def write_picture(self, picture: "Image") -> None:
        self.read()  # This fails once it is unplugged, even if there is nothing to draw.
        pixels, shown = _rgb565(picture), self._shown
        self._shown = None
        for left, top, right, bottom in changed_rectangles(
            np.ones(pixels.shape, np.bool_) if shown is None else pixels != shown
        ):
            if self._is_closing:
                return
            self._switch()
            self.write(_command(_DRAW, left, top, right, bottom))
            self.write(pixels[top : bottom + 1, left : right + 1].astype("<u2").tobytes())
        self._shown = pixels

    async def set_dark(self, dark: bool) -> None:
        self._wants_on = not dark
        await self._run(self._switch)

    async def release(self, found: Json) -> None:
        self._is_closing = True

    async def close(self) -> None:
        self._is_closing = True
        await super().close()

    def disconnect(self) -> None:
        # It would keep its picture, and a clock that has stopped tells the wrong time.
        self._wants_on = False
        if self._is_on:
            with suppress(OSError, DeviceError):
                self._switch()
        self._is_on = None
        super().disconnect()

    def _switch(self) -> None:
        if (wants_on := self._wants_on) != self._is_on:
            self.write(_command(_ON if wants_on else _OFF))
            self._is_on = wants_on
