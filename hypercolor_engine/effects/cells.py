"""Irregular cells, each the land nearest to one scattered seed (a Voronoi diagram)."""

from collections.abc import Callable
from functools import cache
from typing import NamedTuple

import numpy as np

from .definition import Indexes
from .kit import Floats, chance

# The seeds repeat after this many cells, so that one small picture of them covers the plane.
_PERIOD = 8
_TEXELS = 16
_SIDE = _PERIOD * _TEXELS


class Pebbles(NamedTuple):
    """For each point: its cell's number, and how far it is from the border and from the seed."""

    number: Indexes
    border: Floats
    seed: Floats


def pebbles(across: Floats, down: Floats) -> Pebbles:
    """Return the cell of each point, in a plane where a cell is about 1 wide."""
    jitter = (0.1 + 0.8 * chance(range(2 * _PERIOD**2), 5)).astype(np.float32).reshape(2, -1)
    column, row = np.floor(across), np.floor(down)
    home_x, home_y = column.astype(np.intp), row.astype(np.intp)
    inside_x, inside_y = across - column, down - row
    nearest, second = np.full((2, len(across)), 9, np.float32)
    number = np.zeros(len(across), np.intp)
    for step_x in (-1, 0, 1):
        for step_y in (-1, 0, 1):
            x, y = home_x + step_x, home_y + step_y
            seed_x, seed_y = jitter.take((x & _PERIOD - 1) * _PERIOD + (y & _PERIOD - 1), axis=1)
            gap_x, gap_y = seed_x + step_x - inside_x, seed_y + step_y - inside_y
            distance = np.sqrt(gap_x * gap_x + gap_y * gap_y)
            number = np.where(distance < nearest, x * 1009 + y, number)
            second = np.minimum(second, np.maximum(nearest, distance))
            nearest = np.minimum(nearest, distance)
    return Pebbles(number, (second - nearest) / 2, nearest)


@cache
def _border_picture() -> Floats:
    down, across = np.indices((_SIDE, _SIDE), np.float32).reshape(2, -1) / _TEXELS
    return pebbles(across, down).border


def cell_borders(
    look: Callable[[Floats], Floats],
) -> Callable[[Floats, Floats, float, float], Floats]:
    """Prepare `look(pebbles(across + x, down + y).border)` for points that move, at little cost."""
    tile = look(_border_picture()).reshape(_SIDE, _SIDE)
    picture = np.pad(tile, (0, 1), "wrap")
    corners = np.stack(
        [picture[:-1, :-1], picture[:-1, 1:], picture[1:, :-1], picture[1:, 1:]]
    ).reshape(4, -1)

    def sample(across: Floats, down: Floats, x: float, y: float) -> Floats:
        right, lower = (across + x % _PERIOD) * _TEXELS, (down + y % _PERIOD) * _TEXELS
        column, row = np.floor(right), np.floor(lower)
        texel = (row.astype(np.intp) & _SIDE - 1) * _SIDE + (column.astype(np.intp) & _SIDE - 1)
        # Blending four texels keeps slow movement from stepping.
        a, b, c, d = corners.take(texel, axis=1)
        right -= column
        top, bottom = a + (b - a) * right, c + (d - c) * right
        blend: Floats = top + (bottom - top) * (lower - row)
        return blend

    return sample
