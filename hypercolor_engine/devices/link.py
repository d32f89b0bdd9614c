"""The life cycle of one device's connection, the same for every driver.

One task attends to the device whenever something wants it: a failed send, a change between lit and
dark, a release, or a routine check. Frames never wait for that task. Where the transport has no
connection they keep going out during an outage, so a device that comes back shows them at once.
"""

import asyncio
import logging
import math
import time
from collections import deque
from collections.abc import Awaitable, Callable, Collection
from contextlib import suppress
from typing import TYPE_CHECKING, Literal

from msgspec.structs import replace

from ..model.devices import MAX_FPS, Device, Hardware
from .driver import DeviceError
from .drivers import DRIVERS
from .failures import Trouble, explain
from .pacer import Outcome, Pacer

if TYPE_CHECKING:
    from PIL.Image import Image

FIRST_RETRY_S = 0.25
LONGEST_RETRY_S = 4.0
# A receiver's refusal only shows on the send after next, and a still look is sent twice a second.
PROBATION_S = 1.25
# One lost exchange is usual on Wi-Fi, and is not yet an outage.
FAILURES_FOR_OUTAGE = 2
_FRAME_IN_FLIGHT_S = 0.05
_LAG_MEMORY_S = 10.0
_DONE = Outcome.DONE

_LOGGER = logging.getLogger(__name__)

type LinkState = Literal["Known", "Connected", "Active", "Reconnecting", "Disabled"]
type Learn = Callable[..., Awaitable[None]]


class StrangerError(DeviceError):
    """Another device has this one's address. It must get neither frames nor commands."""

    remedy = "replace"


