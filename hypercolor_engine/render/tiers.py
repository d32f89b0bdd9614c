"""Chooses the frame rate that the host can keep up."""

TIERS = (10, 20, 30, 45, 60)
# More than a few in a row, so that one stall of a busy host does not cost a tier.
MISSES_TO_DROP = 5
CLIMB_AFTER_S = 5.0
CLIMB_SHARE = 0.7
_SMOOTHING = 0.05


class Governor:
    """Drops a tier when frames overrun, and climbs back when the next tier would be easy."""

    def __init__(self) -> None:
        self._tier = len(TIERS) - 1
        self._misses = 0
        self._easy_since: float | None = None
        self._work_s = 0.0
        self.period_s = 1 / self.target

    @property
    def target(self) -> int:
        return TIERS[self._tier]

    @property
    def capacity(self) -> float:
        return min(1 / self._work_s, self.target) if self._work_s else self.target

    def record(self, work_s: float, now: float) -> None:
        """Take note of how long a frame took, sleep excluded."""
        self._work_s += (work_s - self._work_s) * _SMOOTHING
        self._misses = self._misses + 1 if work_s > self.period_s else 0
        if self._misses >= MISSES_TO_DROP and self._tier > 0:
            self._move(-1)
        elif self._tier + 1 == len(TIERS) or self._work_s * TIERS[self._tier + 1] > CLIMB_SHARE:
            self._easy_since = None
        elif self._easy_since is None:
            self._easy_since = now
        elif now - self._easy_since >= CLIMB_AFTER_S:
            self._move(1)

    def _move(self, step: int) -> None:
        self._tier += step
        self._misses, self._easy_since = 0, None
        self.period_s = 1 / self.target
