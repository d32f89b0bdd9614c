"""Draws a batch's frames: several in one go, where their time and sound are known already.

A processor that has slept has cold caches, so the first frame after a sleep costs several times as
much as the next. A new plan starts new reels, so drawing ahead never delays a command.
"""

from collections.abc import Callable
from time import monotonic

from ..model.senses import NOTHING, Senses
from .compositor import Draw
from .output import Encoder

MOST_AHEAD = 20

# Gives the senses of a coming moment, or None if they are not known yet.
type Foresee = Callable[[float], Senses | None]


class Reel:
    """Keeps the bytes of one batch up to date. Only one that `listens` needs its senses."""

    def __init__(self, draw: Draw, encoders: list[Encoder], *, listens: bool) -> None:
        self._draw, self._encoders, self._listens = draw, encoders, listens
        self._shown = [encoder.buffer.data.cast("B") for encoder in encoders]
        self._ahead: list[list[bytes]] = []
        self._first_at, self._period_s = 0.0, 1.0
        self._played = 0

    def has(self, now: float) -> bool:
        """Tell whether this moment's frame was drawn ahead."""
        return 0 <= self._number(now) < len(self._ahead)

    def play(self, now: float, senses: Senses) -> None:
        """Put this moment's frame in the buffers."""
        self._played += 1
        if 0 <= (number := self._number(now)) < len(self._ahead):
            for shown, coded in zip(self._shown, self._ahead[number], strict=False):
                shown[:] = coded
            return
        if self._ahead and number > 0:  # The loop is running late, and drew those for nothing.
            self._ahead, self._played = [], 0
        picture = self._draw(now, senses)
        for encoder in self._encoders:
            encoder(picture)

    def draw_ahead(self, due: float, period_s: float, deadline: float, foresee: Foresee) -> None:
        """Draw the frames from `due` on, unless the first is there. Start none after `deadline`."""
        if self._number(due) < len(self._ahead):
            return
        self._ahead, self._first_at, self._period_s = [], due, period_s
        # A young plan may well be replaced, as while a slider is dragged.
        for number in range(min(self._played // 4, MOST_AHEAD)):
            at = due + number * period_s
            senses = foresee(at) if self._listens else NOTHING
            if senses is None or monotonic() > deadline:
                return
            picture = self._draw(at, senses)
            self._ahead.append([encoder.coded(picture).tobytes() for encoder in self._encoders])

    def _number(self, at: float) -> int:
        return round((at - self._first_at) / self._period_s)