class Link:
    """One device's connection and health. `learn` stores fields of the device."""

    def __init__(
        self,
        device: Device,
        learn: Learn,
        on_change: Callable[[], None],
        after: Collection[asyncio.Task[None]] = (),
    ) -> None:
        """Start connecting, once the tasks in `after` have let go of the same hardware."""
        self.device = device
        self.driver = DRIVERS[device.driver](device.config, device.secrets)
        self.driver.on_failure = self._fail
        self.driver.known_id = device.hardware.hardware_id
        self._learn = learn
        self._on_change = on_change
        self._loop = asyncio.get_running_loop()
        self._wanted = asyncio.Event()
        self.settled = asyncio.Event()
        self._open_for: Hardware | None = None
        self._frame_size = -1
        self._pacer: Pacer | None = None
        self._dark = True
        self._dark_sent: bool | None = None
        self._darkening: asyncio.TimerHandle | None = None
        self._check_due = 0.0
        self._failures = 0
        self._send_error: Exception | None = None
        self._on_probation = False
        self._retiring = False
        self._dropped_at = -math.inf
        self._reported: object = None

        self.connected = False
        self.trouble: Trouble | None = None
        self.last_seen: float | None = None
        self.exchange_s = 0.0
        self.frames_sent = self.frames_dropped = self.errors = 0
        self.sent_at: deque[float] = deque(maxlen=32)
        self.task = asyncio.create_task(self._run(after), name=f"link {device.id}")

    @property
    def state(self) -> LinkState:
        if self.device.released:
            return "Disabled"
        if self.connected:
            return "Connected" if self._dark else "Active"
        return "Reconnecting" if self.trouble else "Known"

    @property
    def problem(self) -> str | None:
        return self.trouble.problem if self.trouble else None

    @property
    def remedy(self) -> str | None:
        return self.trouble.remedy if self.trouble else None

    @property
    def fps(self) -> float:
        """The most frames a second that the device is sent."""
        return min(self.driver.max_fps, self.device.tuning.max_fps)

    @property
    def is_lagging(self) -> bool:
        """Tell whether frames have lately come faster than the way to the device could take."""
        return time.monotonic() - self._dropped_at < _LAG_MEMORY_S

    def send(self, frame: memoryview, now: float) -> Outcome:
        """Pass a frame to the driver. For the render thread."""
        if len(frame) != self._frame_size:  # Closed, or the frame predates a change of size.
            return _DONE
        if pacer := self._pacer:
            # Black does not wait its turn: the engine may be killed before the next one.
            refusal = pacer.refusal(frame, now, urgent=self._dark)
            if refusal is not None:
                return refusal
        try:
            self.driver.send(frame)
        except Exception as error:  # noqa: BLE001 - One driver must not stop the other devices.
            return self._not_sent(error, now)
        self.frames_sent += 1
        self.sent_at.append(now)
        return _DONE

    def show(self, picture: "Image", now: float) -> Outcome:
        """Pass a picture to a display's driver. For the display thread, which paces itself."""
        if picture.width * picture.height * 3 != self._frame_size:
            return _DONE
        try:
            self.driver.show(picture)
        except Exception as error:  # noqa: BLE001 - As for a frame.
            return self._not_sent(error, now)
        self.frames_sent += 1
        self.sent_at.append(now)
        return _DONE

    def follow(self, device: Device, *, dark_in_s: float | None) -> None:
        """Take the device's new settings, and how soon it goes dark (None: it stays lit)."""
        before, self.device = self.device, device
        if device.released != before.released:
            self._frame_size, self._failures = -1, 0
            self._want()
        if device.tuning.max_fps != before.tuning.max_fps:
            self._pace()
        if device.hardware.hardware_id != before.hardware.hardware_id:
            self.driver.known_id = device.hardware.hardware_id
            self._want()
        if self._darkening:
            self._darkening.cancel()
            self._darkening = None
        self._set_dark(dark_in_s == 0)
        if dark_in_s:
            self._darkening = self._loop.call_later(dark_in_s, self._set_dark, True)

    def retire(self) -> None:
        """Release the device, with one try, and end."""
        self._retiring = True
        self.follow(replace(self.device, released=True), dark_in_s=None)
        self._want()

    async def finish(self) -> None:
        """Before the engine stops, see to it that a device that is to be dark has been told."""
        if self._darkening:
            self._set_dark(True)
        if self._dark and not self.trouble:
            await self.settled.wait()

    def _not_sent(self, error: Exception, now: float) -> Outcome:
        if isinstance(error, BlockingIOError):
            self.frames_dropped += 1
            self._dropped_at = now
            return _DONE
        self._fail(error)
        return Outcome.FAILED

    def _fail(self, error: Exception) -> None:
        self.errors += 1
        is_news, self._send_error = self._send_error is None, error
        if is_news and not self._failures:
            self._loop.call_soon_threadsafe(self._want)

    def _set_dark(self, dark: bool) -> None:
        if dark != self._dark:
            self._dark = dark
            self._want()

    def _want(self) -> None:
        self.settled.clear()
        self._wanted.set()

    def _pace(self) -> None:
        is_paced = self.fps < MAX_FPS or self.driver.repeat_s
        self._pacer = Pacer(self.fps, self.driver.repeat_s) if is_paced else None

    async def _run(self, after: Collection[asyncio.Task[None]]) -> None:
        try:
            if after:
                await asyncio.wait(after)
            while True:
                self._wanted.clear()
                last_round = self._retiring
                pause_s = await self._round()
                if last_round:
                    return
                if not self._wanted.is_set():
                    self.settled.set()
                with suppress(TimeoutError):
                    await asyncio.wait_for(self._wanted.wait(), pause_s)
        finally:
            await self._close()

    async def _round(self) -> float | None:
        """Attend to the device once, and return how long it may then be left alone."""
        try:
            await (self._hand_back() if self.device.released else self._attend())
        except Exception as error:  # noqa: BLE001 - Garbage from a device marks that device alone.
            self._failures += 1
            is_stranger = isinstance(error, StrangerError)
            if is_stranger or self.device.released or not self.driver.connectionless:
                await self._close()
            self._on_probation = isinstance(error, OSError) and self._open_for is not None
            self._dark_sent = None
            if self._failures >= FAILURES_FOR_OUTAGE or is_stranger or not self.connected:
                self._report(explain(error, self.driver))
            return min(FIRST_RETRY_S * 2 ** min(self._failures - 1, 10), LONGEST_RETRY_S)
        self._failures, self._on_probation = 0, False
        if self._send_error and not self.device.released:
            return 0
        if self.device.released or not self.driver.answers:
            return None
        return max(self._check_due - time.monotonic(), 0)

    async def _attend(self) -> None:
        if not self._failures:
            self._raise_send_error()
        recovering = self._failures > 0 or not self.connected
        if self.driver.answers and (recovering or time.monotonic() >= self._check_due):
            await self._ask(thoroughly=recovering)
        if self.device.released:
            return
        # Opening again after a failure looks up the host's name again.
        if self._failures or self._open_for != self.device.hardware or self._frame_size < 0:
            await self._open()
        if self._on_probation:
            await asyncio.sleep(PROBATION_S)
            self._raise_send_error()
        if not self.device.released:
            await self._tell_dark()
            self._report(None)

    def _raise_send_error(self) -> None:
        error, self._send_error = self._send_error, None
        if error:
            raise error

    async def _ask(self, *, thoroughly: bool) -> None:
        known = self.device.hardware
        hardware = await (self.driver.describe() if thoroughly else self.driver.check(known))
        self._refuse_stranger(hardware)
        if known.hardware_id and not hardware.hardware_id:  # It could not say, this time.
            name = hardware.name or known.name
            hardware = replace(hardware, hardware_id=known.hardware_id, name=name)
        self.last_seen = time.monotonic()
        self._check_due = self.last_seen + self.driver.check_s
        if self.device.released:
            return
        if hardware != known:
            await self._learn(self.device.id, hardware=hardware)
        if self.device.found_state is None:
            await self._learn(self.device.id, found_state=await self.driver.read_state())
        if self._dark:
            self._dark_sent = None  # It may have restarted into its own preset.

    def _refuse_stranger(self, hardware: Hardware) -> None:
        known = self.device.hardware.hardware_id
        if known and hardware.hardware_id not in (None, known):
            raise StrangerError(
                f"another device ({hardware.name or hardware.hardware_id}) has its address",
                "give its new address, or mark it as replaced if you swapped the hardware",
            )

    async def _tell_dark(self) -> None:
        if (dark := self._dark) != self._dark_sent:
            started = time.monotonic()
            await self.driver.set_dark(dark)
            self._dark_sent, self.exchange_s = dark, time.monotonic() - started

    async def _open(self) -> None:
        if self._open_for is not None:
            await self._close()
        hardware, self._send_error = self.device.hardware, None
        await self.driver.open(hardware)
        self._open_for, self._dark_sent = hardware, None
        if not self.device.released:
            self._pace()
            self._frame_size = hardware.frame_size
            self._on_change()

    async def _close(self) -> None:
        self._frame_size, self._open_for = -1, None
        await self.driver.close()

    async def _hand_back(self) -> None:
        self._frame_size = -1
        await asyncio.sleep(_FRAME_IN_FLIGHT_S)  # A late packet would take the device over again.
        was_ours, self.connected = self.connected and self._open_for is not None, False
        found = self.device.found_state
        with suppress(StrangerError):
            if found is not None and not was_ours:
                self._refuse_stranger(await self.driver.describe())
            if found is not None or was_ours:
                await self.driver.release(found or {})
        await self._close()
        if found is not None and not self._retiring:
            await self._learn(self.device.id, found_state=None)
        self.trouble, self._reported, self._send_error = None, None, None

    def _report(self, trouble: Trouble | None) -> None:
        if trouble and not self.trouble:
            _LOGGER.warning("%s is not reachable: %s; %s", self.device.name, *trouble[:2])
        elif self.trouble and not trouble:
            _LOGGER.info("%s is back", self.device.name)
        self.connected, self.trouble = trouble is None, trouble
        health = (self.connected, self.remedy, self.driver.rival, tuple(self.driver.warnings))
        if health != self._reported:
            self._reported = health
            self._on_change()
