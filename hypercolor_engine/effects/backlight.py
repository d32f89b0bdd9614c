"""Gives each LED its share of the screen's light."""

import math

import numpy as np
from numpy.typing import NDArray

from ..color.spaces import Floats
from ..model.senses import SCREEN_COLUMNS, SCREEN_ROWS
from .definition import Indexes, Points

# Cells are blurred onto a finer grid, so that a dense strip shows no steps.
_ROWS, _COLUMNS = 2 * SCREEN_ROWS, 3 * SCREEN_COLUMNS
# How far from its box's diagonal, as a share of the box, a line's LEDs may lie.
_STRAIGHT = 0.01
_FEW_LEDS, _WIDER = 12, 3.0

_HUES = np.linspace(0, math.tau, 12, endpoint=False)
# A colour's lean toward each hue. Grey has none.
_LEANS: Floats = np.cos(_HUES[:, None] - np.array([0, 1, 2]) * math.tau / 3).astype(np.float32)
_GREY_VOTE = 0.02


class Sampler:
    """Takes the screen in linear light, and returns a row of it for each point."""

    def __init__(self, at: Points, spread: float, *, fits_devices: bool) -> None:
        x, y = _fitted(at) if fits_devices else (at.x, at.y)
        rows = (y * _ROWS).astype(np.intp).clip(0, _ROWS - 1)
        cells = rows * _COLUMNS + (x * _COLUMNS).astype(np.intp).clip(0, _COLUMNS - 1)
        counts = np.broadcast_to(at.count, len(at))
        # One table holds each blur that is in use, and after them the bulbs' colour.
        self._blurs: list[tuple[Floats, Floats]] = []
        self._indexes: Indexes = np.zeros(len(at), np.intp)
        reach = 0.4 + 6 * spread**1.5
        for leds, sigma in (
            (counts >= _FEW_LEDS, reach),
            ((counts < _FEW_LEDS) & (counts > 1), reach * _WIDER),
        ):
            if leds.any():
                self._indexes[leds] = cells[leds] + len(self._blurs) * _ROWS * _COLUMNS
                down = _blur(_ROWS, SCREEN_ROWS, sigma)
                self._blurs.append((down, _blur(_COLUMNS, SCREEN_COLUMNS, sigma)))
        self._indexes[counts == 1] = len(self._blurs) * _ROWS * _COLUMNS
        self._has_bulbs = bool((counts == 1).any())

    def __call__(self, light: Floats) -> Floats:
        tables = [
            (down @ (across @ light).reshape(SCREEN_ROWS, -1)).reshape(-1, 3)
            for down, across in self._blurs
        ]
        if self._has_bulbs:
            tables.append(dominant(light.reshape(-1, 3))[None])
        table: Floats = np.concatenate(tables) if tables else light[0]
        return table.take(self._indexes, axis=0)


def dominant(light: Floats) -> Floats:
    """Return the colour of the hue that most of the picture has, as bright as the whole picture.

    The mean of red and blue is a purple that is nowhere on the screen. Every cell votes softly,
    so that the colour glides when the lead changes.
    """
    lean: Floats = np.maximum(_LEANS @ np.sqrt(light).T, 0)
    strength: Floats = lean.max(axis=0)
    nearness: Floats = lean / (strength + 1e-6)
    for _ in range(3):
        nearness *= nearness
    votes: Floats = nearness @ strength
    lead: Floats = (votes / (votes.max() + 1e-6)) ** 12
    color: Floats = ((lead @ nearness) * strength + _GREY_VOTE) @ light
    level = float(np.maximum(np.maximum(light[:, 0], light[:, 1]), light[:, 2]).mean())
    return color * (level / (float(color.max()) + 1e-9))


def _blur(outputs: int, cells: int, sigma: float) -> Floats:
    places = (np.arange(outputs) + 0.5) * (cells / outputs)
    gaps: NDArray[np.float64] = (places[:, None] - np.arange(cells) - 0.5) / sigma
    weights: NDArray[np.float64] = np.where(abs(gaps) < 3, np.exp(-0.5 * gaps**2), 0)
    shares: Floats = (weights / weights.sum(axis=1, keepdims=True)).astype(np.float32)
    return shares


def _fitted(at: Points) -> tuple[Floats, Floats]:
    """Stretch each device that has both width and height over the screen. A line stays put."""
    _, device = np.unique(at.led - at.index, return_inverse=True)
    places: Floats = np.column_stack([at.x, at.y])
    low = np.full((len(at), 2), np.inf, np.float32)
    high = -low
    np.minimum.at(low, device, places)
    np.maximum.at(high, device, places)
    size: Floats = high[device] - low[device]
    fitted: Floats = (places - low[device]) / np.maximum(size, 1e-9)
    x, y = fitted.T
    is_flat = size.min(axis=1) > 1e-4
    for off_diagonal in (x - y, x + y - 1):
        is_flat &= np.bincount(device, abs(off_diagonal) > _STRAIGHT)[device] > 0
    return np.where(is_flat, x, at.x), np.where(is_flat, y, at.y)
