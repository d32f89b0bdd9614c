"""Draws a look, or a crossfade of looks, at any points."""

from collections import defaultdict
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from ..color.spaces import GAMMA, Floats, from_oklab, to_oklab
from ..effects.definition import Paletted, Picture, Points, to_colors
from ..model.layout import Matrix, Placement, Segments, led_positions, running_order
from ..model.senses import Senses
from .compositor import Draw, Shaders, compose, recolored
from .looks import Showing, Stack
from .plan import Output

# Dimming a colour scales all three of its Oklab axes by the level to this power.
_OKLAB_POWER = GAMMA / 3


class Stretch(NamedTuple):
    """Some LEDs of a device, by their place on the wire, as `Part` and `Output` describe them."""

    placement: Placement
    is_reversed: bool = False
    leds: tuple[int, int | None] = (0, None)
    extent: tuple[int, int] | None = None
    first_led: int = 0


def stretch_of(output: Output, start: int, stop: int, extent: tuple[int, int]) -> Stretch:
    """Return one run of an output."""
    device = output.device
    assert device.placement
    return Stretch(
        device.placement, device.tuning.reversed, (start, stop), extent, output.first_led
    )


def points_of(stretches: tuple[Stretch, ...]) -> Points:
    """Return the LEDs of some stretches, one after another."""
    positions, indexes, counts, leds = [], [], [], []
    for placement, is_reversed, (start, stop), extent, first_led in stretches:
        whole, step = led_positions(placement), -1 if is_reversed else 1
        low, high = extent or (0, len(whole))
        positions.append(whole[::step][start:stop])
        steps = np.arange(0, step * len(positions[-1]), step)
        if isinstance(placement.topology, Segments):
            order = running_order(placement)[::step]
            indexes.append(np.searchsorted(np.sort(order[low:high]), order[start:stop]))
        else:
            indexes.append(steps + (high - 1 - start if is_reversed else start - low))
        counts.append(high - low)
        leds.append(steps + (first_led + (len(whole) - 1 - start if is_reversed else start)))
    count = np.repeat(counts, [len(each) for each in leds])
    return Points(np.concatenate(positions), np.concatenate(indexes), count, np.concatenate(leds))


@lru_cache(maxsize=4)
def grid_points(width: int, height: int) -> Points:
    """Return the whole canvas as a grid, row by row."""
    return Points(Matrix(width, height).points(), np.tile(np.arange(width), height), width)


class Painter:
    """Gives the picture that some points show, with brightness and any fade applied."""

    def __init__(self, showing: Showing, points: Points, shaders: Shaders | None = None) -> None:
        self._showing, self._points = showing, points
        self._shaders = shaders or Shaders()
        self._draws: dict[Stack, Draw] = {}
        fade = showing.fade
        self._in_oklab = fade is not None and fade.transition.color_interpolation == "Oklab"

    def colors(self, now: float, senses: Senses) -> Floats:
        return to_colors(self(now, senses))

    def __call__(self, now: float, senses: Senses) -> Picture:
        power = _OKLAB_POWER if self._in_oklab else 1
        weights: dict[Stack, float] = defaultdict(float)
        for (stack, level), share in self._showing.shares(now).items():
            if stack:
                weights[stack] += share * level**power
        if len(weights) > 1:
            return self._mixed([(self._draw(s, now, senses), w) for s, w in weights.items()])
        stack, weight = next(iter(weights.items()), ((), 0))
        level = np.float32(weight ** (1 / power))
        return recolored(self._draw(stack, now, senses), lambda colors: colors * level)

    def _draw(self, stack: Stack, now: float, senses: Senses) -> Picture:
        if stack not in self._draws:
            self._draws[stack] = compose(stack, self._points, self._shaders)
        return self._draws[stack](now, senses)

    def _mixed(self, pictures: list[tuple[Picture, float]]) -> Picture:
        # A fade between plain colours, which may go on for an hour, is worked out for one LED.
        is_plain = all(isinstance(each, Paletted) and len(each.table) == 1 for each, _ in pictures)
        mixed = np.zeros((1 if is_plain else len(self._points), 3), np.float32)
        for picture, weight in pictures:
            if is_plain and isinstance(picture, Paletted):
                picture = picture.table
            if self._in_oklab:
                picture = recolored(picture, to_oklab)
            mixed += to_colors(picture) * weight
        colors = from_oklab(mixed) if self._in_oklab else mixed
        return Paletted(colors, np.zeros(len(self._points), np.intp)) if is_plain else colors
