"""Limits how many tabs are open. Previews have places of their own, so that they always get one."""

import threading
from time import monotonic, sleep

MAX_RUNNING = 8
# The first is long enough for a page that has just stopped showing to give up its place.
_LIMIT_S, _PREVIEW_LIMIT_S = 6.0, 60.0
_POLL_S = 0.05

_showing, _previewing = threading.Semaphore(MAX_RUNNING), threading.Semaphore(2)


class Place:
    """One tab's, for one thread."""

    def __init__(self) -> None:
        self._held: threading.Semaphore | None = None

    def take(self, *, is_live: bool) -> bool:
        """Wait a while for a place, and tell whether one came free."""
        places, limit_s = (_showing, _LIMIT_S) if is_live else (_previewing, _PREVIEW_LIMIT_S)
        deadline = monotonic() + limit_s
        while not places.acquire(blocking=False):
            if monotonic() > deadline:
                return False
            sleep(_POLL_S)
        self._held = places
        return True

    def go_live(self) -> None:
        """A page that began for a preview, and now shows, must not keep a preview's place."""
        if self._held is _previewing and _showing.acquire(blocking=False):
            self.leave()
            self._held = _showing

    def leave(self) -> None:
        if self._held:
            self._held.release()
        self._held = None
