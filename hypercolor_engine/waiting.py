"""Timed waits for threads, which go by the steady clock.

In the Python builds of uv and conda-forge, a timed wait on a lock ends at a time on the wall clock,
and so does every one in `threading` and `queue`. Setting that back by an hour would hold the thread
for an hour. A wait on a socket has no such fault, so these are built on one.
"""

import queue
import socket
import threading
import weakref
from collections.abc import Callable
from contextlib import suppress
from select import select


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


class _ThreadWaker(Waker):
    """Takes any handle, and counts in whole milliseconds."""

    _of_thread = threading.local()

    @classmethod
    def current(cls) -> Waker:
        if not hasattr(cls._of_thread, "waker"):
            cls._of_thread.waker = cls()
        waker: Waker = cls._of_thread.waker
        return waker

    def sleep(self, seconds: float) -> bool:
        self._ear.settimeout(seconds)
        try:
            return bool(self._ear.recv(4096))
        except TimeoutError:
            return False


class Condition(threading.Condition):
    """A timed wait may end early, and must hold the lock just once."""

    def __init__(self, lock: "threading.Lock | None" = None) -> None:
        super().__init__(lock)
        self._sleepers: set[Waker] = set()

    def wait(self, timeout: float | None = None) -> bool:
        if timeout is None:
            return super().wait()
        if timeout <= 0:
            return False
        self._sleepers.add(waker := _ThreadWaker.current())
        self.release()
        try:
            return waker.sleep(timeout)
        finally:
            self.acquire()
            self._sleepers.discard(waker)

    def notify(self, n: int = 1) -> None:
        super().notify(n)
        while self._sleepers:
            self._sleepers.pop().wake()


class Flag(threading.Event):
    """An Event."""

    def __init__(self) -> None:
        super().__init__()
        self._changed = Condition()

    def set(self) -> None:
        with self._changed:
            super().set()
            self._changed.notify_all()

    def wait(self, timeout: float | None = None) -> bool:
        with self._changed:
            return self._changed.wait_for(self.is_set, timeout)


class Queue[T](queue.Queue[T]):
    """A Queue."""

    def __init__(self, maxsize: int = 0) -> None:
        super().__init__(maxsize)
        self.not_empty, self.not_full = Condition(self.mutex), Condition(self.mutex)


class Timer(threading.Timer):
    """A Timer that does not keep the engine from ending."""

    def __init__(self, seconds: float, action: Callable[[], object]) -> None:
        super().__init__(seconds, action)
        self.finished, self.daemon = Flag(), True
