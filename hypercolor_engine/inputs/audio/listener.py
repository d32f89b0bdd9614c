"""Keeps the chosen audio source open while, and only while, something uses it."""

import asyncio
import logging
import math
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Literal

from ...model.senses import Senses
from ...model.sound import SILENCE, Sound
from ...model.state import AudioChoice
from ...store.folder import DataFolder
from .session import STALE_S, Session
from .sizes import BATCH_BLOCKS, BLOCK_S
from .sources.group import Member
from .sources.sendspin import SendspinMember
from .sources.snapcast import SnapcastMember

ASKED_HOLD_S = 10.0
OPEN_WAIT_S = 1.0
NEEDS_DISCOVERY = "with discovery off, Music Assistant cannot find this player; give its host"
_MEMBERS: dict[str, type[Member]] = {"sendspin": SendspinMember, "snapcast": SnapcastMember}
_LOG_EVERY_S = 60.0
_GOODBYE_S = 2.0
# A frame is aimed this long after a sound is expected, to allow for jitter.
_FRAME_LAG_S = 0.0015
_STEP_GAIN = 0.05
_FLOWING_S = (BATCH_BLOCKS + 1) * BLOCK_S

_LOGGER = logging.getLogger(__name__)


class Listener:
    """The engine's one audio input. Any thread may use `sound`, `foresee` and `frame_shift_s`."""

    def __init__(self, folder: DataFolder, changed: Callable[[], None], *, discovers: bool) -> None:
        self._folder, self._changed, self._discovers = folder, changed, discovers
        self._choice: AudioChoice | None = None
        self._delay_s = 0.0
        self._member: Member | None = None
        self._membership: asyncio.Task[None] | None = None
        self._session: Session | None = None
        self._last_session: Session | None = None
        self._asked: asyncio.TimerHandle | None = None
        self._settled = asyncio.Event()
        self._had_problem, self._logged_at = False, -math.inf
        self._was_missed = self.effects_listen = False
        self.choices = 0
        self.sessions = 0

    @property
    def sound(self) -> Sound:
        session = self._last_session
        return (session and session.sound(self._delay_s)) or SILENCE

    @property
    def sample_age_s(self) -> float | None:
        session = self._session
        return time.monotonic() - session.heard_at if session and session.heard_at else None

    @property
    def is_fresh(self) -> bool:
        return (age := self.sample_age_s) is not None and age < STALE_S

    @property
    def consumers(self) -> int:
        return self.effects_listen + (self._asked is not None)

    @property
    def problem(self) -> str | None:
        reason = next((p.problem for p in (self._member, self._session) if p and p.problem), None)
        return reason and f"no signal: {reason}"

    @property
    def is_missed(self) -> bool:
        """Whether there is a problem that does not come and go with those who merely ask."""
        return bool(self.problem if self.effects_listen else self._member and self._member.problem)

    @property
    def state(self) -> Literal["stopped", "starting", "live", "degraded", "failed"]:
        if self.problem:
            return "failed"
        if self._session is None:
            return "stopped"
        if not self._session.is_settled:
            return "starting"
        return "live" if self.is_fresh else "degraded"

    def foresee(self, at: float) -> Senses | None:
        """Return the sound for a coming frame, if it has been heard already."""
        session = self._last_session
        sound = session.coming(at, self._delay_s) if session else None
        return Senses(sound) if sound else None

    def frame_shift_s(self, now: float) -> float:
        """Return how far to move the frame clock, so that frames come just after new sound."""
        session = self._session
        if not session or not session.heard_at or now - session.heard_at > _FLOWING_S:
            return 0.0
        return -_STEP_GAIN * math.remainder(now - session.heard_at - _FRAME_LAG_S, BLOCK_S)

    def follow(self, choice: AudioChoice | None, delay_s: float, *, effects_listen: bool) -> None:
        """Take note of the user's choice, and of whether a showing effect needs sound."""
        self._delay_s, self.effects_listen = delay_s, effects_listen
        if choice != self._choice:
            self._choice, self._last_session = choice, None
            self._had_problem, self._logged_at = False, -math.inf
            self.choices += 1
            self._join(choice)
        self._open_or_close()

    async def listen(self) -> Sound:
        """Return the present sound, opening the source for a while if it is closed."""
        if self._asked:
            self._asked.cancel()
        self._asked = asyncio.get_running_loop().call_later(ASKED_HOLD_S, self._forget_asker)
        self._open_or_close()
        with suppress(TimeoutError):
            async with asyncio.timeout(OPEN_WAIT_S):
                while self.state == "starting":
                    self._settled.clear()
                    await self._settled.wait()
        session = self._session
        # Until the delay has passed, the newest sound is truer than silence.
        return (session and (session.sound(self._delay_s) or session.sound(0))) or SILENCE

    async def close(self) -> None:
        self.follow(None, 0, effects_listen=False)
        if self._membership:
            await asyncio.wait([self._membership], timeout=_GOODBYE_S)

    def _forget_asker(self) -> None:
        self._asked = None
        self._open_or_close()

    def _join(self, choice: AudioChoice | None) -> None:
        if leaving := self._membership:
            leaving.cancel()
        self._member = None
        if choice and (kind := _MEMBERS.get(choice.kind)):
            self._member = member = kind(choice, self._folder, self._take_note)
            if choice.source or self._discovers:
                self._membership = asyncio.create_task(_take_over(leaving, member))
            else:
                member.left(NEEDS_DISCOVERY)

    def _open_or_close(self) -> None:
        wanted = self._choice if self.consumers else None
        if self._session and self._session.choice != wanted:
            self._session.stop()
            self._session = None
        if wanted and self._session is None:
            changed = partial(asyncio.get_running_loop().call_soon_threadsafe, self._take_note)
            if self._last_session:
                self._last_session.is_replaced = True
            self._session = self._last_session = Session(wanted, self._member, changed)
            self.sessions += 1
        self._was_missed = self.is_missed

    def _take_note(self) -> None:
        """Log an outage once, and a source that keeps coming and going once a minute."""
        problem, now = self.problem, time.monotonic()
        if problem and not self._had_problem and now - self._logged_at > _LOG_EVERY_S:
            _LOGGER.warning("Audio has %s", problem)
            self._logged_at = now
        self._had_problem = bool(problem)
        self._settled.set()
        if self._was_missed != self.is_missed:
            self._was_missed = self.is_missed
            self._changed()


async def _take_over(leaving: asyncio.Task[None] | None, member: Member) -> None:
    if leaving:
        await asyncio.wait([leaving], timeout=_GOODBYE_S)
    await member.stay()
