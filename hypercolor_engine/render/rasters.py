"""Layers that are pictures. Unlike an effect, a picture keeps its proportions and has alpha."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple, NoReturn
from weakref import WeakKeyDictionary

import numpy as np

from ..effects.definition import Effect, Frame, Points
from ..effects.raster import AreaSampler, Raster, Sample, footprints
from ..model.controls import Values
from ..model.layout import Grid
from ..model.mixing import Transform
from .transforms import local_places, to_local

type RasterShader = Callable[[Frame], Sample | None]


class Framed(NamedTuple):
    """Points and their footprints, from 0 to 1 across a frame of some proportions."""

    places: Grid
    sizes: Grid
    aspect: float


_framed: WeakKeyDictionary[Points, dict[bool, Framed]] = WeakKeyDictionary()


def framed(points: Points, *, fits_device: bool) -> Framed:
    """Frame points by the canvas or the display that they are on, or by their own outline."""
    known = _framed.setdefault(points, {})
    if fits_device not in known:
        places, sizes = np.column_stack([points.x, points.y]), footprints(points)
        low, span = np.zeros(2), np.ones(2)
        if fits_device:
            low = (places - sizes / 2).min(axis=0)
            span = np.maximum((places + sizes / 2).max(axis=0) - low, 1e-6)
        aspect = points.aspect * span[0] / span[1]
        known[fits_device] = Framed((places - low) / span, sizes / span, aspect)
    return known[fits_device]


def _unplaced(_points: Points) -> NoReturn:
    raise TypeError("a picture is drawn through `placed`")


@dataclass(frozen=True, kw_only=True, eq=False)
class RasterEffect(Effect):
    """What the plan runs for such a layer. `latest` never waits, and gives None for nothing."""

    latest: Callable[[Frame], Raster | None]
    pace: float
    fits_device: bool
    prepare: Callable[..., NoReturn] = _unplaced
    is_detailed: bool = True

    def rate(self, _overrides: Values) -> float:
        return self.pace

    def placed(self, points: Points, transform: Transform) -> RasterShader:
        frame_of_points = framed(points, fits_device=self.fits_device)
        placings: dict[float, Callable[[Raster], Sample]] = {}

        def shade(frame: Frame) -> Sample | None:
            if (raster := self.latest(frame)) is None:
                return None
            if (aspect := raster.width / raster.height) not in placings:
                placings.clear()
                placings[aspect] = _placing(frame_of_points, transform, aspect)
            return placings[aspect](raster)

        return shade


def _placing(frame: Framed, transform: Transform, aspect: float) -> Callable[[Raster], Sample]:
    matrix = to_local(transform, frame.aspect, aspect)
    places, inside = local_places(frame.places, transform, matrix)
    sampler = AreaSampler(Points(places), np.sqrt(frame.sizes**2 @ matrix**2))
    if inside is None:
        return sampler

    def sample(raster: Raster) -> Sample:
        colors, alpha = sampler(raster)
        return Sample(colors, inside if alpha is None else alpha * inside)

    return sample


def pixels_needed(transform: Transform, aspect: float, size: tuple[float, float]) -> int:
    """Return the longer side at which a picture has a pixel for each of a frame's."""
    # In steps, so that dragging a layer's size or turn seldom starts its decoder again.
    zoom = 2 ** (math.ceil(2 * math.log2(max(transform.scale)) - 1e-6) / 2)
    upright = to_local(Transform(fit=transform.fit), size[0] / size[1], aspect)
    width, height = map(float, size / upright.diagonal() * zoom)
    return math.ceil(max(width, height * aspect) / min(aspect, 1) - 1e-3)
