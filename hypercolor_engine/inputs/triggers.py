"""The latest things that happened somewhere, for interactive effects."""

import time

from ..model.senses import MAX_TRIGGERS, TRIGGER_LIFE_S, Trigger


class Triggers:
    """`recent` may be called from any thread."""

    def __init__(self) -> None:
        self._fired: tuple[tuple[float, Trigger], ...] = ()
        self._count = 0

    def fire(self, x: float, y: float, strength: float) -> None:
        fired = (time.monotonic(), Trigger(x, y, 0, strength, self._count))
        self._fired, self._count = (*self._fired, fired)[-MAX_TRIGGERS:], self._count + 1

    def recent(self, now: float) -> tuple[Trigger, ...]:
        return tuple(
            trigger._replace(age=max(now - at, 0))
            for at, trigger in self._fired
            if now - at < TRIGGER_LIFE_S
        )
