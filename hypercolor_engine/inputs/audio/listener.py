"""Keeps the chosen audio source open while, and only while, something uses it."""

import asyncio
import logging
import threading
import time
from contextlib import closing
from typing import Literal

from ...model.sound import SILENCE, Sound
from ...model.state import AudioChoice
from .analysis import Analyzer
from .sources import AudioError, open_source

ASKED_HOLD_S = 10.0
OPEN_WAIT_S = 1.0
_RETRY_S = 2.0
_STALE_S = 0.5
_BLOCKS_TO_FILL_THE_WINDOW = 3

_LOGGER = logging.getLogger(__name__)


class _Session:
    """One spell of listening, on its own thread so that a stuck source blocks nothing."""

    def __init__(self, choice: AudioChoice) -> None:
        self.choice = choice
        self.sound = SILENCE
        self.heard_at: float | None = None
        self.problem: str | None = None
        self.settled = threading.Event()
        self.stopping = threading.Event()
        threading.Thread(target=self._run, name="audio", daemon=True).start()

    def _run(self) -> None:
        while not self.stopping.is_set():
            try:
                self._listen()
            except (AudioError, OSError) as error:
                if self.problem is None:
                    _LOGGER.warning("No audio: %s", error)
                self.problem, self.sound = str(error), SILENCE
                self.settled.set()
                self.stopping.wait(_RETRY_S)

    def _listen(self) -> None:
        analyzer = Analyzer()
        with closing(open_source(self.choice)) as blocks:
            for count, block in enumerate(blocks, 1):
                if self.stopping.is_set():
                    return
                self.sound, self.heard_at = analyzer.feed(block), time.monotonic()
                if count == _BLOCKS_TO_FILL_THE_WINDOW:
                    self.problem = None
                    self.settled.set()


class Listener:
    """The engine's one audio input. `sound` may be read from any thread."""

    def __init__(self) -> None:
        self._choice: AudioChoice | None = None
        self._session: _Session | None = None
        self._effects_listen = False
        self._asked: asyncio.TimerHandle | None = None
        self.choices = 0
        self.sessions = 0

    @property
    def sound(self) -> Sound:
        session = self._session
        return session.sound if session and self.is_fresh else SILENCE

    @property
    def sample_age_s(self) -> float | None:
        session = self._session
        return time.monotonic() - session.heard_at if session and session.heard_at else None

    @property
    def is_fresh(self) -> bool:
        return (age := self.sample_age_s) is not None and age < _STALE_S

    @property
    def consumers(self) -> int:
        return self._effects_listen + (self._asked is not None)

    @property
    def problem(self) -> str | None:
        return self._session.problem if self._session else None

    @property
    def state(self) -> Literal["stopped", "starting", "live", "degraded", "failed"]:
        if self._session is None:
            return "stopped"
        if self.problem:
            return "failed"
        if self.sample_age_s is None:
            return "starting"
        return "live" if self.is_fresh else "degraded"

    def follow(self, choice: AudioChoice | None, *, effects_listen: bool) -> None:
        """Take note of the user's choice, and of whether a showing effect needs sound."""
        self.choices += choice != self._choice
        self._choice, self._effects_listen = choice, effects_listen
        self._open_or_close()

    async def listen(self) -> Sound:
        """Return the present sound, opening the source for a while if it is closed."""
        if self._asked:
            self._asked.cancel()
        self._asked = asyncio.get_running_loop().call_later(ASKED_HOLD_S, self._forget_asker)
        self._open_or_close()
        if self._session and not self._session.settled.is_set():
            await asyncio.to_thread(self._session.settled.wait, OPEN_WAIT_S)
        return self.sound

    def close(self) -> None:
        self.follow(None, effects_listen=False)

    def _forget_asker(self) -> None:
        self._asked = None
        self._open_or_close()

    def _open_or_close(self) -> None:
        wanted = self._choice if self.consumers else None
        if self._session and self._session.choice != wanted:
            self._session.stopping.set()
            self._session = None
        if wanted and self._session is None:
            self._session = _Session(wanted)
            self.sessions += 1
