"""The vocabulary that effects share: palettes, waves, repeatable randomness and easing.

Time is a float64 that grows for months, so each helper wraps it before it meets a float32.
"""

import math
from collections.abc import Callable, Sequence
from copy import copy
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
    "bump",
    "chance",
    "dimmed",
    "effect",
    "fill",
    "fract",
    "frequency",
    "mixed",
    "moved",
    "on_bulbs",
    "polar",
    "rotated",
    "smoothstep",
    "to_colors",
    "wave",
]

_LOOPS = 4
_GOLDEN = 0.618034
_MIXING_ROUNDS = ((0x9E3779B97F4A7C15, 30), (0xBF58476D1CE4E5B9, 27), (0x94D049BB133111EB, 31))

type Numbers = NDArray[Any]


@lru_cache(maxsize=32)
def _loops(colors: str) -> Floats:
    """Return a looped palette several times over, so that an index needs no wrapping."""
    return np.tile(palette_table(colors, looped=True), (_LOOPS, 1))


@lru_cache(maxsize=32)
def _glows(colors: str, floor: float) -> Floats:
    amount = np.linspace(0, 1, TABLE_SIZE)
    level = floor + (1 - floor) * np.sin(np.minimum(amount / 0.75, 1) * math.pi / 2)
    return dimmed(palette_table(colors, looped=False), level)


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

    def glow(self, amount: Numbers, floor: float = 0.0) -> Paletted:
        """Map as `ramp` does, while the brightness rises from `floor` to full."""
        return self.ramp(amount)._replace(table=_glows(self._colors, floor))

    def pick(self, amounts: ArrayLike) -> Floats:
        """Return a row of `ramp` for each of a few numbers."""
        return to_colors(self.ramp(np.array(amounts, ndmin=1)))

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
        drift: float = 0.0,
        octaves: float = 0.0,
    ) -> None:
        """Fit about `cycles` waves to the canvas, `stretch` times as tall as wide.

        The whole field floats upward by `rise` canvas heights for each unit of time, and
        rightward by `drift`. With `octaves` of ever finer and fainter waves it is as ragged as
        cloud; it then wants a `count` of 12 or more, and may stray a little past -1 and 1.
        """
        jitter, size, start, pace = (chance(range(count), seed + k).tolist() for k in range(4))
        self._basis: Floats = np.empty((2 * count, len(at)), np.float32)
        self._rates: list[float] = []
        fineness = 2 ** (octaves * (np.arange(count) * _GOLDEN % 1))
        heights = fineness**-0.8
        heights /= 2 * np.linalg.norm(heights) if octaves else count
        for k in range(count):
            heading = math.pi * (k + 0.15 + 0.7 * jitter[k]) / count
            number = math.tau * cycles * (0.6 + 0.8 * size[k]) * float(fineness[k])
            across, down = number * math.cos(heading), number * math.sin(heading) / stretch
            place = at.u * across + at.v * down + math.tau * start[k]
            self._basis[2 * k : 2 * k + 2] = np.sin(place), np.cos(place)
            self._rates.append((0.6 + 0.8 * pace[k]) * (-1) ** k + down * rise - across * drift)
        self._basis *= heights.repeat(2).astype(np.float32)[:, None]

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


def fract(turns: Numbers) -> Floats:
    """Return what is left after whole turns: `turns % 1`, many times faster."""
    part: Floats = (turns - np.floor(turns)).astype(np.float32, copy=False)
    return part


def bump(distance: Numbers) -> Floats:
    """Fall smoothly from 1 at a distance of 0 to nothing at 1, either way."""
    inside: Floats = (1 - distance * distance).clip(0, 1).astype(np.float32, copy=False)
    return inside * inside


def frequency(scale: float) -> float:
    """Turn the scale control into a factor on how many shapes fit: 4 at 0, 1 at 0.5, 1/4 at 1."""
    return math.pow(16, 0.5 - scale)


def along(at: Points, degrees: float) -> Floats:
    """Return how far each point lies in a direction, from 0 to 1 across the canvas."""
    cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
    return (at.u * cos + at.v * sin) / (abs(cos) * ASPECT + abs(sin)) + 0.5


def polar(at: Points, u: float = 0.0, v: float = 0.0) -> tuple[Floats, Floats]:
    """Return each point's distance from a place, and its bearing in radians, clockwise."""
    across, down = at.u - u, at.v - v
    return np.sqrt(across * across + down * down), np.arctan2(down, across)


def moved(at: Points, u: Numbers, v: Numbers) -> Points:
    """Return the same LEDs at other places, to bend or fold whatever is drawn on them."""
    there = copy(at)
    there.u, there.v = u.astype(np.float32), v.astype(np.float32)
    there.x, there.y = there.u / ASPECT + 0.5, there.v + 0.5
    return there


def rotated(at: Points, degrees: float) -> Points:
    """Return the points turned, so that `u` grows in the given direction."""
    cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
    return moved(at, at.u * cos + at.v * sin, at.v * cos - at.u * sin)


def on_bulbs(at: Points, value: float, elsewhere: Numbers | float) -> Floats:
    """Give lights of one LED a value of their own, since they cannot show a picture's detail."""
    bulbs = np.broadcast_to(at.count == 1, len(at))
    return np.where(bulbs, value, elsewhere).astype(np.float32)


def fill(at: Points, color: Sequence[float], level: float = 1.0) -> Paletted:
    """Return one colour everywhere."""
    return Paletted(np.array([color[:3]], np.float32) * level, np.zeros(len(at), np.intp))


def dimmed(picture: Picture, level: Numbers) -> Floats:
    """Scale each point's brightness, as the eye sees it."""
    colors = to_colors(picture)
    # Numpy is slow to broadcast along rows of three, so this goes channel by channel.
    scaled: Floats = np.empty((len(level), 3), np.float32)
    np.multiply(colors.T, level.astype(np.float32, copy=False), out=scaled.T, order="C")
    return scaled


def mixed(under: Picture, over: Picture, cover: Numbers) -> Floats:
    """Lay one picture over another, by a `cover` from 0 to 1. One of them may be one colour."""
    below = to_colors(under)
    return (below + dimmed(to_colors(over) - below, cover)).clip(0, 1)
