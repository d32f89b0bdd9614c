"""One spell of listening: a source, reopened whenever it dies, and the sounds that it made."""

import threading
import time
from bisect import bisect
from collections import deque
from collections.abc import Callable
from contextlib import closing
from operator import itemgetter

import numpy as np

from ...model.sound import SILENCE, Sound
from ...model.state import LONGEST_AUDIO_DELAY_S, AudioChoice
from ...waiting import Flag
from .analysis import Analyzer
from .sizes import BLOCK_S, BLOCK_SIZE, FFT_SIZE
from .sources import KINDS, open_source
from .sources.blocks import POLL_S, AudioError
from .sources.group import Member

STALE_S = 0.5
_FIRST_RETRY_S = 0.1
_BLOCKS_TO_FILL_THE_WINDOW = FFT_SIZE // BLOCK_SIZE + 1
_LONGEST_EASING_S = 10.0
# A batch's second block is kept back for this long, so that each block gets a frame.
_NEXT_FRAME_S = 0.75 * BLOCK_S
_DUE = itemgetter(0)


def _delayed(at: float, delay_s: float) -> float:
    """Go back to between two blocks, so that jitter neither skips nor repeats one."""
    return at - (round(delay_s / BLOCK_S) - 0.25) * BLOCK_S if delay_s else at


class Session:
    """Runs on its own thread, so that a stuck source blocks nothing."""

    def __init__(self, choice: AudioChoice, member: Member | None, changed: Callable[[], object]):
        self.choice = choice
        self.heard_at: float | None = None
        self.problem: str | None = None
        self.is_settled = False
        # Set once another session is read in its place.
        self.is_replaced = False
        self._member, self._changed = member, changed
        self._stopping = Flag()
        self._sounds: deque[tuple[float, Sound]] = deque(
            maxlen=round((LONGEST_AUDIO_DELAY_S + 1) / BLOCK_S)
        )
        threading.Thread(target=self._run, name="audio", daemon=True).start()

    def stop(self) -> None:
        self._stopping.set()

    def sound(self, delay_s: float) -> Sound | None:
        """Return the sound of so long ago, or None if that was before the first."""
        return self._at(_delayed(time.monotonic(), delay_s))

    def coming(self, at: float, delay_s: float) -> Sound | None:
        """Return what `sound` will give at a later time, or None if that is yet to be heard."""
        sounds, then = self._sounds, _delayed(at, delay_s)
        return self._at(then) if sounds and then - sounds[-1][0] < BLOCK_S else None

    def _at(self, then: float) -> Sound | None:
        sounds = self._sounds
        count = len(sounds)
        is_recent = count > 1 and sounds[-2][0] <= then
        if not (count := bisect(sounds, then, count - 1 if is_recent else 0, key=_DUE)):
            return None
        due, sound = sounds[count - 1]
        return sound if then - due < 2 * STALE_S else SILENCE

    def _run(self) -> None:
        self._analyzer, wait_s = Analyzer(), _FIRST_RETRY_S
        while not self._stopping.is_set():
            opened_at = time.monotonic()
            try:
                self._listen()
            except (AudioError, OSError) as error:
                self._settle(str(error))
                has_played = (self.heard_at or 0) > opened_at + STALE_S
                longest_s = KINDS[self.choice.kind].retry_s
                wait_s = _FIRST_RETRY_S if has_played else min(wait_s * 2, longest_s)
                self._rest(wait_s)
        # An effect that is fading out still reads this.
        while not self.is_replaced and self._ease():
            time.sleep(POLL_S)

    def _listen(self) -> None:
        count, due = 0, 0.0
        with closing(open_source(self.choice, self._member, self._settle)) as blocks:
            for block in blocks:
                if self._stopping.is_set():
                    return
                if block is None:
                    self._ease()
                    continue
                sound = self._analyzer.feed(block)
                self.heard_at = now = time.monotonic()
                due = max(now, min(due, now) + _NEXT_FRAME_S)
                self._sounds.append((due, sound))
                if (count := count + 1) == _BLOCKS_TO_FILL_THE_WINDOW:
                    self._settle(None)

    def _settle(self, problem: str | None) -> None:
        self.problem, self.is_settled = problem, True
        if not self._stopping.is_set():
            self._changed()

    def _rest(self, seconds: float) -> None:
        end = time.monotonic() + seconds
        while (left_s := end - time.monotonic()) > 0:
            if self._stopping.wait(min(left_s, POLL_S) if self._ease() else left_s):
                return

    def _ease(self) -> bool:
        """Make up for a missing signal with silence, until effects are calm. Say if they aren't."""
        if self.heard_at is None:
            return False
        now, (at, sound) = time.monotonic(), self._sounds[-1]
        if not sound.presence or now - self.heard_at > _LONGEST_EASING_S:
            return False
        if now - self.heard_at > STALE_S / 2:
            for _ in range(round(min(now - at, 2 * POLL_S) / BLOCK_S)):
                self._sounds.append((now, self._analyzer.feed(np.zeros(BLOCK_SIZE, np.float32))))
        return True
