"""The display thread, apart from the render thread so that a face never delays an LED frame."""

import logging
import math
import threading
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from time import monotonic
from typing import TYPE_CHECKING, NamedTuple

from ..devices.link import Link
from ..devices.pacer import Outcome
from ..effects.face import Drawn, Face, FaceError, Moment, Renderer
from ..model.devices import Screen
from ..model.senses import Senses
from ..model.subjects import Subject
from ..waiting import Flag, Waker
from .pipeline import Sense
from .plan import Output, Plan

if TYPE_CHECKING:
    from PIL.Image import Image

    from .screens import Backdrop

# Some displays go back to their own picture when frames stop.
KEEP_ALIVE_S = 2.0
_IDLE_S = 3600.0
_STOP_S = 2.0

_LOGGER = logging.getLogger(__name__)

type Subjects = Callable[[], Mapping[str, Subject]]


@dataclass
class DisplayCounters:
    """What the display thread has done since the engine started."""

    attempts: int = 0
    failures: int = 0
    total_s: float = 0.0
    longest_s: float = 0.0
    last_s: float = 0.0
    total_bytes: int = 0
    last_bytes: int = 0
    writes: int = 0
    write_failures: int = 0
    failed_at: float | None = None
    last_failure: str | None = None


class Shown(NamedTuple):
    """A display's picture, when it may next change, and why its face is missing from it."""

    picture: "Image"
    due: float
    fault: str | None


class Display:
    """Draws one screen for any thread. A picture that is unchanged stays the same object."""

    def __init__(
        self, output: Output, screen: Screen, sense: Sense, subjects: Subjects, hold_s: float = 0.0
    ) -> None:
        self.output, self.screen = output, screen
        self._sense, self._subjects, self._hold_s = sense, subjects, hold_s
        self._lock = threading.Lock()
        self._is_closed = False
        self._backdrop: Backdrop | None = None
        self._face: Face | None = None
        self._fps = 0
        self._renderer: Renderer | None = None
        self._parts: tuple[object, ...] = (None, None)
        self._overlaid: tuple[object, object] = (None, None)
        self._drawn, self._drawn_from, self._face_due = Drawn(None, 0), object(), 0.0
        self.fault: str | None = None

    def draw(self, now: float) -> Shown:
        from . import preview, screens

        if (output := self.output).overlay:
            due, fault = self.draw_overlay(now)
            matrix = output.overlay.place[0]
            return Shown(preview.draw_matrix(output, matrix, now, self._sense(now)), due, fault)
        with self._lock:
            output, senses = self.output, self._sense(now)
            self._backdrop = backdrop = self._backdrop or screens.Backdrop(
                self.screen, self._hold_s
            )
            lighting = backdrop.draw(output.runs[0][2].showing, now, senses)
            face = self._draw_face(output, now, senses)
            how = (output.level, output.runs != output.base)
            before, self._parts = self._parts, (lighting, face, how)
            if lighting is not before[0] or face is not before[1] or how != before[2]:
                self._picture = screens.composed(lighting, face, self.screen, *how)
            return Shown(self._picture, min(backdrop.due, self._face_due), self.fault)

    @property
    def has_face(self) -> bool:
        return self._drawn.picture is not None

    def draw_overlay(self, now: float) -> tuple[float, str | None]:
        """Bring a matrix's face up to date. Return when it is next due, and any fault."""
        with self._lock:
            output = self.output
            face = self._draw_face(output, now, self._sense(now))
            before, self._overlaid = self._overlaid, (face, output.overlay)
            if output.overlay and (face is not before[0] or output.overlay is not before[1]):
                output.overlay.show(face)
            return self._face_due, self.fault

    def close(self) -> None:
        with self._lock:
            self._is_closed = True
            self._show(None)

    def _show(self, face: Face | None) -> None:
        if self._renderer:
            self._renderer.close()
        self._face, self._renderer, self._drawn_from = face, None, None
        self._drawn, self._face_due, self.fault = Drawn(None, 0), math.inf, None

    def _draw_face(self, output: Output, now: float, senses: Senses) -> "Image | None":
        is_showing = output.level and not self._is_closed
        face, controls = output.face if output.face and is_showing else (None, {})
        if (face, fps := output.device.tuning.face_fps) != (self._face, self._fps):
            self._fps = fps
            self._show(face)
        if face is None:
            return None
        known = self._subjects()
        subjects = {name: known[name] for name in face.reads(controls) if name in known}
        if now >= self._face_due or (controls, subjects) != self._drawn_from:
            self._drawn_from, self.fault = (controls, subjects), None
            try:
                self._renderer = self._renderer or face.renderer(self.screen, fps)
                self._drawn = self._renderer.draw(Moment(now, controls, senses, subjects))
            except FaceError as error:
                self._drawn, self.fault = Drawn(None, KEEP_ALIVE_S), str(error)
            self._face_due = now + self._drawn.again_s
        return self._drawn.picture


