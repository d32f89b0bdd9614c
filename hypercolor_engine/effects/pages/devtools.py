"""The DevTools protocol over two pipes. Every call waits, so none is for the render thread."""

import itertools
import queue
import threading
from collections.abc import Callable
from contextlib import suppress
from io import BufferedReader
from typing import IO, Any

import msgspec

from ...model.errors import Json
from ...waiting import Queue

_READ_BYTES = 2**20

type Listener = Callable[[str, Json], None]


class BrowserLostError(Exception):
    """The browser has ended or is stuck, which is no page's own fault."""


class RefusedError(Exception):
    """The browser answered a call with an error, or the tab that was asked is gone."""


class _Message(msgspec.Struct, rename="camel"):
    id: int = 0
    session_id: str = ""
    method: str = ""
    params: Json = {}
    result: Json = {}
    error: Json | None = None


class DevTools:
    """One connection. `listeners` get each session's events, and must not wait for a call."""

    def __init__(self, questions: IO[bytes], answers: BufferedReader) -> None:
        self.listeners: dict[str, Listener] = {}
        self.is_open = True
        self._questions, self._answers = questions, answers
        self._numbers = itertools.count(1)
        self._writing = threading.Lock()
        self._waiting: dict[int, tuple[str, Queue[Json | Exception]]] = {}
        threading.Thread(target=self._read, name="devtools", daemon=True).start()

    def call(self, session: str, method: str, limit_s: float, /, **params: Any) -> Json:
        """Return the answer, or raise TimeoutError. The browser's own session is ""."""
        number, answer = next(self._numbers), Queue[Json | Exception]()
        self._waiting[number] = session, answer
        try:
            self._write(number, session, method, params)
            if not self.is_open:
                raise BrowserLostError("Chromium has ended")
            outcome = answer.get(timeout=limit_s)
        except queue.Empty:
            raise TimeoutError from None
        finally:
            del self._waiting[number]
        if isinstance(outcome, Exception):
            raise outcome
        return outcome

    def tell(self, session: str, method: str, /, **params: Any) -> None:
        """Make a call whose answer does not matter."""
        self._write(next(self._numbers), session, method, params)

    def abandon(self, session: str | None, error: Exception) -> None:
        """Fail the calls that a session, or any session, will now never answer."""
        for asked, answer in list(self._waiting.values()):
            if session in (None, asked):
                answer.put(error)

    def _write(self, number: int, session: str, method: str, params: Json) -> None:
        message = {"id": number, "method": method, "params": params}
        encoded = msgspec.json.encode(message | {"sessionId": session} if session else message)
        # The reader notices a browser that has gone.
        with self._writing, suppress(OSError, ValueError):
            self._questions.write(encoded + b"\0")
            self._questions.flush()

    def _read(self) -> None:
        unfinished: list[bytes] = []
        try:
            while chunk := self._answers.read1(_READ_BYTES):
                *ends, rest = chunk.split(b"\0")
                for end in ends:
                    # A page can put half a surrogate pair in its text, which is not JSON to us.
                    with suppress(msgspec.DecodeError, UnicodeDecodeError):
                        self._take(msgspec.json.decode(b"".join([*unfinished, end]), type=_Message))
                    unfinished = []
                unfinished.append(rest)
        finally:
            self.is_open = False
            self.abandon(None, BrowserLostError("Chromium has ended"))
            self._answers.close()
            with self._writing, suppress(OSError):
                self._questions.close()

    def _take(self, message: _Message) -> None:
        if message.method:
            if listener := self.listeners.get(message.session_id):
                listener(message.method, message.params)
        elif waiting := self._waiting.get(message.id):
            error = message.error
            waiting[1].put(RefusedError(error.get("message")) if error else message.result)
