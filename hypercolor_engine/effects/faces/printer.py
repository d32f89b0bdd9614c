"""The one process that draws every face, so that none can hold up or harm the engine."""

import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from time import monotonic
from typing import TYPE_CHECKING, NamedTuple

from ...model.devices import MAX_DISPLAY_EDGE
from ...waiting import Timer
from ..face import FaceError
from ..own import OwnEffectError
from ..python.process import Child, started
from ..python.wire import Failed, Printed, Ready
from .messages import Begin, Print

if TYPE_CHECKING:
    from PIL.Image import Image

# A gallery asks for one face after another.
LINGER_S = 10.0
_FONT_SUFFIXES = (".ttf", ".otf", ".ttc")
# Only as much of it as a picture fills takes up memory.
_TRAY_BYTES = 4 * MAX_DISPLAY_EDGE**2
_FIRST_BAN_S, _LONGEST_BAN_S = 2.0, 3600.0


class _Ban(NamedTuple):
    """A template that ended the process waits ever longer, since each try delays the others."""

    reason: str
    seconds: float
    until: float


class Printer:
    """Runs the process while some face is open. Any thread may call."""

    def __init__(self) -> None:
        self.font_folder: Path | None = None
        self._lock = threading.Lock()
        self._running = ExitStack()
        self._child: Child | None = None
        self._users = 0
        self._ending: Timer | None = None
        self._bans: dict[str, _Ban] = {}

    @contextmanager
    def kept(self) -> Iterator[None]:
        with self._lock:
            self._users += 1
            if self._ending:
                self._ending.cancel()
        try:
            yield
        finally:
            with self._lock:
                self._users -= 1
                if not self._users:
                    self._ending = Timer(LINGER_S, self.restart)
                    self._ending.start()

    def restart(self) -> None:
        """End the process. The next face starts another, which reads the fonts again."""
        with self._lock:
            self._end()

    def print(self, job: Print) -> "Image | None":
        """Return the picture, or None if it is unchanged, or raise FaceError."""
        from PIL.Image import frombytes

        with self._lock:
            ban = self._bans.get(job.template)
            if ban and monotonic() < ban.until:
                raise FaceError(ban.reason)
            try:
                answer: Printed | Failed = self._started().ask(job, Printed | Failed)  # type: ignore[arg-type]
            except OwnEffectError as error:
                self._end()
                seconds = min(ban.seconds * 10, _LONGEST_BAN_S) if ban else _FIRST_BAN_S
                self._bans[job.template] = _Ban(str(error), seconds, monotonic() + seconds)
                raise FaceError(str(error)) from None
            self._bans.pop(job.template, None)
            if isinstance(answer, Failed):
                raise FaceError(answer.reason)
            return frombytes("RGBa", job.size, self._tray) if answer.is_new else None

    def _started(self) -> Child:
        if self._child is None:
            files = sorted(self.font_folder.glob("[!.]*")) if self.font_folder else []
            fonts = [str(f) for f in files if f.suffix.lower() in _FONT_SUFFIXES and f.is_file()]
            self._child = self._running.enter_context(started(f"{__package__}.child"))
            with self._new_tray() as name:
                self._child.ask(Begin(fonts, name), Ready)
        return self._child

    @contextmanager
    def _new_tray(self) -> Iterator[str]:
        """Share memory with the child. It has a name only meanwhile, so a crash leaves nothing."""
        from multiprocessing.shared_memory import SharedMemory

        try:
            memory = SharedMemory(create=True, size=_TRAY_BYTES, track=False)
        except OSError as error:
            raise OwnEffectError(f"there is no shared memory for its pictures: {error}") from None
        self._running.callback(memory.close)
        assert memory.buf
        self._tray = memory.buf
        try:
            yield memory.name
        finally:
            memory.unlink()

    def _end(self) -> None:
        self._child = None
        self._running.close()


PRINTER = Printer()
