"""Picks out onsets: the sudden rises in the bass, the middle and the treble."""

import math
from collections.abc import Sequence

import numpy as np

from ...model.sound import PULSE_S, SILENCE, TREBLE

_MEMORY_S = 1.5
_SHORTEST_GAP_S = 0.09
_LEAST_RISE = 0.12
_TIMES_USUAL = 2.5
_LEAST_LEVEL = 0.1


class Onsets:
    """The latest onsets of each band. Its arrays are replaced, never changed."""

    def __init__(self, block_s: float) -> None:
        self._block_s = block_s
        self._usual = [0.0, 0.0, 0.0]
        self._since_s = [math.inf] * 3
        self._counts = [0, 0, 0]
        self.ages, self.strengths = SILENCE.onset_ages, SILENCE.onset_strengths
        # The strength of a bass or middle onset that grew in the last block, or 0.
        self.accent = 0.0

    @property
    def counts(self) -> tuple[int, ...]:
        return tuple(self._counts)

    @property
    def pulse(self) -> float:
        return math.exp(-min(self._since_s) / PULSE_S)

    def feed(self, rises: Sequence[float], levels: Sequence[float]) -> None:
        """Take how much each band has just risen, and its level."""
        self.ages = self.ages + np.float32(self._block_s)
        self.accent = 0.0
        for band, (rise, level) in enumerate(zip(rises, levels, strict=True)):
            usual = self._usual[band]
            self._usual[band] += (rise - usual) * self._block_s / _MEMORY_S
            self._since_s[band] += self._block_s
            if self._since_s[band] > _SHORTEST_GAP_S:
                if rise > _LEAST_RISE + _TIMES_USUAL * usual and level > _LEAST_LEVEL:
                    self._add(band)
                else:
                    continue
            # A drum can take a few blocks to reach its peak.
            if level > self.strengths[band, 0]:
                self.strengths = self.strengths.copy()
                self.strengths[band, 0] = level
                if band != TREBLE:
                    self.accent = max(self.accent, level)

    def _add(self, band: int) -> None:
        self._since_s[band] = 0.0
        self._counts[band] += 1
        self.strengths = self.strengths.copy()
        for values in (self.ages[band], self.strengths[band]):
            values[1:] = values[:-1]
            values[0] = 0
