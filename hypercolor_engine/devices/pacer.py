"""Holds one device's frames to its rate, and spares it those that change nothing."""

import math
from enum import IntEnum

# Frames come on the render loop's ticks, and one that is a hair early must not wait a whole tick.
_EARLY_S = 0.002


class Outcome(IntEnum):
    """What became of a frame. One that is held must be offered again."""

    DONE = 0
    FAILED = 1
    HELD = 2


class Pacer:
    """For the one thread that sends to the device."""

    def __init__(self, fps: float, repeat_s: float) -> None:
        self._period_s = 1 / fps
        self._repeat_s = repeat_s
        self._due = self._sent_at = -math.inf
        self._sent = b""

    def refusal(self, frame: memoryview, now: float, *, urgent: bool) -> Outcome | None:
        """Return why the frame is not to be sent now, or None and count it as sent."""
        content = bytes(frame)
        is_same = content == self._sent
        if is_same and now - self._sent_at < self._repeat_s:
            return Outcome.DONE
        if now < self._due - _EARLY_S and (is_same or not urgent):
            return Outcome.DONE if is_same else Outcome.HELD
        # A late frame lets the next come sooner, so that a rate between two ticks is met.
        is_on_time = 0 <= now + _EARLY_S - self._due < min(self._period_s, 1 / 50)
        self._due = (self._due if is_on_time else now) + self._period_s
        self._sent, self._sent_at = content, now
        return None
