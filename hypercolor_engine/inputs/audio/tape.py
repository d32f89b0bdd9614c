"""The recent past of a measure, which can be handed to other threads without a copy."""

import numpy as np
from numpy.typing import ArrayLike

from ...color.spaces import Floats

_SPARE_ROWS = 60


class Tape:
    """Each row is written once, so a view of earlier ones never changes."""

    def __init__(self, rows: int, columns: int) -> None:
        self._kept = self._end = rows
        self._rows = np.zeros((rows + _SPARE_ROWS, columns), np.float32)

    def push(self, row: ArrayLike) -> Floats:
        """Add a row, and return the latest rows, oldest first."""
        if self._end == len(self._rows):
            full, self._rows, self._end = self._rows, np.empty_like(self._rows), self._kept
            self._rows[: self._kept] = full[-self._kept :]
        self._rows[self._end] = row
        self._end += 1
        return self._rows[self._end - self._kept : self._end]
