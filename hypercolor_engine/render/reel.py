"""Draws a pipeline's frames several in one go, where their time and sound are known already.

A processor that has slept has cold caches, so the first frame after a sleep costs several times as
much as the next. A new plan starts new reels, so drawing ahead never delays a command.
"""

from collections.abc import Callable
from time import monotonic

import numpy as np

from ..model.senses import NOTHING, Senses
from .flash_limit import Past
from .pipeline import Pipeline, Sense

_MOST_AHEAD = 20
# Small frames gain from more. Not with sound, since a player may stop short of what it has sent.
_SMALL_BYTES, _MOST_SMALL_AHEAD = 4096, 60

# Gives the senses of a coming moment, or None if they are not known yet.
type Foresee = Callable[[float], Senses | None]


class Reel:
    """Keeps a copy of a pipeline's buffers at the present. Only one that `listens` needs senses."""

    def __init__(self, pipeline: Pipeline, *, listens: bool) -> None:
        self._pipeline, self._listens = pipeline, listens
        self.buffers = [np.zeros_like(buffer) for buffer in pipeline.buffers]
        self._drawn = [buffer.data.cast("B") for buffer in pipeline.buffers]
        self._shown = [buffer.data.cast("B") for buffer in self.buffers]
        is_small = sum(map(len, self._drawn)) <= _SMALL_BYTES
        self._most = _MOST_SMALL_AHEAD if is_small and not listens else _MOST_AHEAD
        self._ahead: list[list[bytes]] = []
        # What the flash limits had seen before each of those frames.
        self._pasts: list[list[Past]] = []
        self._first_at, self._period_s = 0.0, 1.0
        # How many have been played: of those frames, and since the last that was wasted.
        self._next = self._played = 0

    def play(self, now: float, sense: Sense) -> bool:
        """Put this moment's frame in the buffers. Tell whether it is known to be softened."""
        self._played += 1
        number = round((now - self._first_at) / self._period_s)
        if number == self._next < len(self._ahead):
            self._next += 1
            self._show(self._ahead[number])
            return False
        if self._next < len(self._ahead):
            if number < self._next:  # Woken early, so the frame that shows is still good.
                return False
            self.rewind()
            self._played = 0
        is_softened = self._pipeline.draw(now, sense(now) if self._listens else NOTHING)
        self._show(self._drawn)
        return is_softened

    def draw_ahead(self, due: float, period_s: float, deadline: float, foresee: Foresee) -> None:
        """Draw the frames from `due` on, unless some are left. Start none after `deadline`."""
        if self._next < len(self._ahead):
            return
        self._ahead, self._pasts, self._next = [], [], 0
        self._first_at, self._period_s = due, period_s
        pipeline = self._pipeline
        # A young plan may well be replaced, as while a slider is dragged.
        for number in range(min(self._played // 4, self._most)):
            at = due + number * period_s
            senses = foresee(at) if self._listens else NOTHING
            if senses is None or monotonic() > deadline:
                return
            self._pasts.append([limit.past for limit in pipeline.limits])
            pipeline.draw(at, senses)
            self._ahead.append([drawn.tobytes() for drawn in self._drawn])

    def rewind(self) -> None:
        """Drop the frames that were not played, and have the flash limits forget them."""
        if self._next < len(self._ahead):
            for limit, past in zip(self._pipeline.limits, self._pasts[self._next], strict=True):
                limit.past = past
        self._ahead = []

    def _show(self, frame: list[bytes] | list[memoryview]) -> None:
        for number, shown in enumerate(self._shown):
            shown[:] = frame[number]
