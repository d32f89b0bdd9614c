"""Samples a picture at LEDs by area, in linear light, so that fine detail does not sparkle.

An effect that shows pictures makes one `AreaSampler(points)` as it is prepared, and calls it with
the latest `Raster` in each frame. Whoever decodes calls `Raster.summed()` on their own thread.
"""

from functools import cached_property
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from ..color.spaces import Floats, from_linear, to_linear
from ..model.layout import Grid
from .definition import Indexes, Points

type Pixels = NDArray[np.uint8]

_FULL = 2**16 - 1
_ENCODED = np.linspace(0, 1, 256, dtype=np.float32)
_LIGHT = (to_linear(_ENCODED) * _FULL).round().astype(np.uint32)
# A bulb has no neighbour to share the picture with. This is in canvas heights.
_LONE_FOOTPRINT = 0.3
_IN_LINE = 2e-5


class Raster:
    """Rows of RGB or straight RGBA bytes, which never change."""

    def __init__(self, pixels: Pixels) -> None:
        is_opaque = pixels.shape[2] == 4 and pixels[..., 3].min() == 255
        self.pixels: Pixels = np.ascontiguousarray(pixels[..., :3] if is_opaque else pixels)
        self.height, self.width, self.channels = self.pixels.shape

    @cached_property
    def sums(self) -> NDArray[Any]:
        """For each corner of a pixel, all the light above and to the left, weighted by alpha."""
        light = _LIGHT.take(self.pixels, mode="wrap")
        if self.channels == 4:
            light[..., 3] = _FULL
            light *= self.pixels[..., 3:]
            light //= 255
        kind = np.uint32 if self.width * self.height <= _FULL else np.uint64
        sums = np.zeros((self.height + 1, self.width + 1, self.channels), kind)
        light.cumsum(axis=1, dtype=kind, out=sums[1:, 1:])
        np.add.accumulate(sums, axis=0, out=sums)
        return sums.reshape(-1, self.channels)

    def summed(self) -> Self:
        """Do now the part of sampling that all LEDs share."""
        _ = self.sums
        return self


class Sample(NamedTuple):
    """A colour for each point, and a column of their opacities unless all are opaque."""

    colors: Floats
    alpha: Floats | None = None


def footprints(points: Points) -> Grid:
    """Return the width and height of the canvas that each point stands for."""
    places = np.column_stack([points.x, points.y]).astype(np.float64)
    if points.is_grid:
        return _footprints(places, points.aspect)
    is_next = (np.abs(np.diff(points.index)) == 1) & (np.diff(points.count) == 0)
    devices = np.split(places, np.flatnonzero(~is_next) + 1)
    return np.concatenate([_footprints(each, points.aspect) for each in devices])


def _footprints(places: Grid, aspect: float) -> Grid:
    lines = (np.diff(np.sort(places, axis=0), axis=0) > _IN_LINE).sum(axis=0) + 1
    if lines.min() > 1 and lines.prod() == len(places):
        return np.broadcast_to(np.ptp(places, axis=0) / (lines - 1), places.shape)
    gaps = np.hypot(*(np.diff(places, axis=0) * (aspect, 1)).T)
    nearest = np.minimum(np.append(gaps, np.inf), np.append(np.inf, gaps))
    sizes: Grid = np.minimum(nearest, _LONE_FOOTPRINT)[:, None] / (aspect, 1)
    return sizes


class AreaSampler:
    """Gives each point the mean of the pixels around it. `sizes` are its `footprints`."""

    def __init__(self, points: Points, sizes: Grid | None = None) -> None:
        self._places = np.column_stack([points.x, points.y])
        self._sizes = footprints(points) if sizes is None else sizes
        self._boxes: tuple[tuple[int, int], Indexes, Floats | None] | None = None
        self._last: tuple[Raster, Sample] | None = None

    def __call__(self, raster: Raster) -> Sample:
        if self._last is None or self._last[0] is not raster:
            self._last = raster, self._sample(raster)
        return self._last[1]

    def _sample(self, raster: Raster) -> Sample:
        size = raster.width, raster.height
        if self._boxes is None or self._boxes[0] != size:
            self._boxes = size, *self._measure(*size)
        _, indexes, shares = self._boxes
        if shares is None:
            pixels = raster.pixels.reshape(-1, raster.channels).take(indexes, axis=0, mode="clip")
            values: Floats = np.divide(pixels, 255, dtype=np.float32)
            return Sample(values[:, :3], values[:, 3:] if raster.channels == 4 else None)
        corners = raster.sums.take(indexes, axis=0, mode="clip")
        light = (corners[3] - corners[2] - corners[1] + corners[0]).astype(np.float32)
        light /= shares
        if raster.channels == 3:
            return Sample(from_linear(light))
        alpha = light[:, 3:]
        return Sample(from_linear(light[:, :3] / np.maximum(alpha, np.float32(1e-6))), alpha)

    def _measure(self, width: int, height: int) -> tuple[Indexes, Floats | None]:
        """Return the corners of each box and its sum if white, or each pixel if all are single."""
        size = np.array([width, height])
        spans = (self._sizes * size).round().clip(1, 2 * size)
        starts = np.floor(self._places * size - spans / 2 + 0.5)
        left, top = starts.clip(0, size - 1).astype(np.intp).T
        if spans.max() == 1:
            return top * width + left, None
        right, bottom = (starts + spans).clip(1, size).astype(np.intp).T
        corners = [y * (width + 1) + x for y in (top, bottom) for x in (left, right)]
        areas = (right - left) * (bottom - top) * float(_FULL)
        return np.array(corners), areas.astype(np.float32)[:, None]