@dataclass
class _Feed:
    """What the thread has sent to one display, and when that is next to be drawn."""

    link: Link
    picture: "Image | None" = None
    sent_at: float = -math.inf
    ready_at: float = 0.0
    due: float = 0.0


class DisplayLoop:
    """Draws each display when its picture can have changed, no faster than its driver takes."""

    def __init__(self, sense: Sense, subjects: Subjects = dict) -> None:
        self._sense, self._subjects = sense, subjects
        self.screens: dict[str, Display] = {}
        self._links: dict[Display, Link] = {}
        self._waker, self._ended = Waker(), Flag()
        self._stopping = self._is_resending = False
        self._thread = threading.Thread(target=self._run, name="displays", daemon=True)
        self.counters = DisplayCounters()

    def show(self, plan: Plan, links: Mapping[str, Link]) -> None:
        screens = {}
        for key, output in plan.outputs.items():
            if screen := output.device.screen:
                display = self.screens.get(key)
                if display is None or display.screen != screen:
                    hold_s = links[key].driver.backdrop_s
                    display = Display(output, screen, self._sense, self._subjects, hold_s)
                display.output, screens[key] = output, display
        self.screens = screens
        self._links = {display: links[key] for key, display in screens.items()}
        if screens and self._thread.ident is None:
            self._thread.start()
        self._waker.wake()

    def refresh(self) -> None:
        """Draw what a change of the subjects has changed."""
        self._waker.wake()

    def resend(self) -> None:
        self._is_resending = True
        self._waker.wake()

    def stop(self) -> None:
        self._stopping = True
        self._waker.wake()
        if self._thread.is_alive():
            self._ended.wait(_STOP_S)

    def _run(self) -> None:
        feeds: dict[Display, _Feed] = {}
        woken = True
        while not self._stopping:
            if woken:
                feeds = self._follow(feeds)
            for display, feed in feeds.items():
                if (now := monotonic()) >= feed.due:
                    self._serve(display, feed, now)
            due = min((feed.due for feed in feeds.values()), default=monotonic() + _IDLE_S)
            woken = self._waker.sleep(due - monotonic())
        for display in feeds:
            display.close()
        self._ended.set()

    def _follow(self, feeds: dict[Display, _Feed]) -> dict[Display, _Feed]:
        links, is_resending, self._is_resending = self._links, self._is_resending, False
        for display in feeds.keys() - links.keys():
            display.close()
        feeds = {display: feeds.get(display) or _Feed(link) for display, link in links.items()}
        for display, feed in feeds.items():
            feed.link, feed.due = links[display], feed.ready_at
            feed.sent_at = -math.inf if is_resending else feed.sent_at
        return feeds

    def _serve(self, display: Display, feed: _Feed, now: float) -> None:
        counters, name = self.counters, display.output.device.name
        period_s = 1 / min(feed.link.fps, display.output.device.tuning.face_fps)
        # Counting from when it was due keeps the rate, though each wake comes a little late.
        feed.ready_at = (feed.due if now - feed.due < period_s / 2 else now) + period_s
        feed.due = now + KEEP_ALIVE_S
        try:
            if display.output.device.placement:  # The render thread sends a matrix its frames.
                picture, (due, fault) = None, display.draw_overlay(now)
            else:
                picture, due, fault = display.draw(now)
        except Exception as error:  # One display must not stop the others.
            if self._note_failure(f"{name}: {error!r}", now):
                _LOGGER.exception("Could not draw %s", name)
            return
        if fault and self._note_failure(f"{name}: {fault}", now):
            _LOGGER.warning("The face on %s is left out: %s", name, fault)
        if picture is None:
            feed.due = max(min(due, now + _IDLE_S), feed.ready_at)
            return
        if picture is not feed.picture:
            feed.picture, feed.sent_at = picture, -math.inf
            counters.attempts += 1
            counters.writes += 1
            counters.last_s = monotonic() - now
            counters.last_bytes = display.output.device.hardware.frame_size
            counters.total_s += counters.last_s
            counters.total_bytes += counters.last_bytes
            counters.longest_s = max(counters.longest_s, counters.last_s)
        if now >= feed.sent_at + KEEP_ALIVE_S:
            counters.write_failures += feed.link.show(picture, now) is Outcome.FAILED
            feed.sent_at = now
        feed.due = max(min(due, feed.sent_at + KEEP_ALIVE_S), feed.ready_at)

    def _note_failure(self, failure: str, now: float) -> bool:
        """Tell whether the failure is news."""
        counters = self.counters
        is_news = counters.last_failure != failure
        counters.attempts += 1
        counters.failures += 1
        counters.failed_at, counters.last_failure = now, failure
        return is_news
