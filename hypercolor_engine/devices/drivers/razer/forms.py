"""Gives a model its shape, and says which LED each cell of its matrix shows.

A form is a key map, a plain `grid`, or parts in wire order such as `wheel+logo+left7+right7`. The
sources give each part's name and size, but not where its first LED lies.
"""

import re
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from ....model.devices import Hardware, Segment
from ....model.keys import FULL_SIZE
from ....model.layout import Grid, Matrix, PerimeterLoop, Point, Ring, Strip, Topology
from ...positions import fitted_shape
from .keyboards import UNDERGLOW, is_key_map, key_map

_Y_UP = (1, -1)


class Form(NamedTuple):
    """`cells` has an LED's number for each cell of the matrix, row by row."""

    hardware: Hardware
    cells: list[int]


class _Part(NamedTuple):
    name: str
    shape: Callable[[int], Topology]
    centre: tuple[float, float] = (0, 0)
    size: tuple[float, float] = (1, 1)


def _spot(_leds: int) -> Topology:
    return Point()


def _flank(leds: int) -> Topology:
    return Strip(leds, "top_to_bottom")


def _horseshoe(leds: int) -> Topology:
    side = leds * 2 // 5
    return PerimeterLoop(0, side, leds - 2 * side, side, direction="counter_clockwise")


def _edge(leds: int) -> Topology:
    side = leds // 5
    across = leds - 2 * side
    return PerimeterLoop(across // 2, side, across - across // 2, side)


# In centimetres from the middle of the device, as seen from above with its user below.
_PARTS = {
    "wheel": _Part("Scroll wheel", _spot, (0, -4)),
    "logo": _Part("Logo", _spot, (0, 3)),
    "thumb": _Part("Thumb keys", _spot, (-3, 0)),
    "lamp": _Part("Light", _spot, (0, -4)),
    "left": _Part("Left side", _flank, (-3, 0.5), (1, 9)),
    "right": _Part("Right side", _flank, (3, 0.5), (1, 9)),
    "rim": _Part("Underglow", _horseshoe, (0, 1), (6, 9)),
    "edge": _Part("Edge", _edge, size=(35, 25)),
    "strip": _Part("Strip", Strip, size=(16, 1)),
    "ring": _Part("Ring", Ring, size=(8, 8)),
    "lring": _Part("Left", Ring, (-10, 0), (8, 8)),
    "rring": _Part("Right", Ring, (10, 0), (8, 8)),
}


def build_form(form: str, rows: int, columns: int) -> Form:
    """Return what a table row's form stands for."""
    if is_key_map(form):
        return _keyboard(form, rows, columns)
    if form == "grid":
        hardware = Hardware(Matrix(columns, rows))
    elif form == "square":
        hardware = Hardware(Matrix(side := round((rows * columns) ** 0.5), side))
    elif form == "channels":
        channels = (Segment(f"Channel {n + 1}", n * columns, columns) for n in range(rows))
        hardware = Hardware(Matrix(columns, rows), segments=tuple(channels))
    else:
        hardware = _assembled(form)
    return Form(hardware, list(range(rows * columns)))


def _assembled(form: str) -> Hardware:
    parts = [(_PARTS[name], int(leds or 1)) for name, leds in re.findall(r"([a-z]+)(\d*)", form)]
    if len(parts) == 1:
        ((part, leds),) = parts
        return Hardware(part.shape(leds), proportion=part.size[0] / part.size[1])
    places: list[Grid] = []
    segments = []
    for part, leds in parts:
        segments.append(Segment(part.name, sum(map(len, places)), leds))
        centred: Grid = part.shape(leds).points() - 0.5
        places.append(centred * np.array(part.size) + np.array(part.centre))
    shape, proportion = fitted_shape(np.concatenate(places) * _Y_UP, margin=1.5)
    return Hardware(shape, proportion=proportion, segments=tuple(segments))


def _keyboard(name: str, rows: int, columns: int) -> Form:
    places, cells = key_map(name)
    numbers = {key: number for number, key in enumerate(places)}
    # A cell without a key may light one on another country's layout, so it follows its neighbour.
    shown = []
    for row in cells:
        lit = [(column, numbers[key]) for column, key in enumerate(row) if key]
        shown += [min((abs(at - column), led) for at, led in lit)[1] for column in range(columns)]
    shown += shown[-1:] * (rows * columns - len(shown))
    shape, proportion = fitted_shape(np.array(list(places.values())) * _Y_UP, margin=0.5)
    glow = sum(key.startswith(UNDERGLOW) for key in places)
    keys = len(places) - glow
    segments = (Segment("Keys", 0, keys), Segment("Underglow", keys, glow)) if glow else ()
    names = tuple(key if key in FULL_SIZE else "" for key in places)
    return Form(Hardware(shape, proportion=proportion, segments=segments, keys=names), shown)
