"""The life of a capture thread.

It exists only while the user's choice stands and there is work: to capture for an effect, or to
find out whether capture would succeed. Finding out connects to the display and reads nothing.
"""

import logging
import threading
from time import monotonic

from ...waiting import Condition
from .obstacles import DesktopError, Obstacle

_RETRY_S, _IDLE_RETRY_S = 0.5, 5.0
# The display's library prints each refusal.
_REFUSED_RETRY_S = 30.0

_LOGGER = logging.getLogger(__name__)


class Worker[Choice]:
    """`follow` and `close` are for the event loop, and never wait for the display."""

    title: str

    def __init__(self) -> None:
        self.choice: Choice | None = None
        self.obstacle: Obstacle | None = None
        self.is_open = False
        self.choices = self.sessions = 0
        self._checked: Choice | None = None
        self._needed_until: tuple[float, ...] = ()
        self._changed = Condition()
        self._is_running = False

    @property
    def consumers(self) -> int:
        now = monotonic()
        return sum(until > now for until in self._needed_until) if self.choice else 0

    @property
    def is_checked(self) -> bool:
        return self._checked is self.choice

    def follow(self, choice: Choice | None, needed_until: tuple[float, ...]) -> None:
        """Take the user's choice, and the moment at which each effect stops needing the input."""
        with self._changed:
            if (choice, needed_until) == (self.choice, self._needed_until):
                return
            if choice != self.choice:
                self.choice, self.obstacle, self._checked = choice, None, None
                self.choices += 1
            self._needed_until = needed_until
            self._changed.notify()
            if self._has_work() and not self._is_running:
                self._is_running = True
                threading.Thread(target=self._run, name=self.title, daemon=True).start()

    def close(self) -> None:
        self.follow(None, ())

    def check(self, choice: Choice) -> None:
        """Raise DesktopError if capture would fail."""
        raise NotImplementedError

    def capture(self, choice: Choice) -> None:
        """Call `opened`, and capture for as long as `is_wanted`."""
        raise NotImplementedError

    def forget(self) -> None:
        """Drop whatever was captured."""
        raise NotImplementedError

    def is_wanted(self, choice: Choice) -> bool:
        return choice is self.choice and self.consumers > 0

    def opened(self, choice: Choice) -> None:
        self.is_open, self.sessions = True, self.sessions + 1
        self._found(choice, None)

    def _has_work(self) -> bool:
        if self.obstacle:
            return self.obstacle.is_passing
        return self.consumers > 0 or not self.is_checked

    def _run(self) -> None:
        while True:
            with self._changed:
                if (choice := self.choice) is None or not self._has_work():
                    self._is_running = False
                    return
            obstacle = self._attempt(choice)
            with self._changed:
                self._found(choice, obstacle)
                self.is_open = False
                self.forget()
                if self.obstacle:
                    self._changed.wait(self._retry_s(self.obstacle))

    def _attempt(self, choice: Choice) -> Obstacle | None:
        try:
            (self.capture if self.is_wanted(choice) else self.check)(choice)
        except DesktopError as error:
            return error.obstacle
        except Exception as error:  # noqa: BLE001 - Its text is left out, since it may hold a key.
            message = f"it failed with {type(error).__name__}"
            return Obstacle("unavailable", message, "restart the engine if this lasts")
        return None

    def _found(self, choice: Choice, obstacle: Obstacle | None) -> None:
        with self._changed:
            if choice is self.choice:
                if obstacle and not self.obstacle:
                    _LOGGER.warning("No %s: %s", self.title, obstacle)
                self.obstacle, self._checked = obstacle, choice

    def _retry_s(self, obstacle: Obstacle) -> float:
        if obstacle.code == "blocked_permissions":
            return _REFUSED_RETRY_S
        return _RETRY_S if self.consumers else _IDLE_RETRY_S
