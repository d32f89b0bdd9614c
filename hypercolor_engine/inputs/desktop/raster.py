"""Reduces a screen to the coarse raster that effects see, at the same cost for any resolution."""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from ...color.spaces import Floats, from_linear, to_linear
from ...effects.definition import Indexes
from ...effects.kit import chance
from ...model.senses import SCREEN_COLUMNS, SCREEN_ROWS
from .bars import Bars
from .monitors import Pixels

_SAMPLES_TO_A_SIDE = 6
_ROWS, _COLUMNS = SCREEN_ROWS * _SAMPLES_TO_A_SIDE, SCREEN_COLUMNS * _SAMPLES_TO_A_SIDE
_LIGHT = to_linear(np.linspace(0, 1, 256, dtype=np.float32))


def sampled(pixels: Pixels) -> Pixels:
    """Return one pixel from each cell of a fine grid."""
    return pixels.take(_scattered(*pixels.shape))


def averaged(samples: Pixels, bars: Bars) -> Floats:
    """Return the mean light of each area of the picture between the bars."""
    inside = samples[bars.rows : _ROWS - bars.rows, bars.columns : _COLUMNS - bars.columns]
    height, width = inside.shape
    light: Floats = _LIGHT.take(inside.view(np.uint8), mode="wrap")
    rows: Floats = (_shares(SCREEN_ROWS, height) @ light).reshape(SCREEN_ROWS, width, 4)
    cells: Floats = _shares(SCREEN_COLUMNS, width) @ rows
    return from_linear(cells[..., 2::-1])


@lru_cache(maxsize=1)
def _scattered(height: int, width: int) -> Indexes:
    """A regular grid would see only one colour of a fine pattern, so each spot is off centre."""
    cells = np.arange(_ROWS * _COLUMNS)
    y: NDArray[np.float64] = (cells // _COLUMNS + chance(cells, 1)) * (height / _ROWS)
    x: NDArray[np.float64] = (cells % _COLUMNS + chance(cells, 2)) * (width / _COLUMNS)
    spots: Indexes = y.astype(np.intp) * width + x.astype(np.intp)
    return spots.reshape(_ROWS, _COLUMNS)


@lru_cache(maxsize=4)
def _shares(cells: int, samples: int) -> Floats:
    """Return how much of each cell each sample covers."""
    edges = np.linspace(0, samples, cells + 1)[:, None]
    covered: NDArray[np.float64] = np.diff((edges - np.arange(samples)).clip(0, 1), axis=0)
    return (covered * (cells / samples)).astype(np.float32)
