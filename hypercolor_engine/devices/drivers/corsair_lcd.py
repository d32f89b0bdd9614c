"""The round screens of Corsair's coolers, which take one JPEG for each frame.

From OpenLinkHub's lsh, cc, xc7 and nautilusLcd. It marks the last chunk by its shortness, and so
misses a picture that fills its chunks exactly; here the last one is always marked.
"""

import io
import struct
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import TYPE_CHECKING, ClassVar

from msgspec.structs import replace

from ...model import schema
from ...model.devices import Hardware, Screen
from ...model.errors import Json
from ..driver import DeviceError
from ..hid import USB_SETTINGS, HidDriver, UsbModel

if TYPE_CHECKING:
    from PIL.Image import Image

SCREEN = Screen(480, 480, circular=True)
_REPORT_SIZE, _CHUNK_SIZE = 1024, 1016
_LARGEST_JPEG = 256 * _CHUNK_SIZE
_QUALITIES = (88, 60, 20)
_HAND_BACK = (bytes.fromhex("03 1e 01 01"), bytes.fromhex("03 1d 00 01"))


@dataclass(frozen=True)
class LcdModel(UsbModel):
    """`selector` is the third byte of each report."""

    selector: int = 0

    @property
    def lights(self) -> str:
        return "A round display of 480 by 480"


_MODELS = [
    LcdModel(f"1b1c:{product}", f"Corsair {name} LCD", interface=0, selector=selector)
    for name, selector, products in [
        ("Elite Capellix", 0, "0c39 0c33"),
        ("iCUE LINK", 1, "0c4e"),
        ("XD5", 1, "0c43"),
        ("XC7", 0, "0c42"),
        ("Nautilus", 0, "0c55 0c57"),
    ]
    for product in products.split()
]


def lcd_reports(jpeg: bytes, selector: int) -> Iterator[bytes]:
    """Yield the reports that show a picture."""
    starts = range(0, len(jpeg), _CHUNK_SIZE)
    for number, start in enumerate(starts):
        chunk = jpeg[start : start + _CHUNK_SIZE]
        is_last = start == starts[-1]
        yield struct.pack("<5BxH", 0x02, 0x05, selector, is_last, number, len(chunk)) + chunk


class CorsairLcd(HidDriver[LcdModel]):
    """The display on a Corsair cooler, pump or water block.

    It shows a [face](displays.md) over the lighting, at up to 30 frames a second. Pump and fans
    are never touched, and nothing is stored on it. Off shows black, which stays when the engine
    stops. Otherwise stopping, like release, brings back its own screen.
    """

    id = "corsair_lcd"
    label = "Corsair LCD"
    vendor = "Corsair"
    checked_against = "A decoder written from OpenLinkHub's source"
    risk = (
        "Public sources disagree on this protocol, so the display may stay blank or freeze "
        "until the computer is switched off."
    )
    settings: ClassVar[schema.Fields] = {
        **USB_SETTINGS,
        schema.optional("rotation", "Degrees to turn the picture clockwise", "0"): schema.one_of(
            "0", "90", "180", "270"
        ),
    }
    max_fps = 30

    _picture: "Image | None" = None
    _jpeg = b""
    _is_lit = False

    @classmethod
    def table(cls) -> Sequence[LcdModel]:
        return _MODELS

    def declared(self) -> Hardware:
        return replace(super().declared(), screen=SCREEN)

    def write_picture(self, picture: "Image") -> None:
        if picture is not self._picture:
            self._picture, self._jpeg = picture, self._encoded(picture)
        for report in lcd_reports(self._jpeg, self.model.selector):
            self.write(report, _REPORT_SIZE)

    async def set_dark(self, dark: bool) -> None:
        self._is_lit = not dark
        await super().set_dark(dark)
        if dark:
            # The display thread's own black frame may come too late for an engine that is stopping.
            await self._run(self._write_black)

    def hand_back(self, found: Json) -> None:
        self._is_lit = False
        for report in _HAND_BACK:
            self.write_feature(report, len(report))

    def disconnect(self) -> None:
        # A clock that has stopped would tell the wrong time.
        if self._is_lit and self._handle:
            with suppress(DeviceError):
                self.hand_back({})
        super().disconnect()

    def _write_black(self) -> None:
        from PIL.Image import new

        self.write_picture(new("RGBX", (SCREEN.width, SCREEN.height)))

    def _encoded(self, image: "Image") -> bytes:
        if degrees := int(self.config["rotation"]):
            image = image.rotate(-degrees)
        for quality in _QUALITIES:
            image.save(file := io.BytesIO(), "JPEG", quality=quality)
            if file.tell() <= _LARGEST_JPEG:
                break
        return file.getvalue()
