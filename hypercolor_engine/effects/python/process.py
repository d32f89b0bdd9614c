"""The engine's end of one child process. Every call waits, so none is for the render thread."""

import os
import pickle
import re
import signal
import subprocess
import sys
import tempfile
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from time import monotonic
from typing import IO

import msgspec

from ...tether import Tethered, bare_environment
from ...waiting import Flag
from ..own import OwnEffectError
from . import wire
from .messages import Answer, Declaration, Load
from .wire import Failed, Ready

ANSWER_LIMIT_S = 5.0
_START_LIMIT_S = 60.0
_CHECK_EVERY_S = 0.25
_LAST_WORDS_BYTES = 65536
_ANSWERS: msgspec.msgpack.Decoder[Answer] = msgspec.msgpack.Decoder(Answer)


class Child:
    """A process that has loaded a user's file."""

    def __init__(self, process: Tethered, last_words: IO[bytes], filename: str) -> None:
        self._process, self._last_words, self._filename = process, last_words, filename
        self._deadline: float | None = None
        self._has_hung = False
        self._ended = Flag()
        self._watchdog = threading.Thread(target=self._watch, name="effect watchdog", daemon=True)
        self._watchdog.start()

    def ask[T](self, question: object, expected: type[T]) -> T:
        """Return the child's answer, or raise OwnEffectError with what went wrong."""
        process = self._process
        assert process.stdin
        assert process.stdout
        self._deadline = monotonic() + (ANSWER_LIMIT_S if question else _START_LIMIT_S)
        try:
            if question:
                wire.send(process.stdin, pickle.dumps(question))
            answer = _ANSWERS.decode(wire.receive(process.stdout))
        except (OSError, EOFError, msgspec.DecodeError):
            raise OwnEffectError(self._cause_of_death()) from None
        finally:
            self._deadline = None
        if not isinstance(answer, expected):
            raise OwnEffectError(
                answer.reason if isinstance(answer, Failed) else "it talks nonsense"
            )
        return answer

    def end(self) -> None:
        """Kill the process and any that it started."""
        if not self._ended.is_set():
            self._ended.set()
            self._watchdog.join()
            self._process.end()
            assert self._process.stdin
            # Closing tries again to write what a dead child did not read.
            with suppress(OSError):
                self._process.stdin.close()

    def _watch(self) -> None:
        while not self._ended.wait(_CHECK_EVERY_S):
            if (deadline := self._deadline) and monotonic() > deadline:
                self._has_hung = True
                # An abort makes it write where it is.
                with suppress(OSError):
                    os.kill(self._process.pid, signal.SIGABRT)
                if not self._ended.wait(2):
                    self._process.end()
                return

    def _cause_of_death(self) -> str:
        self.end()
        self._last_words.seek(0)
        words = self._last_words.read(_LAST_WORDS_BYTES).decode(errors="replace")
        # The dump writes a name that is not ASCII with escapes.
        name = re.escape(self._filename.encode("ascii", "backslashreplace").decode())
        line = re.search(rf'File "{name}", line (\d+)', words)
        code = self._process.returncode
        if self._has_hung:
            cause = f"it hung for more than {ANSWER_LIMIT_S:g} s"
        elif code < 0:
            cause = f"its process ended: {signal.strsignal(-code)}"
        else:
            cause = " ".join([f"it exited with code {code}", *words.splitlines()[-1:]])
        return f"line {line[1]}: {cause}" if line else cause


@contextmanager
def running(load: Load) -> Iterator[tuple[Child, Declaration]]:
    """Run a file in a new child."""
    with started(f"{__package__}.child", load.filename) as child:
        yield child, child.ask(load, Declaration)


@contextmanager
def started(module: str, filename: str = "") -> Iterator[Child]:
    """Run a module as a child."""
    variables = bare_environment()
    variables |= {"PYTHONPATH": os.pathsep.join(sys.path), "OPENBLAS_NUM_THREADS": "1"}
    try:
        with (
            tempfile.TemporaryFile() as last_words,
            Tethered(
                [sys.executable, "-P", "-m", module, str(os.getpid())],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=last_words,
                env=variables,
            ) as process,
        ):
            child = Child(process, last_words, filename)
            try:
                child.ask(None, Ready)
                yield child
            finally:
                child.end()
    except OSError as error:
        raise OwnEffectError(f"its process could not be started: {error}") from None
