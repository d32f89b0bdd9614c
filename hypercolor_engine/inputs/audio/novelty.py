"""Curves of how much is new in the sound at each block, from which the beat is found."""

import numpy as np

from ...color.spaces import Floats
from ...model.sound import MEL_BANDS

CURVES = 9
BATCH = 20
_NOTE_POINTS = slice(2, 110)  # About 50 Hz to 2.5 kHz.
# Where each group of columns starts: four of mel bands, then low notes and high notes.
_GROUPS = (0, 2, 7, 15, MEL_BANDS, MEL_BANDS + 5)
_FAINTEST = 0.02
_BEFORE = 16


class Novelty:
    """Nine curves. Five are rises by ratio, in four ranges of pitch and in single notes.

    Hi-hats between the beats rise as much as anything does, so the other four measure weight: how
    far the bass and the rest rise outright, and how far low and high notes outdo the last 0.3 s.
    Blocks are gathered and worked on together, which costs little more than one alone.
    """

    def __init__(self) -> None:
        columns = MEL_BANDS + _NOTE_POINTS.stop - _NOTE_POINTS.start
        self._rows = np.zeros((_BEFORE + BATCH, columns), np.float32)
        self._filled = _BEFORE
        groups = (np.digitize(np.arange(columns), _GROUPS) == np.c_[1:7]).astype(np.float32)
        self._by_ratio: Floats = (groups / groups.sum(axis=1)[:, None])[[0, 1, 2, 3, 5]]
        self._outright: Floats = np.array([groups[0], groups[1:4].sum(axis=0)])
        self._notes: Floats = groups[4:]

    def feed(self, mel: Floats, magnitudes: Floats, ceiling: float) -> Floats | None:
        """Take one block. Once in each BATCH, return a row of new values for each curve."""
        rows = self._rows
        rows[self._filled, :MEL_BANDS] = mel
        rows[self._filled, MEL_BANDS:] = magnitudes[_NOTE_POINTS]
        self._filled += 1
        if self._filled < len(rows):
            return None
        levels: Floats = rows / ceiling
        rows[:_BEFORE], self._filled = rows[-_BEFORE:], _BEFORE
        now, highest = levels[_BEFORE:], levels[:-1]
        highest = np.maximum(highest[1:], highest[:-1])
        before: Floats = highest[-BATCH:]
        for span in (2, 4, 8):
            highest = np.maximum(highest[span:], highest[:-span])
        rises: Floats = np.maximum(now - before, 0).T
        ratios: Floats = np.log1p(rises / (before.T + _FAINTEST))
        records: Floats = np.maximum(now - highest[-BATCH:], 0).T
        return np.vstack([self._by_ratio @ ratios, self._outright @ rises, self._notes @ records])
