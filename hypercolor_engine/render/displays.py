"""The display thread, apart from the render thread so that a face never delays an LED frame."""

import logging
import threading
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from time import monotonic

from ..devices.link import Link
from ..devices.pacer import Outcome
from ..model.senses import Senses
from .compositor import Shaders
from .plan import Output, Plan
from .waker import Waker

_IDLE_S = 3600.0

_LOGGER = logging.getLogger(__name__)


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


class DisplayLoop:
    """Draws each display at its driver's rate while its picture can change."""

    def __init__(self, sense: Callable[[float], Senses]) -> None:
        self._sense = sense
        self._displays: list[tuple[Output, Link]] = []
        self._waker = Waker()
        self._stopping = False
        self._thread = threading.Thread(target=self._run, name="displays", daemon=True)
        self._shaders: dict[Link, Shaders] = {}
        self.counters = DisplayCounters()

    def show(self, plan: Plan, links: Mapping[str, Link]) -> None:
        outputs = plan.outputs.items()
        self._displays = [(out, links[key]) for key, out in outputs if out.device.hardware.screen]
        if self._displays and self._thread.ident is None:
            self._thread.start()
        self._waker.wake()

    def resend(self) -> None:
        self._waker.wake()

    def stop(self) -> None:
        self._stopping = True
        self._waker.wake()

    def _run(self) -> None:
        drawn_at: dict[Link, float] = {}
        stale: set[Link] = set()
        while not self._stopping:
            displays, now = self._displays, monotonic()
            drawn_at = {link: drawn_at.get(link, 0.0) for _, link in displays}
            self._shaders = {link: self._shaders.get(link) or Shaders() for _, link in displays}
            for output, link in displays:
                if link in stale and now >= drawn_at[link] + 1 / link.fps:
                    self._draw(output, link, now)
                    drawn_at[link] = now
                    if not _changes(output, now):
                        stale.discard(link)
            due = [drawn_at[link] + 1 / link.fps for link in stale & drawn_at.keys()]
            if self._waker.sleep(min(due, default=now + _IDLE_S) - monotonic()):
                stale = {link for _, link in self._displays}

    def _draw(self, output: Output, link: Link, now: float) -> None:
        from .screens import draw_screen

        counters, screen = self.counters, output.device.hardware.screen
        assert screen
        counters.attempts += 1
        started = monotonic()
        # Each frame hands on only the shaders that it used.
        shaders = self._shaders[link] = Shaders(self._shaders[link])
        try:
            frame = draw_screen(output, screen, now, self._sense(now), shaders).tobytes()
        except Exception as error:  # A user's face must not stop the other displays.
            if counters.last_failure != repr(error):
                _LOGGER.exception("Could not draw %s", output.device.name)
            counters.failures += 1
            counters.failed_at, counters.last_failure = now, repr(error)
            return
        counters.last_s, counters.last_bytes = monotonic() - started, len(frame)
        counters.total_s += counters.last_s
        counters.total_bytes += len(frame)
        counters.longest_s = max(counters.longest_s, counters.last_s)
        counters.writes += 1
        counters.write_failures += link.send(memoryview(frame), now) is Outcome.FAILED


def _changes(output: Output, now: float) -> bool:
    return output.runs[0][2].showing.at(now).moves or bool(output.face and output.level)
