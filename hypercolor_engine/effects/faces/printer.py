"""The one process that draws every face, so that none can hold up or harm the engine."""

import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from time import monotonic
from typing import NamedTuple

from ...waiting import Timer
from ..face import FaceError
from ..own import OwnEffectError
from ..python.process import Child, started
from ..python.wire import Drawn, Failed, Ready
from .messages import Begin, Print

# A gallery asks for one face after another.
LINGER_S = 10.0
_FONT_SUFFIXES = (".ttf", ".otf", ".ttc")
# Room for a whole picture, which otherwise crosses in fifteen turns.
_PIPE_BYTES = 1024 * 1024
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

    def print(self, job: Print) -> memoryview:
        """Return the answer's pixels, or raise FaceError."""
        with self._lock:
            ban = self._bans.get(job.template)
            if ban and monotonic() < ban.until:
                raise FaceError(ban.reason)
            try:
                answer: Drawn | Failed = self._started().ask(job, Drawn | Failed)  # type: ignore[arg-type]
            except OwnEffectError as error:
                self._end()
                seconds = min(ban.seconds * 10, _LONGEST_BAN_S) if ban else _FIRST_BAN_S
                self._bans[job.template] = _Ban(str(error), seconds, monotonic() + seconds)
                raise FaceError(str(error)) from None
            self._bans.pop(job.template, None)
        if isinstance(answer, Failed):
            raise FaceError(answer.reason)
        return answer.colors

    def _started(self) -> Child:
        if self._child is None:
            files = sorted(self.font_folder.glob("[!.]*")) if self.font_folder else []
            fonts = [str(f) for f in files if f.suffix.lower() in _FONT_SUFFIXES and f.is_file()]
            module = f"{__package__}.child"
            self._child = self._running.enter_context(started(module, pipe_bytes=_PIPE_BYTES))
            self._child.ask(Begin(fonts), Ready)
        return self._child

    def _end(self) -> None:
        self._child = None
        self._running.close()


PRINTER = Printer()
