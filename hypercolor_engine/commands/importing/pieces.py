"""Turns points into pieces on the canvas, and cuts them into a device's other pieces.

Points here are in true proportions: the canvas is ASPECT wide and 1 high.
"""

import math
from collections.abc import Iterator, Sequence
from itertools import pairwise, product
from typing import get_args

import numpy as np
from msgspec.structs import replace

from ...imports.bundle import Names, Part
from ...model.layout import (
    ASPECT,
    Corner,
    Custom,
    Grid,
    Matrix,
    Piece,
    Point,
    Segments,
    Shape,
    Strip,
    Xy,
)

CANVAS = np.array([ASPECT, 1.0])
_THINNEST = 0.05
_MARGIN = 0.96
_CLOSE = 1e-4


def filled(points: Grid) -> Grid:
    """Put each LED that has no place between its neighbours on the wire."""
    known = np.flatnonzero(~np.isnan(points).any(axis=1))
    return np.column_stack([np.interp(range(len(points)), known, x[known]) for x in points.T])


def resampled(points: Grid, count: int) -> Grid:
    """Spread another number of LEDs along the same wire."""
    steps = np.linspace(0, len(points) - 1, count)
    return np.column_stack([np.interp(steps, range(len(points)), axis) for axis in points.T])


def fitted(points: Grid, among: Grid, middle: Grid = CANVAS / 2, longest: float = ASPECT) -> Grid:
    """Scale and move points, such that those they are among lie on the canvas around a middle."""
    low, high = among.min(axis=0), among.max(axis=0)
    extent = (high - low).clip(1e-12)
    scale = min(longest / extent.max(), *(CANVAS * _MARGIN / extent))
    half = extent * scale / 2 / _MARGIN
    moved: Grid = (points - (low + high) / 2) * scale + middle.clip(half, CANVAS - half)
    return moved


def points_of(pieces: Sequence[Piece]) -> Grid:
    """Return where the LEDs of some pieces are."""
    return Segments(tuple(pieces)).points() * CANVAS


def piece_at(name: str, points: Grid, *, may_turn: bool) -> Piece:
    """Return the plainest piece that has its LEDs at these points."""
    count, low, extent = len(points), points.min(axis=0), np.ptp(points, axis=0)
    middle, span = _xy((low + extent / 2) / CANVAS), points[-1] - points[0]
    if count == 1:
        return Piece(name, Point(), middle, Xy(_THINNEST, _THINNEST))
    length = math.hypot(*span) * count / (count - 1)
    is_line = np.allclose(points, np.linspace(points[0], points[-1], count), atol=_CLOSE)
    if may_turn and is_line and length <= ASPECT:
        size = _xy(np.array([length / ASPECT, _THINNEST]))
        return Piece(name, Strip(count), middle, size, round(math.atan2(span[1], span[0]), 6))
    unit = _unit(points)
    for plain in _plain_shapes(unit):
        if np.allclose(_unit(own := plain.points()), unit, atol=_CLOSE):
            filling = np.ptp(own, axis=0)
            box = np.where(filling > 0, extent / CANVAS / filling.clip(_CLOSE), _THINNEST)
            # Its box is larger than its LEDs' extent. If that is too large, both sides shrink.
            return Piece(name, plain, middle, _xy(box / max(box.max(), 1)))
    custom = Custom(tuple(Xy(x, y) for x, y in unit.round(5).tolist()))
    return Piece(name, custom, middle, _xy(np.where(extent > _CLOSE, extent / CANVAS, _THINNEST)))


def pieces_at(name: str, points: Grid, parts: Sequence[Part], *, may_turn: bool) -> list[Piece]:
    """Return a piece for each part, and one with the name of the whole for each run between."""
    names = {part.start: part.name for part in parts}
    cuts = sorted({0, len(points), *names, *(part.stop for part in parts)})
    return [
        piece_at(names.get(start) or name, points[start:stop], may_turn=may_turn or bool(parts))
        for start, stop in pairwise(cuts)
    ]


def _plain_shapes(unit: Grid) -> Iterator[Shape]:
    width, height = (len(np.unique(axis.round(5))) for axis in unit.T)
    if width * height != len(unit):
        return
    if height == 1:
        yield from (Strip(width), Strip(width, "right_to_left"))
    elif width == 1:
        yield from (Strip(height, "top_to_bottom"), Strip(height, "bottom_to_top"))
    else:
        for serpentine, corner in product((False, True), get_args(Corner.__value__)):
            yield Matrix(width, height, serpentine, corner)


def _unit(points: Grid) -> Grid:
    extent = np.ptp(points, axis=0)
    return np.where(extent > 1e-9, (points - points.min(axis=0)) / extent.clip(1e-9), 0.5)


def _xy(row: Grid) -> Xy:
    return Xy(*row.clip(0, 1).round(6).tolist())


def spliced(pieces: Sequence[Piece], first: int, new: list[Piece], rest_name: str) -> list[Piece]:
    """Give a run of LEDs new pieces. All other LEDs stay where they are."""
    stop, before, after = first + Segments(tuple(new)).led_count, [], []
    for low, high, piece in Segments(tuple(pieces)).runs():
        if high <= first:
            before.append(piece)
        elif low >= stop:
            after.append(piece)
        else:
            points, name = points_of([piece]), piece.name or rest_name
            if low < first:
                before.append(piece_at(name, points[: first - low], may_turn=True))
            if stop < high:
                after.append(piece_at(name, points[stop - low :], may_turn=True))
    whole, names = [*before, *new, *after], Names()
    if len(whole) == 1:
        return [replace(whole[0], name="")]
    return [replace(each, name=names.take(each.name, rest_name)) for each in whole]
