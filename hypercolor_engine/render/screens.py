"""Draws one display: its face, blended over the lighting."""

import math
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw

from ..color.spaces import Floats
from ..effects.definition import Points
from ..model.devices import Screen
from ..model.layout import Matrix
from ..model.senses import Senses
from .compositor import Shaders
from .looks import Showing
from .output import SCREEN, encode
from .painter import Painter

# Lighting is soft, so a small grid enlarged looks the same for a fiftieth of the work.
_SOFT_POINTS = 60 * 60
_VIDEO_POINTS, _PHOTO_POINTS = 160 * 160, 640 * 640
# How much of a face shows through an alert.
_UNDER_ALERT = 0.5

# Rows of pixels, each as the four bytes in which Pillow holds it.
type _Pixels = NDArray[np.uint32]


def to_image(colors: Floats, width: int, height: int) -> Image.Image:
    """Return rows of colours as a picture. Screens apply gamma themselves."""
    return Image.fromarray(encode(colors, SCREEN).reshape(height, width, 3))


class Enlarged:
    """A coarse picture at a screen's size. Its rows are repeated only in each copy that is made."""

    def __init__(self, coarse: Image.Image, width: int, height: int) -> None:
        # Smoothing at a third of the size is far quicker, and soft light does not show it.
        self._zoom = zoom = 3 if width >= 4 * coarse.width else 1
        part = (math.ceil(width / zoom), math.ceil(height / zoom))
        smooth = _pixels(coarse.resize(part, Image.Resampling.BILINEAR))
        self._rows, self._height = smooth.repeat(zoom, axis=1)[:, :width], height

    def pixels(self) -> _Pixels:
        """Return a copy to draw on."""
        return self._rows.repeat(self._zoom, axis=0)[: self._height]


class Backdrop:
    """The lighting on one screen. A picture that is unchanged stays the same object."""

    def __init__(self, screen: Screen, hold_s: float = 0.0) -> None:
        self._size, self._hold_s = (screen.width, screen.height), hold_s
        self._shaders = Shaders()
        self._showing: Showing | None = None
        self._coarse = b""
        self.due = 0.0

    def draw(self, showing: Showing, now: float, senses: Senses) -> Enlarged:
        showing = showing.at(now)
        if showing != self._showing:
            self._showing, self.due = showing, now
            self._grid, points = _grid(*self._size, _most_points(showing))
            self._shaders = Shaders(self._shaders)
            self._painter = Painter(showing, points, self._shaders)
        if now >= self.due:
            coarse = encode(self._painter.colors(now, senses), SCREEN).tobytes()
            self._shaders.forget_earlier()
            if coarse != self._coarse:
                image = Image.frombytes("RGB", self._grid, coarse)
                self._coarse, self._picture = coarse, Enlarged(image, *self._size)
            self.due = now + self._hold_s if showing.moves else math.inf
            self.due = min(self.due, showing.fade.end) if showing.fade else self.due
        return self._picture


def composed(
    lighting: Enlarged, face: Image.Image | None, screen: Screen, level: float, is_alerted: bool
) -> Image.Image:
    """Return a face at a brightness over lighting that is already dimmed, in mode RGBX."""
    pixels = lighting.pixels()
    image = _sharing(pixels)
    if face:
        if level < 1:
            face = face.point([round(value * level) for value in range(256)] * 3 + [*range(256)])
        # The public paste would first convert a premultiplied picture, at three times the cost.
        image.im.paste(face.im, (0, 0, *face.size), face.im)
        if is_alerted:
            pixels = _pixels(Image.blend(_sharing(lighting.pixels()), image, _UNDER_ALERT)).copy()
            image = _sharing(pixels)
    if screen.circular:
        np.copyto(pixels, 0, where=_outside_circle(*image.size))
    return image


def _pixels(image: Image.Image) -> _Pixels:
    return np.frombuffer(image.tobytes("raw", "RGBX"), np.uint32).reshape(image.height, -1)


def _sharing(pixels: _Pixels) -> Image.Image:
    return Image.frombuffer("RGBX", (pixels.shape[1], len(pixels)), pixels, "raw", "RGBX", 0, 1)


def _most_points(showing: Showing) -> int:
    if not any(source.setting.effect.is_detailed for source in showing.sources):
        return _SOFT_POINTS
    return _VIDEO_POINTS if showing.moves else _PHOTO_POINTS


def detailed_size(screen: Screen, *, moves: bool) -> tuple[int, int]:
    """Return the pixels in which a display draws a picture."""
    return _reduced(screen.width, screen.height, _VIDEO_POINTS if moves else _PHOTO_POINTS)


def _reduced(width: int, height: int, most: int) -> tuple[int, int]:
    step = math.ceil(math.sqrt(width * height / most))
    return math.ceil(width / step), math.ceil(height / step)


@lru_cache(maxsize=8)
def _grid(width: int, height: int, most: int) -> tuple[tuple[int, int], Points]:
    """Return the canvas as at most so many points, in a screen's proportions."""
    columns, rows = _reduced(width, height, most)
    points = Points(Matrix(columns, rows).points(), np.tile(np.arange(columns), rows), columns)
    points.aspect = width / height
    return (columns, rows), points


@lru_cache(maxsize=4)
def _outside_circle(width: int, height: int) -> NDArray[np.bool_]:
    mask = Image.new("1", (width, height), 1)
    ImageDraw.Draw(mask).circle(((width - 1) / 2, (height - 1) / 2), min(width, height) / 2, 0)
    return np.asarray(mask)
