"""A thread that keeps the latest picture of one source, for as long as that is showing."""

import logging
import threading
from collections.abc import Callable
from typing import NamedTuple

from ...effects.raster import Pixels, Raster
from ...model.media import Playback, Viewport
from ...store.assets import MediaError
from ...waiting import Flag

_FIRST_RETRY_S, _LONGEST_RETRY_S = 0.5, 15.0

_LOGGER = logging.getLogger(__name__)


class Need(NamedTuple):
    """The pixels on a picture's longer side, and whether a smaller one is to be enlarged."""

    longest: int
    enlarges: bool = False


def cropped(pixels: Pixels, viewport: Viewport) -> Pixels:
    """Return the part of a picture that a viewport names, which is at least a pixel."""

    def span(start: float, length: float, size: int) -> slice:
        first = min(round(start * size), size - 1)
        return slice(first, max(round((start + length) * size), first + 1))

    rows = span(viewport.y, viewport.height, pixels.shape[0])
    return pixels[rows, span(viewport.x, viewport.width, pixels.shape[1])]


class Feed:
    """A subclass's `play` calls `show` with each picture until `stopping` is set.

    If it raises MediaError, the picture is gone, and it is tried again after a growing pause.
    """

    backend = "pillow"
    is_file = False

    def __init__(self, title: str, need: Need) -> None:
        self.title, self.need = title, need
        self.raster: Raster | None = None
        self.problem: str | None = None
        self.shown = 0
        self.stopping, self.ended = Flag(), Flag()
        # Whoever starts it sets these. `clock` gives the layer's time, and its highest rate.
        self.clock: Callable[[], tuple[float, float]] = lambda: (0, 0)
        self.playback = Playback()
        self.on_picture: Callable[[], None] | None = None
        self.on_health: Callable[[], None] | None = None
        self.lights_leds = True
        self.thread = threading.Thread(target=self._run, name="media", daemon=True)

    def play(self) -> None:
        raise NotImplementedError

    def show(self, pixels: Pixels) -> None:
        raster, had_failed = Raster(pixels), self.problem is not None
        self.raster, self.problem = raster.summed() if self.lights_leds else raster, None
        self.shown += 1
        if tell := self.on_health if had_failed else self.on_picture:
            tell()

    def fail(self, problem: str) -> None:
        if self.problem is None:
            _LOGGER.warning("%s cannot be shown: %s", self.title, problem)
        if problem != self.problem:
            self.raster, self.problem = None, problem
            if self.on_health:
                self.on_health()

    def _run(self) -> None:
        self._persist()
        self.ended.set()

    def _persist(self) -> None:
        pause_s = 0.0
        while not self.stopping.wait(pause_s):
            shown = self.shown
            try:
                self.play()
                return
            except MediaError as error:
                self.fail(str(error))
            except OSError as error:
                self.fail(error.strerror or "it cannot be read")
            except Exception:
                _LOGGER.exception("%s failed", self.title)
                self.fail("it failed; the engine's log has the cause")
                return
            pause_s = 0 if self.shown > shown else pause_s * 2
            pause_s = min(max(pause_s, _FIRST_RETRY_S), _LONGEST_RETRY_S)
