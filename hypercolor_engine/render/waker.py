"""A sleep that another thread can cut short."""

import threading
from contextlib import suppress


class Waker:
    """Like threading.Event, but a bare lock: it is waited on for every frame, at far less cost."""

    def __init__(self) -> None:
        self._asleep = threading.Lock()

    def wake(self) -> None:
        with suppress(RuntimeError):  # Already woken.
            self._asleep.release()

    def sleep(self, seconds: float) -> bool:
        """Return True as soon as there has been a wake since the last sleep."""
        return self._asleep.acquire(True, max(0, seconds))
