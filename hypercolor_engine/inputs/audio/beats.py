"""A clock that is steered toward the music's beat, so that it strikes with it and not after."""

import math

from ...color.spaces import Floats
from ...model.sound import BEAT_HOLD_S, HISTORY_ROWS_PER_S, LONG_AGO_S, PULSE_S
from .novelty import AHEAD
from .tempo import TempoFinder

_BLOCK_S = 1 / HISTORY_ROWS_PER_S
# A beat is told this early, since the frame that shows it is drawn up to a block later.
LEAD_S = 0.015
_STEERING_S = 0.25
_MOST_STEERING = 0.5
_SHORTEST_GAP_S = 0.24
_LEAST_ACCENT = 0.6
_IN_STEP = 0.1


class BeatTracker:
    """Follows the beat of one stream."""

    def __init__(self) -> None:
        self._finder = TempoFinder()
        self._beats_per_s = 2.0
        self._behind = 0.0
        self._leads = False
        self._since_beat_s = LONG_AGO_S
        self.bpm: float | None = None
        self.position = 0.0
        self.count = 0

    @property
    def confidence(self) -> float:
        return self._finder.confidence

    @property
    def on_beat(self) -> bool:
        return self._since_beat_s < BEAT_HOLD_S

    @property
    def pulse(self) -> float:
        return math.exp(-self._since_beat_s / PULSE_S)

    def feed(self, curves: Floats | None, accent: float, presence: float) -> None:
        """Move on by one block. An accent stands in for the beat while there is no tempo."""
        step = self._beats_per_s * _BLOCK_S * (1 if self.bpm else presence)
        most = step * _MOST_STEERING
        steering = min(max(self._behind * _BLOCK_S / _STEERING_S, -most), most)
        self._behind -= steering
        before, self.position = self.position, self.position + step + steering

        self._since_beat_s += _BLOCK_S
        # Accents go on until the clock is in step, or a beat would be lost as it takes over.
        strikes = self.bpm is not None and int(self.position) > int(before)
        takes_over = strikes and abs(self._behind) < _IN_STEP
        self._leads = self.bpm is not None and (self._leads or takes_over)
        is_due = strikes if self._leads else accent > _LEAST_ACCENT
        if is_due and self._since_beat_s > _SHORTEST_GAP_S:
            self._since_beat_s, self.count = 0.0, self.count + 1
        if curves is not None:
            self._follow(curves)

    def _follow(self, curves: Floats) -> None:
        pace = self._finder.feed(curves)
        self.bpm = round(pace.bpm, 1) if pace else None
        if pace:
            self._beats_per_s = pace.bpm / 60
            phase = pace.phase + (AHEAD * _BLOCK_S + LEAD_S) * self._beats_per_s
            self._behind = (phase - self.position + 0.5) % 1 - 0.5
