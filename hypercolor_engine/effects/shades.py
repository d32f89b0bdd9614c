"""Colour by brightness as one table, which costs a fraction of dimming every LED."""

from functools import lru_cache

import numpy as np

from ..color.spaces import Floats
from ..color.text import parse_color
from .definition import Indexes, Paletted
from .kit import Numbers, Palette

_HUES = 64
_LEVELS = 128
# Adding up to this to the index of a darkest shade brightens it.
TOP_LEVEL = _LEVELS - 1


@lru_cache(maxsize=32)
def _table(colors: str, background: str) -> Floats:
    hues = Palette(colors).pick(np.linspace(0, 1, _HUES))[:, None]
    level = np.linspace(0, 1, _LEVELS, dtype=np.float32)[:, None]
    # The background gives way early, so that it does not grey the colour that covers it.
    behind = np.array(parse_color(background), np.float32) * (1 - level) ** 3
    table: Floats = (hues * level + behind).clip(0, 1).reshape(-1, 3)
    return table


def _steps(amount: Numbers, count: int) -> Indexes:
    steps: Indexes = (amount * (count - 1) + 0.5).clip(0, count - 1).astype(np.intp)
    return steps


class Shades:
    """Every colour of a palette, at every brightness from a background up to full."""

    def __init__(self, colors: str, background: str = "#000000") -> None:
        self._table = _table(colors, background)

    def __call__(self, hue: Numbers, level: Numbers) -> Paletted:
        """Map `hue` as `Palette.ramp` does. Both stop at 0 and 1."""
        return Paletted(self._table, _steps(hue, _HUES) * _LEVELS + _steps(level, _LEVELS))


def stops(colors: str) -> Floats:
    """Return the distinct colours that a palette is blended from, in order."""
    return np.array([parse_color(stop) for stop in dict.fromkeys(colors.split())], np.float32)


def glow_of(color: list[float], floor: float = 0.0) -> Floats:
    """Return a table of one colour, from `floor` to full brightness, for `graded`."""
    return np.outer(np.linspace(floor, 1, 256), color[:3]).astype(np.float32)


def graded(table: Floats, amount: Numbers) -> Paletted:
    """Map 0 to the first row of a table and 1 to the last."""
    return Paletted(table, _steps(amount, len(table)))
