"""Finds, for each point of the canvas, the point of a moved layer that lies there."""

import math

import numpy as np

from ..color.spaces import Floats
from ..effects.definition import Points
from ..model.layout import ASPECT, Grid
from ..model.mixing import Transform

# An LED on the very edge of the canvas is inside a layer that fills it.
_EDGE = 1e-4


def to_local(transform: Transform, canvas: float = ASPECT, layer: float = ASPECT) -> Grid:
    """Return the matrix from steps on the canvas to steps in a layer, given their proportions."""
    cos, sin = math.cos(transform.rotation), math.sin(transform.rotation)
    c, s = abs(cos), abs(sin)
    match transform.fit:
        case "stretch":
            # It turns with the canvas's proportions, so that a quarter turn fills it again.
            canvas = layer = height = 1.0
        case "cover":
            height = max((canvas * c + s) / layer, canvas * s + c)
        case "contain":
            height = min(canvas / (layer * c + s), 1 / (layer * s + c))
        case _:
            height = min(canvas / layer, 1)
    turn: Grid = np.array([(cos * canvas, -sin * canvas), (sin, cos)])
    return turn / (np.array([layer, 1]) * transform.scale * height)


def local_places(places: Grid, transform: Transform, matrix: Grid) -> tuple[Grid, Floats | None]:
    """Return places in the layer, and a column that is 0 outside the layer, if any place is."""
    local: Grid = (places - (transform.anchor.x, transform.anchor.y)) @ matrix + 0.5
    inside = None
    if transform.fit == "tile":
        local %= 1
    elif transform.fit == "mirror":
        local = np.abs((local + 1) % 2 - 1)
    else:
        is_inside = (np.abs(local - 0.5) <= 0.5 + _EDGE).all(axis=1, keepdims=True)
        inside = None if is_inside.all() else is_inside.astype(np.float32)
    return local.clip(0, 1), inside


def transformed(points: Points, transform: Transform) -> tuple[Points, Floats | None]:
    """Return an effect's own points, and which of them are inside its layer."""
    places = np.column_stack([points.x, points.y]).astype(np.float64)
    local, inside = local_places(places, transform, to_local(transform))
    return Points(local, points.index, points.count, points.led), inside
