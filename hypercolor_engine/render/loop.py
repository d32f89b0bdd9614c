"""The render thread. It draws what moves at the present tier, and only repeats what is still."""

import logging
import math
import threading
from collections import deque
from collections.abc import Callable, Mapping
from time import monotonic
from typing import NamedTuple

from ..devices.pacer import Outcome
from ..model.sound import SILENCE, Sound
from .batches import Batch, Send, make_batches
from .plan import Plan
from .tiers import Governor
from .waker import Waker

# Receivers give up after about 2.5 s, so a few of these may be lost.
KEEP_ALIVE_S = 0.5
WINDOW_FRAMES = 120

_LOGGER = logging.getLogger(__name__)


class FrameRecord(NamedTuple):
    """When a frame began, was drawn and was sent, and how the sending went."""

    started: float
    drawn: float
    sent: float
    batches_drawn: int
    devices: int
    errors: int


class RenderLoop:
    """Owns the thread. Other threads only hand it plans and read its counters."""

    def __init__(self, hear: Callable[[], Sound]) -> None:
        self._hear = hear
        self._given: tuple[Plan, Mapping[str, Send]] = (Plan({}, {}), {})
        self._waker = Waker()
        self._stopping = False
        self._thread = threading.Thread(target=self._run, name="render", daemon=True)
        self._records: deque[tuple[float, float, float, int, int, int]] = deque(
            maxlen=WINDOW_FRAMES
        )
        self.governor = Governor()
        self.batches: list[Batch] = []
        # Still frames that a slow device was not ready for.
        self._held: list[tuple[Send, memoryview]] = []
        self.frame_count = 0
        self.faults: dict[str, str] = {}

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
        period = self.governor.period_s if any(b.moves for b in self.batches) else KEEP_ALIVE_S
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
        governor, given, woken = self.governor, None, True
        moving: list[Batch] = []
        frame_due = keep_alive_due = fade_ends = 0.0
        listens = False
        while not self._stopping:
            now = monotonic()
            to_draw = moving
            if given is not self._given or now >= fade_ends:
                given, was_moving = self._given, bool(moving)
                to_draw = self.batches = make_batches(*given, now)
                moving = [batch for batch in to_draw if batch.moves]
                fade_ends = min((b.fade.end for b in moving if b.fade), default=math.inf)
                listens, woken = given[0].needs_sound, True
                # The rate of one kind of frame says nothing about the other.
                while was_moving != bool(moving) and len(self._records) > 1:
                    self._records.popleft()
            to_send = moving
            if woken or now >= keep_alive_due:
                to_send, keep_alive_due, self._held = self.batches, now + KEEP_ALIVE_S, []

            sent = self._frame(now, to_draw, to_send, self._hear() if listens else SILENCE)
            governor.record(sent - now, now)
            frame_due = max((now if woken else frame_due) + governor.period_s, sent)
            is_busy = moving or self._held
            woken = self._waker.sleep((frame_due if is_busy else keep_alive_due) - sent)

    def _frame(self, now: float, to_draw: list[Batch], to_send: list[Batch], sound: Sound) -> float:
        for batch in to_draw:
            try:
                batch.draw(now, sound)
            except Exception as error:  # noqa: BLE001 - One effect must not stop the others.
                self._fault(batch, error)
        drawn = monotonic()
        devices = errors = 0
        if self._held:
            self._held = [held for held in self._held if held[0](held[1], now) is Outcome.HELD]
        for batch in to_send:
            devices += len(batch.frames)
            for send, frame in batch.frames:
                if outcome := send(frame, now):
                    errors += outcome is Outcome.FAILED
                    if outcome is Outcome.HELD and not batch.moves:
                        self._held.append((send, frame))
        sent = monotonic()
        self._records.append((now, drawn, sent, len(to_draw), devices, errors))
        self.frame_count += 1
        return sent

    def _fault(self, batch: Batch, error: Exception) -> None:
        name = batch.source.effect.id if batch.source else "crossfade"
        if name not in self.faults:
            _LOGGER.error("The effect %s failed, and shows black", name, exc_info=error)
        self.faults = self.faults | {name: repr(error)}
        batch.blank()
