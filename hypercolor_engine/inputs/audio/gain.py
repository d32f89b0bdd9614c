"""The automatic gain, which keeps the show's range when the volume changes."""

import math

_QUIETEST_PEAK = 0.003  # The gain stops here, so that hiss stays small.
_HOLD_S = 2.5
_SLOW_S, _FAST_S = 10.0, 1.0
_NEAR = 0.6


class Ceiling:
    """The recent peak of a level.

    It sinks slowly while the music keeps coming near it, so that soft notes look soft, and
    quickly once nothing has for a while, as when the volume is turned down.
    """

    def __init__(self, step_s: float) -> None:
        self._step_s = step_s
        self._slow, self._fast = math.exp(-step_s / _SLOW_S), math.exp(-step_s / _FAST_S)
        self._far_s = 0.0
        self.peak = _QUIETEST_PEAK

    def follow(self, level: float, least: float = _QUIETEST_PEAK) -> float:
        """Take the next level, and return what to divide it by."""
        self._far_s = 0.0 if level > self.peak * _NEAR else self._far_s + self._step_s
        release = self._fast if self._far_s > _HOLD_S else self._slow
        self.peak = max(level, self.peak * release, least)
        return self.peak
