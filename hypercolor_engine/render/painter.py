"""Draws a look, or a crossfade of looks, at any points."""

from functools import lru_cache

import numpy as np

from ..color.spaces import Floats, from_oklab, to_oklab
from ..effects.definition import Frame, Paletted, Picture, Points, Shader, to_colors
from ..effects.kit import fill
from ..model.layout import Matrix, Placement, led_positions
from ..model.sound import Sound
from .plan import Look, Showing, Source


@lru_cache(maxsize=16)
def points_of(runs: tuple[tuple[Placement, bool], ...]) -> Points:
    """Return the LEDs of some devices, one device after another, each perhaps in reverse."""
    return Points(np.concatenate([led_positions(at)[:: -1 if back else 1] for at, back in runs]))


def grid_points(width: int, height: int) -> Points:
    """Return the whole canvas as a grid, row by row."""
    return Points(Matrix(width, height).points(), np.tile(np.arange(width), height), width)


def shader_for(source: Source | None, points: Points) -> Shader:
    """Prepare a source for some points."""
    if source:
        return source.effect.shader(points, source.controls)
    black = fill(points, (0, 0, 0))
    return lambda _frame: black


class Painter:
    """Gives the colours that some points show, with brightness and any fade applied."""

    def __init__(self, showing: Showing, points: Points) -> None:
        self._showing = showing
        self._points = points
        self._shaders: dict[Source | None, Shader] = {}

    def __call__(self, now: float, sound: Sound) -> Floats:
        shares = self._showing.shares(now)
        if len(shares) == 1:
            look = next(iter(shares))
            return to_colors(self._picture(look, now, sound)) * look.level
        mixed = np.zeros((len(self._points), 3), np.float32)
        for look, share in shares.items():
            if look.source:
                mixed += _in_oklab(self._picture(look, now, sound), look.level) * share
        return from_oklab(mixed)

    def _picture(self, look: Look, now: float, sound: Sound) -> Picture:
        source = look.source
        if source not in self._shaders:
            self._shaders[source] = shader_for(source, self._points)
        return self._shaders[source](Frame(source.time(now) if source else 0, sound))


def _in_oklab(picture: Picture, level: float) -> Floats:
    if isinstance(picture, Paletted) and len(picture.table) < len(picture.indexes):
        return to_colors(picture._replace(table=to_oklab(picture.table * level)))
    return to_oklab(to_colors(picture) * level)
