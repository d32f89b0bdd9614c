"""The latest things that happened somewhere, for interactive effects."""

import time

from ..model.senses import MAX_TRIGGERS, TRIGGER_LIFE_S, Trigger


class Triggers:
    """`recent` may be called from any thread."""

    def __init__(self, most: int = MAX_TRIGGERS) -> None:
        self._most = most
        self._fired: tuple[tuple[float, Trigger], ...] = ()
        self._count = 0

    def fire(self, x: float, y: float, strength: float, *, is_press: bool = False) -> None:
        fired = (time.monotonic(), Trigger(x, y, 0, strength, self._count, is_press))
        self._fired, self._count = (*self._fired, fired)[-self._most :], self._count + 1

    def recent(self, now: float) -> tuple[Trigger, ...]:
        return tuple(
            trigger._replace(age=max(now - at, 0))
            for at, trigger in self._fired
            if now - at < TRIGGER_LIFE_S
        )
