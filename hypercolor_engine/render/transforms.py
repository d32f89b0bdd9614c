"""Finds, for each point of the canvas, the point of a moved layer that lies there."""

import math

import numpy as np

from ..color.spaces import Floats
from ..effects.definition import Points
from ..model.layout import ASPECT, Grid
from ..model.mixing import Transform

# An LED on the very edge of the canvas is inside a layer that fills it.
_EDGE = 1e-4


def transformed(points: Points, transform: Transform) -> tuple[Points, Floats | None]:
    """Return the layer's points, and a column that is 0 outside the layer, if any point is."""
    cos, sin = math.cos(transform.rotation), math.sin(transform.rotation)
    # A stretched layer turns with the canvas's proportions, so that a quarter turn fills it again.
    units = np.array([1 if transform.fit == "stretch" else ASPECT, 1])
    from_anchor: Grid = np.column_stack(
        [points.x - transform.anchor.x, points.y - transform.anchor.y]
    )
    turned: Grid = (from_anchor * units) @ np.array([(cos, -sin), (sin, cos)])
    bulk = abs(cos) + abs(sin) * ASPECT
    zoom = {"cover": bulk, "contain": 1 / bulk}.get(transform.fit, 1)
    local: Grid = turned / (units * transform.scale * zoom) + 0.5
    inside = None
    if transform.fit == "tile":
        local %= 1
    elif transform.fit == "mirror":
        local = np.abs((local + 1) % 2 - 1)
    else:
        is_inside = (np.abs(local - 0.5) <= 0.5 + _EDGE).all(axis=1, keepdims=True)
        inside = None if is_inside.all() else is_inside.astype(np.float32)
    return Points(local.clip(0, 1), points.index, points.count, points.led), inside
