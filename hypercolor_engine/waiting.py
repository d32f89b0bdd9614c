"""Sleeps that another thread can cut short, and that go by the steady clock.

In the Python builds of uv and conda-forge, a timed wait on a lock or an Event ends at a time on the
wall clock. Setting that back by an hour would hold the thread for an hour.
"""

import socket
import threading
import time
import weakref
from contextlib import suppress
from select import select

_LOOK_EVERY_S = 0.1


class Waker:
    """For a thread that must wake at once. Make it at the start: select takes only low handles."""

    def __init__(self) -> None:
        self._ear, self._bell = socket.socketpair()
        self._bell.setblocking(False)
        self._handles = (self._ear.fileno(),)
        for end in (self._ear, self._bell):
            weakref.finalize(self, end.close)

    def wake(self) -> None:
        with suppress(BlockingIOError):  # Already woken.
            self._bell.send(b".")

    def sleep(self, seconds: float) -> bool:
        """Return True as soon as there has been a wake since the last sleep."""
        if select(self._handles, (), (), max(0, seconds))[0]:
            return bool(self._ear.recv(4096))
        return False


class Flag(threading.Event):
    """An Event for telling a thread to end. A timed wait notices within a tenth of a second."""

    def wait(self, timeout: float | None = None) -> bool:
        if timeout is None:
            return super().wait()
        ends = time.monotonic() + timeout
        while not self.is_set() and (left_s := ends - time.monotonic()) > 0:
            time.sleep(min(left_s, _LOOK_EVERY_S))
        return self.is_set()
