"""A sensor's value, and the loads that take two looks at a counter."""

import threading
import time
from collections.abc import Callable
from typing import Literal, NamedTuple

MEGABYTE = 1024 * 1024
_SHORTEST_S, _LONGEST_S = 0.1, 2.0

type Unit = Literal["celsius", "percent", "megabytes", "rpm", "watts", "mhz"]
# For each core or queue: how long it has been busy, and how long it has been watched.
type Counters = dict[str, tuple[float, float]]


class Reading(NamedTuple):
    """One sensor's value."""

    label: str
    value: float
    unit: Unit
    min: float | None = None
    max: float | None = None
    critical: float | None = None


def percent(label: str, value: float) -> Reading:
    """Return a reading from 0 to 100."""
    return Reading(label, round(value, 1), "percent", 0, 100)


class Loads:
    """Percentages since the last call. Only a call with no recent one before it has to wait."""

    def __init__(self, count: Callable[[], Counters]) -> None:
        self._count = count
        self._lock = threading.Lock()
        self._at = -_LONGEST_S
        self._counters: Counters = {}
        self._loads: dict[str, float] = {}

    def __call__(self) -> dict[str, float]:
        with self._lock:
            if (age := time.monotonic() - self._at) < _SHORTEST_S:
                return self._loads
            before = self._counters
            if age > _LONGEST_S and (before := self._count()):
                time.sleep(_SHORTEST_S)
            self._counters, self._at = self._count(), time.monotonic()
            self._loads = {
                key: _share(before.get(key, now), now) for key, now in self._counters.items()
            }
            return self._loads


def _share(before: tuple[float, float], now: tuple[float, float]) -> float:
    busy, watched = now[0] - before[0], now[1] - before[1]
    return min(max(100 * busy / watched, 0), 100) if watched > 0 else 0.0
