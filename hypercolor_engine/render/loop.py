"""The render thread. It draws what moves at the present tier, and only repeats what is still."""

import threading
from collections import deque
from collections.abc import Callable, Mapping, Sequence
from time import monotonic
from typing import NamedTuple

import numpy as np

from ..devices.pacer import Outcome
from ..model.senses import NOTHING, Senses
from ..waiting import Waker
from .pipeline import Sense
from .plan import Plan
from .reel import Foresee
from .stage import Crew, Send, Stage
from .tiers import Governor

# Receivers give up after about 2.5 s, so a few of these may be lost.
KEEP_ALIVE_S = 0.5
WINDOW_FRAMES = 120
# How long a command may have to wait while frames are drawn ahead.
_AHEAD_S = 0.002


class FrameRecord(NamedTuple):
    """When a frame began, was drawn and was sent, and how the sending went."""

    started: float
    drawn: float
    sent: float
    batches_drawn: int
    devices: int
    errors: int


def _keep_freed_memory() -> None:
    """Spare a large frame's temporary arrays from being paged in afresh, which doubles its cost.

    Once glibc has freed a block of this size, it keeps up to twice as much for reuse.
    """
    np.empty(8 * 1024 * 1024, np.uint8)


def _sense_nothing(_now: float) -> Senses:
    return NOTHING


class RenderLoop:
    """Owns the thread. Other threads only hand it plans and read its counters."""

    def __init__(
        self,
        sense: Sense,
        foresee: Foresee = lambda _: None,
        shift_s: Callable[[float], float] = lambda _: 0.0,
    ) -> None:
        self._sense, self._foresee = sense, foresee
        # Keeps the frames in step with arriving sound.
        self._shift_s = shift_s
        self._given: tuple[Plan, Mapping[str, Send]] = (Plan(), {})
        self._waker = Waker()
        self._stopping = False
        self._thread = threading.Thread(target=self._run, name="render", daemon=True)
        self._records: deque[tuple[float, float, float, int, int, int]] = deque(
            maxlen=WINDOW_FRAMES
        )
        self.governor = Governor()
        self.stage = Stage(*self._given, 0, None)
        # The newest stage whose buffers hold a picture, for other threads to read.
        self.drawn = self.stage
        # Still frames that a slow device was not ready for.
        self._held: list[tuple[Send, memoryview]] = []
        self.frame_count = 0

    @property
    def is_running(self) -> bool:
        return self._thread.is_alive()

    @property
    def recent_frames(self) -> list[FrameRecord]:
        return [FrameRecord(*record) for record in self._records.copy()]

    @property
    def delivered_fps(self) -> float:
        """The rate of finished frames lately, keep-alives included."""
        frames = self._records.copy()
        if not frames:
            return 0.0
        # The last frame stands for the time until the next one is due.
        period = self.governor.period_s if self.stage.moving.frames else KEEP_ALIVE_S
        return len(frames) / (max(monotonic(), frames[-1][0] + period) - frames[0][0])

    def start(self) -> None:
        self._thread.start()

    def show(self, plan: Plan, senders: Mapping[str, Send]) -> None:
        """Draw and send this plan at once."""
        self._given = (plan, senders)
        self._waker.wake()

    def resend(self) -> None:
        """Send every device its frame at once."""
        self._waker.wake()

    def stop(self) -> None:
        self._stopping = True
        self._waker.wake()
        self._thread.join()

    def _run(self) -> None:
        _keep_freed_memory()
        governor, given, woken = self.governor, None, True
        frame_due = keep_alive_due = 0.0
        while not self._stopping:
            now, stage = monotonic(), self.stage
            if is_new := given is not self._given or now >= stage.fade_ends:
                given, was_moving, woken = self._given, bool(stage.moving.frames), True
                stage = self.stage = Stage(*given, now, stage)
                # The rate of one kind of frame says nothing about the other.
                while was_moving != bool(stage.moving.frames) and len(self._records) > 1:
                    self._records.popleft()
            both = (stage.still, stage.moving)
            to_send = to_draw = both if is_new or stage.still.is_softened else both[1:]
            if woken or now >= keep_alive_due:
                to_send, keep_alive_due = both, now + KEEP_ALIVE_S

            sent = self._frame(now, stage, to_draw, to_send)
            if is_new:
                stage.shaders.forget_earlier()
                self.drawn = stage
            period_s = governor.period_s + (self._shift_s(now) if stage.needs_senses else 0)
            frame_due = max((now if woken else frame_due) + period_s, sent)
            if stage.reels:
                deadline = min(sent + _AHEAD_S, frame_due - governor.period_s / 2)
                for reel in stage.reels:
                    reel.draw_ahead(frame_due, governor.period_s, deadline, self._foresee)
                sent = monotonic()
            governor.record(sent - now, now)
            is_busy = stage.moving.frames or self._held or stage.still.is_softened
            woken = self._waker.sleep((frame_due if is_busy else keep_alive_due) - sent)

    def _frame(
        self, now: float, stage: Stage, to_draw: Sequence[Crew], to_send: Sequence[Crew]
    ) -> float:
        sense = self._sense if stage.needs_senses else _sense_nothing
        batches = devices = errors = 0
        for crew in to_draw:
            crew.draw(now, sense)
            batches += len(crew.players)
        drawn = monotonic()
        if self._held:
            held = [] if stage.still in to_send else self._held
            self._held = [each for each in held if each[0](each[1], now) is Outcome.HELD]
        for crew in to_send:
            devices += len(crew.frames)
            for send, frame in crew.frames:
                if outcome := send(frame, now):
                    errors += outcome is Outcome.FAILED
                    if outcome is Outcome.HELD and crew is stage.still:
                        self._held.append((send, frame))
        sent = monotonic()
        self._records.append((now, drawn, sent, batches, devices, errors))
        self.frame_count += 1
        return sent
