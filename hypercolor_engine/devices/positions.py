"""Turns the positions that a device reports, in its own units, into a shape."""

import numpy as np

from ..model.layout import Custom, Grid, Point, Topology, Xy


def fitted_shape(points: Grid, margin: float) -> tuple[Topology, float | None]:
    """Return the shape and its proportion, with a margin all round. In `points`, y is up."""
    if len(points) == 1:
        return Point(), None
    corner: Grid = points.min(axis=0) - margin
    size: Grid = points.max(axis=0) + margin - corner
    unit: Grid = (points - corner) / size
    positions = tuple(Xy(round(x, 4), round(1 - y, 4)) for x, y in unit.tolist())
    return Custom(positions), round(float(np.divide(*size)), 4)
