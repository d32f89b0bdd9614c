"""The vocabulary that effects share: palettes, waves, repeatable randomness and easing.

Time is a float64 that grows for months, so each helper wraps it before it meets a float32.
"""

import math
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ..color.palettes import PALETTES, TABLE_SIZE, palette_table
from ..color.spaces import Floats
from ..model.layout import ASPECT
from ..model.senses import Trigger
from .definition import Frame, Paletted, Picture, Points, Shader, effect, to_colors

__all__ = [
    "Floats",
    "Frame",
    "Palette",
    "Paletted",
    "Picture",
    "Points",
    "Shader",
    "Trigger",
    "Waves",
    "along",
    "chance",
    "dimmed",
    "effect",
    "fill",
    "frequency",
    "smoothstep",
    "to_colors",
    "wave",
]

_LOOPS = 4
_MIXING_ROUNDS = ((0x9E3779B97F4A7C15, 30), (0xBF58476D1CE4E5B9, 27), (0x94D049BB133111EB, 31))

type Numbers = NDArray[Any]


@lru_cache(maxsize=32)
def _loops(colors: str) -> Floats:
    """Return a looped palette several times over, so that an index needs no wrapping."""
    return np.tile(palette_table(colors, looped=True), (_LOOPS, 1))


def _shift(turns: float) -> int:
    return int(turns % 1 * TABLE_SIZE)


class Palette:
    """Turns numbers into colours. It takes a palette's name, or colours with spaces between."""

    def __init__(self, colors: str) -> None:
        self._colors = PALETTES.get(colors, colors)

    def ramp(self, amount: Numbers) -> Paletted:
        """Map 0 to the first colour and 1 to the last."""
        table = palette_table(self._colors, looped=False)
        return Paletted(table, (amount * (TABLE_SIZE - 1)).astype(np.intp))

    def cycle(self, turns: Numbers, offset: float = 0.0) -> Paletted:
        """Go once through the palette and back to its start for each turn."""
        indexes = (turns * TABLE_SIZE).astype(np.intp)
        indexes &= TABLE_SIZE - 1
        return Paletted(_loops(self._colors), indexes, _shift(offset))

    def scroller(self, turns: Numbers) -> Callable[[float], Paletted]:
        """Prepare `cycle` for a pattern that stays put while only the offset changes."""
        table, indexes, _ = self.cycle(turns)
        return lambda offset: Paletted(table, indexes, _shift(offset))


class Waves:
    """A smooth field that never quite repeats: travelling sine waves, summed, within -1 to 1.

    sin(place + time) splits into a part for each, so a frame costs one matrix product.
    """

    def __init__(
        self,
        at: Points,
        cycles: float,
        *,
        seed: int,
        count: int = 4,
        stretch: float = 1.0,
        rise: float = 0.0,
    ) -> None:
        """Fit about `cycles` waves to the canvas, `stretch` times as tall as wide.

        The whole field floats upward by `rise` canvas heights for each unit of time.
        """
        jitter, size, start, pace = (chance(range(count), seed + k).tolist() for k in range(4))
        self._basis: Floats = np.empty((2 * count, len(at)), np.float32)
        self._rates: list[float] = []
        for k in range(count):
            heading = math.pi * (k + 0.15 + 0.7 * jitter[k]) / count
            number = math.tau * cycles * (0.6 + 0.8 * size[k])
            across, down = number * math.cos(heading), number * math.sin(heading) / stretch
            place = at.u * across + at.v * down + math.tau * start[k]
            self._basis[2 * k : 2 * k + 2] = np.sin(place), np.cos(place)
            self._rates.append((0.6 + 0.8 * pace[k]) * (-1) ** k + down * rise)
        self._basis /= count

    def __call__(self, time: float, gain: float = 1.0) -> Floats:
        weights = [gain * f(rate * time) for rate in self._rates for f in (math.cos, math.sin)]
        field: Floats = np.array(weights, np.float32).dot(self._basis)
        return field


def chance(key: ArrayLike, seed: int = 0) -> NDArray[np.float64]:
    """Return a random number from 0 to 1 for each integer: the same one every time."""
    # The finaliser of SplitMix64.
    keys: NDArray[np.int64] = np.array(key, np.int64, ndmin=1)
    keys += seed * 1_000_003 + 1
    bits = keys.view(np.uint64)
    for factor, shift in _MIXING_ROUNDS:
        bits *= factor
        bits ^= bits >> shift
    return (bits >> 11) / 2.0**53


def wave(turns: float) -> float:
    """Swing from 0 to 1 and back once for each turn."""
    return 0.5 - 0.5 * math.cos(math.tau * turns)


def smoothstep(low: float, high: float, value: Numbers) -> Floats:
    """Ease from 0 at `low` to 1 at `high`."""
    t: Floats = ((value - low) / (high - low)).clip(0, 1).astype(np.float32, copy=False)
    return t * t * (3 - 2 * t)


def frequency(scale: float) -> float:
    """Turn the scale control into a factor on how many shapes fit: 4 at 0, 1 at 0.5, 1/4 at 1."""
    return math.pow(16, 0.5 - scale)


def along(at: Points, degrees: float) -> Floats:
    """Return how far each point lies in a direction, from 0 to 1 across the canvas."""
    cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
    return (at.u * cos + at.v * sin) / (abs(cos) * ASPECT + abs(sin)) + 0.5


def fill(at: Points, color: Sequence[float], level: float = 1.0) -> Paletted:
    """Return one colour everywhere."""
    return Paletted(np.array([color[:3]], np.float32) * level, np.zeros(len(at), np.intp))


def dimmed(picture: Picture, level: Numbers) -> Floats:
    """Scale each point's brightness, as the eye sees it."""
    return to_colors(picture) * level.astype(np.float32, copy=False)[:, None]
