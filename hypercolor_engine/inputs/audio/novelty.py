"""Curves of how much is new in the sound at each block, from which the beat is found."""

import numpy as np

from ...color.spaces import Floats
from ...model.sound import MEL_BANDS

CURVES = 11
BATCH = 20
# The curves trail the sound by this many blocks, in which they see whether a note lasts.
AHEAD = 11
_NOTE_POINTS = slice(2, 110)  # About 50 Hz to 2.5 kHz.
# Where each group of columns starts: four of mel bands, then low notes and high notes.
_GROUPS = (0, 2, 7, 15, MEL_BANDS, MEL_BANDS + 5)
_FAINTEST = 0.02
_BEFORE = 16
_KEPT = _BEFORE + AHEAD
# Averages the 0.2 s before each block.
_USUAL = np.mean([np.eye(BATCH, _KEPT + BATCH, _BEFORE - n, np.float32) for n in range(2, 14)], 0)


class Novelty:
    """Eleven curves. Five are rises by ratio, in four ranges of pitch and in single notes.

    Hi-hats between the beats rise as much as anything does, so the other six measure weight: how
    far the bass and the rest rise outright, how far low and high notes outdo the last 0.3 s, and
    how much of them lasts for 0.2 s, since long notes mostly start on a beat.
    Blocks are gathered and worked on together, which costs little more than one alone.
    """

    def __init__(self) -> None:
        columns = MEL_BANDS + _NOTE_POINTS.stop - _NOTE_POINTS.start
        self._rows = np.zeros((_KEPT + BATCH, columns), np.float32)
        self._filled = _KEPT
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
        rows[:_KEPT], self._filled = rows[-_KEPT:], _KEPT
        now, highest = levels[_BEFORE:-AHEAD], levels[: -AHEAD - 1]
        highest = np.maximum(highest[1:], highest[:-1])
        before: Floats = highest[-BATCH:]
        for span in (2, 4, 8):
            highest = np.maximum(highest[span:], highest[:-span])
        rises: Floats = np.maximum(now - before, 0).T
        ratios: Floats = np.log1p(rises / (before.T + _FAINTEST))
        records: Floats = np.maximum(now - highest[-BATCH:], 0).T
        lowest = levels[_BEFORE:]
        for span in (1, 2, 4, 4):
            lowest = np.minimum(lowest[span:], lowest[:-span])
        lasting: Floats = np.maximum(lowest - _USUAL @ levels, 0).T
        weight = [self._outright @ rises, self._notes @ records, self._notes @ lasting]
        return np.concatenate([self._by_ratio @ ratios, *weight])
