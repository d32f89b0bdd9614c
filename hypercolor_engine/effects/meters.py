"""A bar that fills along each device, for effects that show an amount."""

import numpy as np

from .definition import Points
from .kit import Floats

_SOFT_SHARE = 0.05


class Meter:
    """The edge of the bar is at least one LED wide, so a lone bulb shows the level by itself."""

    def __init__(self, at: Points, *, reverse: bool = False) -> None:
        one_led = (np.ones(len(at)) / at.count).astype(np.float32)
        middle = 1 - at.fraction if reverse else at.fraction
        self._edge: Floats = np.maximum(one_led, _SOFT_SHARE)
        # The first LED starts to light just above 0, and the last is full at exactly 1.
        self._start: Floats = (
            (middle - one_led / 2) * (1 - self._edge) / np.maximum(1 - one_led, 1e-6)
        )
        # The level at which each LED is full.
        self.mark: Floats = self._start + self._edge

    def __call__(self, level: float) -> Floats:
        """Return how full each LED is when the bar stands at a level from 0 to 1."""
        full: Floats = ((level - self._start) / self._edge).clip(0, 1)
        return full
