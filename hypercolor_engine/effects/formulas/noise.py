"""Smooth noise in up to three dimensions, read from a table that repeats every 20 units.

Each coordinate is located on its own, so one that does not move is located only once.
"""

from functools import cache
from typing import Any, NamedTuple

import numpy as np

from ...color.spaces import Floats
from ..kit import Numbers, chance

_PERIOD = 20
_SAMPLES = 96
_KNOTS = 32
_BLUR = 0.7


class Located(NamedTuple):
    """The table's sample before a coordinate, and how far it lies toward the next."""

    cell: Numbers
    share: Floats


@cache
def _table() -> Floats:
    """Blur random knots with a Gaussian, which unlike a lattice favours no direction."""
    # A sample more at each end saves wrapping a neighbour's index.
    apart = np.arange(_SAMPLES + 2)[:, None] * (_KNOTS / _SAMPLES) - np.arange(_KNOTS)
    apart = (apart + _KNOTS / 2) % _KNOTS - _KNOTS / 2
    blur: Floats = np.exp(-0.5 * (apart / _BLUR) ** 2).round(6).astype(np.float32)
    field: Floats = (chance(np.arange(_KNOTS**3)) - 0.5).astype(np.float32).reshape([_KNOTS] * 3)
    for _ in range(3):
        field = np.tensordot(field, blur, (0, 1))
    field *= 0.55 / field[::4, ::4, ::4].std()
    np.tanh(field, out=field)
    field += 1
    field *= 0.5
    return field


def locate(coordinate: Any) -> Located:
    """Find a coordinate in the table. It is wrapped before it is narrowed to float32."""
    turns = np.multiply(coordinate, 1 / _PERIOD)
    place = np.asarray(turns - np.floor(turns), np.float32) * _SAMPLES
    cell = np.floor(place)
    return Located(cell.astype(np.intp), place - cell)


def noise(*coordinates: Located) -> Any:
    """Return a value from 0 to 1 for each point."""
    table: Any = _table()[(0,) * (3 - len(coordinates))]
    # Time usually comes last, and the table's first axis is the cheapest to cut across.
    axes = coordinates[::-1]
    for number, (cell, share) in reversed(list(enumerate(axes))):
        if not cell.ndim:
            pair = table.take([cell, cell + 1], number, mode="clip")
            before, after = np.moveaxis(pair, number, 0) if number else pair
            table = before + (after - before) * share
    spread = [axis for axis in axes if axis.cell.ndim]
    if not spread:
        return table
    cells = spread[0].cell
    for axis in spread[1:]:
        cells = cells * (_SAMPLES + 2) + axis.cell
    return _blend(table.ravel(), cells, spread)


def _blend(table: Floats, cells: Numbers, axes: list[Located]) -> Floats:
    if not axes:
        return table.take(cells, mode="clip")
    stride = (_SAMPLES + 2) ** (len(axes) - 1)
    before, after = _blend(table, cells, axes[1:]), _blend(table[stride:], cells, axes[1:])
    after -= before
    after *= axes[0].share
    after += before
    return after
