"""Particles without state: who is alive at a moment, and how to draw them all at once."""

import numpy as np

from .definition import Indexes, Points
from .kit import Floats, Numbers, chance

_CELLS = 96
_TRAITS = 6
# A prime, so that no number of particles steps through the same few fates.
_FATES = 2039


class Lives:
    """A number of particles, each born again as another when its life ends."""

    def __init__(self, count: int, life_s: float, *, seed: int, spread: float = 0.3) -> None:
        """Lives differ in length by `spread` either way. With none, births are evenly spaced."""
        self._slot = np.arange(count)
        self._start = self._slot / count
        # From 0 for the slowest to 1 for the quickest, which can stand for how near it is.
        self.pace: Floats = chance(self._slot, seed + 1).astype(np.float32)
        self._rate = (1 + spread * (2 * self.pace.astype(float) - 1)) / life_s
        fates = chance(np.arange(_TRAITS * _FATES), seed).reshape(_TRAITS, _FATES)
        # The first trait of successive births is spread evenly, so places made from it never clump.
        fates[0] = (np.arange(_FATES) * 0.618034 + 0.25 * fates[0]) % 1
        self._fates: Floats = fates.astype(np.float32)

    def __call__(self, time: float) -> tuple[Floats, Floats]:
        """Return each one's age from 0 to 1, and six rows of random numbers that last its life."""
        age, life = np.modf(time * self._rate + self._start)
        birth = life.astype(np.intp) * len(self._slot) - self._slot
        return age.astype(np.float32), self._fates.take(birth % _FATES, axis=1)


def _lines(places: Floats) -> tuple[Floats, Indexes]:
    lines, line_of = np.unique(np.rint(places * _CELLS), return_inverse=True)
    return lines / _CELLS, line_of


def _squared(lines: Floats, centre: Numbers, radius: Numbers | float) -> Floats:
    offset: Floats = ((lines[:, None] - centre) / radius).astype(np.float32, copy=False)
    return offset * offset


def _falloff(lines: Floats, centre: Numbers, radius: Numbers | float) -> Floats:
    inside: Floats = np.maximum(1 - _squared(lines, centre, radius), 0)
    return inside * inside * inside


class Sprites:
    """Draws soft dots, placed as `at.u` and `at.v` are.

    A dot is a profile across times a profile down, so any number of them is one matrix product,
    over only those rows and columns of a fine grid that hold an LED.
    """

    def __init__(self, at: Points) -> None:
        self._columns, column = _lines(at.u)
        self._rows, row = _lines(at.v)
        self._cell = row * len(self._columns) + column

    def light(
        self,
        u: Numbers,
        v: Numbers,
        radius: Numbers | float,
        level: Numbers | float,
        tall: Numbers | float | None = None,
    ) -> Floats:
        """Return the dots' summed light at each point. `tall` is their radius downward."""
        across, down = self._profiles(u, v, radius, level, tall)
        light: Floats = (down @ across).take(self._cell)
        return light

    def tinted(
        self,
        u: Numbers,
        v: Numbers,
        radius: Numbers | float,
        level: Numbers | float,
        hue: Numbers,
        tall: Numbers | float | None = None,
    ) -> tuple[Floats, Floats]:
        """Return the hue and the light at each point. Where dots meet, their hues average."""
        across, down = self._profiles(u, v, radius, level, tall)
        light: Floats = (down @ across).take(self._cell)
        tint: Floats = ((down * hue.astype(np.float32, copy=False)) @ across).take(self._cell)
        return tint / (light + 1e-6), light

    def colored(
        self,
        u: Numbers,
        v: Numbers,
        radius: Numbers | float,
        colors: Floats,
        tall: Numbers | None = None,
    ) -> Floats:
        """Return the sum of dots that each have a colour. It costs more than `tinted`."""
        across, down = self._profiles(u, v, radius, 1, tall)
        channels: Floats = ((down * colors.T[:, None]) @ across).reshape(3, -1)
        channels /= np.maximum(channels.max(axis=0), 1)
        return channels.T.take(self._cell, axis=0)

    def nearest(self, u: Numbers, v: Numbers, radius: Numbers) -> Floats:
        """Return each point's distance from the nearest circle's centre, in that circle's radii."""
        across = _squared(self._columns, u, radius).T.copy()
        down = _squared(self._rows, v, radius).T.copy()
        squared: Floats = (down[:, :, None] + across[:, None, :]).min(axis=0)
        return np.sqrt(squared.take(self._cell))

    def _profiles(
        self,
        u: Numbers,
        v: Numbers,
        radius: Numbers | float,
        level: Numbers | float,
        tall: Numbers | float | None,
    ) -> tuple[Floats, Floats]:
        down = _falloff(self._rows, v, radius if tall is None else tall)
        down *= level
        return _falloff(self._columns, u, radius).T, down


class Streams:
    """Particles that keep to lanes and follow one another, so each LED need only know its own."""

    def __init__(self, lane: Numbers, distance: Numbers, *, seed: int, spread: float = 0.3) -> None:
        """Take each point's lane as a whole number, and its way down it, in gaps between heads."""
        lanes, self._lane = np.unique(lane.astype(np.intp), return_inverse=True)
        self._rate = 1 + spread * (2 * chance(lanes, seed) - 1)
        self._start = chance(lanes, seed + 1) * 256
        self._distance = (distance % 256 - 256).astype(np.float32)
        self._fates: Floats = chance(np.arange(256), seed + 2).astype(np.float32)

    def __call__(self, gaps: float) -> tuple[Floats, Floats]:
        """Return how far each point is behind a head, from 0 to 1, and that head's own chance."""
        heads = ((gaps * self._rate + self._start) % 256).astype(np.float32)
        passed: Floats = heads.take(self._lane) - self._distance
        whole = np.floor(passed)
        return passed - whole, self._fates.take(whole.astype(np.intp) & 255)


def fade(age: Numbers, rise: float, fall: float) -> Floats:
    """Rise from 0 over the first share of a life, and sink back over the last."""
    level: Floats = np.minimum(age / rise, (1 - age) / fall).clip(0, 1)
    return level
