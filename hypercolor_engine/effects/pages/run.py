"""One page in one layer or on one display: a thread steps it, and callers take the latest picture.

The thread and the tab exist only while pictures are asked for.
"""

import logging
import threading
from collections.abc import Callable
from time import monotonic, sleep
from typing import TYPE_CHECKING

from ...model.devices import Screen
from ...waiting import Condition
from ..own import NoRoomError, OwnEffectError
from .devtools import BrowserLostError
from .feed import Feed
from .page import Ask, Page
from .places import MAX_RUNNING, Place
from .player import Player, playing

if TYPE_CHECKING:
    from PIL.Image import Image

# The longer side at which a canvas is read.
_DENSE_PIXELS, _SPARSE_PIXELS = 320, 160
_IDLE_S, _PREVIEW_IDLE_S = 3.0, 0.5
# The other displays stand still while a preview of one waits.
_DISPLAY_WAIT_S = 2.0
_FAST_FPS, _SLOW_FPS, _STILL_FPS = 60, 30, 15
_CHEAP_S, _STILL_AFTER_S = 0.008, 2.0
# Asks come on the render thread's own ticks, and one that is a little early must not be missed.
_EARLY_S = 0.005
_WARM_UP_STEPS, _WARM_UP_LIMIT_S = 30, 0.7
_MOST_LOSSES, _LOSSES_FORGOTTEN_S = 3, 60.0

_LOGGER = logging.getLogger(__name__)


class Run[T]:
    """`finish` makes each picture ready for use, off the caller's thread."""

    def __init__(
        self,
        page: Page,
        finish: Callable[["Image"], T],
        screen: Screen | None = None,
        fps: int = _FAST_FPS,
    ) -> None:
        self._page, self._finish, self._screen = page, finish, screen
        self._most_fps = fps
        self._changed, self._place = Condition(), Place()
        self._is_running = self._is_live = self._is_closed = self._is_crowded_out = False
        self._asked: Ask | None = None
        self._drawn: Ask | None = None
        self._dense_until = 0.0
        self._picture: T | None = None

    def latest(self, ask: Ask, *, waits: bool) -> T | None:
        """Return the newest picture. A caller that `waits` gets one of its moment or later."""
        with self._changed:
            self._is_live |= not waits
            if ask.is_dense:
                self._dense_until = monotonic() + 1
            if not self._page.fault and not _covers(self._asked, ask):
                self._asked = _merged(self._asked, ask)
                self._changed.notify_all()
                self._start()
            if waits and not self._is_crowded_out:
                self._changed.wait_for(
                    lambda: not self._is_running or _covers(self._drawn, ask) or self._page.fault,
                    _DISPLAY_WAIT_S if self._screen and self._is_live else None,
                )
            if self._page.fault:
                raise OwnEffectError(self._page.fault)
            if self._is_crowded_out:
                raise NoRoomError(f"at most {MAX_RUNNING} pages can show at once")
            return self._picture

    def close(self) -> None:
        with self._changed:
            self._is_closed = True
            self._changed.notify_all()

    def _start(self) -> None:
        if not self._is_running:
            threading.Thread(target=self._run, name="page", daemon=True).start()
            self._is_running = True

    def _run(self) -> None:
        try:
            self._is_crowded_out = not self._place.take(is_live=self._is_live)
            if not self._is_crowded_out:
                self._persist()
        except Exception as error:  # noqa: BLE001 - A preview must never wait for a dead thread.
            _LOGGER.warning("%s is switched off: %s", self._page.filename, error)
            self._page.fault = str(error) or repr(error)
        self._place.leave()
        with self._changed:
            self._is_running = False
            if self._is_crowded_out:  # It tries again only if it is asked again.
                self._asked = self._drawn = None
            self._changed.notify_all()
            if self._is_wanted():
                self._start()

    def _persist(self) -> None:
        losses: list[float] = []
        while self._is_wanted():
            try:
                self._play()
                return
            except BrowserLostError:
                now = monotonic()
                losses = [now, *(at for at in losses if now - at < _LOSSES_FORGOTTEN_S)]
                if len(losses) >= _MOST_LOSSES:
                    raise
            self._drawn = None

    def _is_wanted(self) -> bool:
        return self._asked is not self._drawn and not (self._page.fault or self._is_closed)

    def _play(self) -> None:
        assert self._asked
        size = (self._screen.width, self._screen.height) if self._screen else self._page.size
        with (
            Feed(self._page, self._asked.controls) as feed,
            playing(self._page, feed.setup(size, self._screen, self._most_fps)) as player,
        ):
            picture = None if self._is_live else self._warm_up(player, feed, self._asked)
            changed_at, cost_s = monotonic(), 0.0
            while ask := self._next():
                began = monotonic()
                picture = self._step(player, feed, ask, is_exact=not self._is_live) or picture
                finished = self._finish(picture) if picture else self._picture
                with self._changed:
                    self._picture, self._drawn = finished, ask
                    self._changed.notify_all()
                changed_at = began if picture else changed_at
                picture = None
                cost_s += (min(monotonic() - began, 0.05) - cost_s) / 16
                if self._is_live:
                    self._place.go_live()
                    fps = self._fps(player, cost_s, began - changed_at)
                    sleep(max(began + 1 / fps - _EARLY_S - monotonic(), 0))

    def _next(self) -> Ask | None:
        with self._changed:
            idle_s = _IDLE_S if self._is_live else _PREVIEW_IDLE_S
            self._changed.wait_for(lambda: self._is_wanted() or self._is_closed, idle_s)
            return self._asked if self._is_wanted() else None

    def _step(self, player: Player, feed: Feed, ask: Ask, *, is_exact: bool) -> "Image | None":
        most = _DENSE_PIXELS if monotonic() < self._dense_until else _SPARSE_PIXELS
        width, height = self._page.size
        scale = min(most / max(width, height), 1)
        size = round(width * scale), round(height * scale)
        told = feed.frame(ask.frame, ask.controls)
        return player.step(told, None if self._screen else size, is_exact=is_exact)

    def _warm_up(self, player: Player, feed: Feed, ask: Ask) -> "Image | None":
        """Lead up to a preview's moment, since trails and particles take time to appear."""
        deadline, picture = monotonic() + _WARM_UP_LIMIT_S, None
        for left in range(_WARM_UP_STEPS, 0, -1):
            if (time := ask.frame.time - left / _STILL_FPS) >= 0 and monotonic() < deadline:
                earlier = ask._replace(frame=ask.frame._replace(time=time))
                picture = self._step(player, feed, earlier, is_exact=False) or picture
                # A page that draws from a timer goes by the real time.
                sleep(0 if player.is_animating else 0.01)
        return picture

    def _fps(self, player: Player, cost_s: float, still_s: float) -> float:
        if self._screen:
            return self._most_fps
        if still_s > _STILL_AFTER_S and not self._page.wants & {"audio", "screen"}:
            return _STILL_FPS
        return _FAST_FPS if cost_s < _CHEAP_S and not player.is_painted else _SLOW_FPS


def _covers(known: Ask | None, ask: Ask) -> bool:
    return bool(known and known.frame.time >= ask.frame.time and known.version >= ask.version)


def _merged(known: Ask | None, ask: Ask) -> Ask:
    """During a fade, or on LEDs that hold their picture, older controls and times are asked too."""
    if known is None:
        return ask
    newest = ask if ask.version >= known.version else known
    return newest._replace(frame=max(ask.frame, known.frame, key=lambda frame: frame.time))
