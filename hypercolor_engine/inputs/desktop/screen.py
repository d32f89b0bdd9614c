"""Captures one monitor for the effects that show it. Only the coarse raster leaves the thread."""

import math
from collections.abc import Callable
from time import monotonic, sleep
from typing import NamedTuple

import numpy as np

from ...color.spaces import Floats
from ...model.desktop import ScreenChoice
from ...model.senses import SCREEN_COLUMNS, SCREEN_ROWS
from .bars import BarFinder, Bars
from .monitors import Monitor, Pixels, find_monitor, grabbing
from .raster import averaged, sampled
from .worker import Worker

STALE_S = 3.0
_STILL_AFTER_S, _STILL_PERIOD_S = 1.0, 0.125
_MONITOR_CHECK_S = 3.0
_SETTLED = 1 / 512
_BLACK: Floats = np.zeros((SCREEN_ROWS, SCREEN_COLUMNS, 3), np.float32)


class _Glide(NamedTuple):
    """The way to the latest picture, so that the lights move on between captures."""

    start: Floats
    goal: Floats
    since: float
    smoothing_s: float

    def at(self, now: float) -> Floats:
        # Nine tenths of the way are covered in `smoothing_s`.
        left = math.pow(0.1, max(now - self.since, 0) / self.smoothing_s) if self.smoothing_s else 0
        return self.goal if left < _SETTLED else self.goal + (self.start - self.goal) * left


class ScreenCapture(Worker[ScreenChoice]):
    """`picture` may be called from any thread."""

    title = "screen capture"

    def __init__(self) -> None:
        super().__init__()
        self._glide: _Glide | None = None
        self._asked_at: float | None = None
        self.sampled_at: float | None = None
        self.frames = 0

    @property
    def is_stuck(self) -> bool:
        asked_at = self._asked_at
        return asked_at is not None and monotonic() - asked_at > STALE_S

    def picture(self, now: float) -> Floats | None:
        if not self.consumers or self.obstacle or self.is_stuck:
            return None
        # Black until the first capture, or the effect's resting colour would flash up.
        return glide.at(now) if (glide := self._glide) else _BLACK

    def check(self, choice: ScreenChoice) -> None:
        self._asked_at = monotonic()
        find_monitor(choice.monitor)

    def capture(self, choice: ScreenChoice) -> None:
        self._asked_at = monotonic()
        monitor = find_monitor(choice.monitor)
        with grabbing(monitor) as grab:
            grab()
            self.opened(choice)
            self._watch(choice, monitor, grab)

    def forget(self) -> None:
        self._glide = self._asked_at = self.sampled_at = None

    def _watch(self, choice: ScreenChoice, monitor: Monitor, grab: Callable[[], Pixels]) -> None:
        finder, seen = BarFinder(), None
        due = changed_at = checked_at = monotonic()
        while self.is_wanted(choice):
            now = self._asked_at = monotonic()
            if now - checked_at > _MONITOR_CHECK_S:
                if find_monitor(choice.monitor) != monitor:
                    return
                checked_at = now
            samples = sampled(grab())
            bars = finder.look(samples, now) if choice.removes_bars else Bars()
            if (latest := (samples.tobytes(), bars)) != seen:
                seen, changed_at = latest, now
                self._show(averaged(samples, bars), choice.smoothing_s)
            self.sampled_at, self.frames = now, self.frames + 1
            period = _STILL_PERIOD_S if now - changed_at > _STILL_AFTER_S else 0
            due = max(due + max(period, 1 / choice.fps), monotonic())
            sleep(max(due - monotonic(), 0))

    def _show(self, goal: Floats, smoothing_s: float) -> None:
        now = monotonic()
        self._glide = _Glide(self._glide.at(now) if self._glide else _BLACK, goal, now, smoothing_s)
