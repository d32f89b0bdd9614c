"""Drivers whose transport blocks, each on a thread of its own behind a latest-frame slot."""

import asyncio
import threading
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from functools import partial
from queue import SimpleQueue
from typing import TYPE_CHECKING

from ..model.devices import Hardware
from ..model.errors import Json
from .driver import DeviceError, Driver, Secrets

if TYPE_CHECKING:
    from PIL.Image import Image

# Longer than any one exchange may take. Only a transport that ignores its own time-outs gets here.
STUCK_S = 20.0
_GOODBYE_S = 2.0


class _Worker:
    """Runs jobs in order, on a thread that lasts only while it is needed.

    An executor's thread would outlive its device, and a stuck one would keep the engine running.
    """

    def __init__(self, name: str, is_needed: Callable[[], bool]) -> None:
        self._name = name
        self._is_needed = is_needed
        self._jobs: SimpleQueue[Callable[[], None]] = SimpleQueue()
        self._lock = threading.Lock()
        self.is_running = False

    def post(self, job: Callable[[], None]) -> None:
        """Queue a job that raises nothing."""
        with self._lock:
            if not self.is_running:
                threading.Thread(target=self._work, name=self._name, daemon=True).start()
                self.is_running = True
            self._jobs.put(job)

    def _work(self) -> None:
        while True:
            self._jobs.get()()
            with self._lock:
                if self._jobs.empty() and not self._is_needed():
                    self.is_running = False
                    return


class BlockingDriver(Driver):
    """Subclasses write plain blocking methods, which are called one at a time once connected."""

    def __init__(self, config: Json, secrets: Secrets | None = None) -> None:
        super().__init__(config, secrets)
        self._thread = _Worker(self.id, lambda: self._is_connected)
        self._slot: Callable[[], None] | None = None
        self._slot_lock = threading.Lock()
        self._is_connected = False
        self._takes_frames = False

    def connect(self) -> None:
        """Open the transport, changing nothing on the device."""
        raise NotImplementedError

    def disconnect(self) -> None:
        """Close the transport, even one that `connect` left half open."""
        raise NotImplementedError

    def inspect(self) -> Hardware:
        """Ask the device what it is."""
        return self.declared()

    def verify(self, known: Hardware) -> Hardware:
        """Make sure, between two frames, that the device is still there and still ours."""
        return known

    def snapshot(self) -> Json:
        """Return what `hand_back` needs."""
        return {}

    def take_over(self, hardware: Hardware) -> None:
        """Put the device in the mode in which it takes frames."""

    def write_frame(self, frame: bytes) -> None:
        """Show a frame. Newer frames replace each other meanwhile."""
        raise NotImplementedError

    def write_picture(self, picture: "Image") -> None:
        """Do the same for a display."""
        raise NotImplementedError

    def hand_back(self, found: Json) -> None:
        """Return the device to its own lighting."""

    async def describe(self) -> Hardware:
        return await self._connected(self.inspect) if self.answers else self.declared()

    async def check(self, known: Hardware) -> Hardware:
        return await self._connected(lambda: self.verify(known))

    async def read_state(self) -> Json:
        return await self._connected(self.snapshot)

    async def open(self, hardware: Hardware) -> None:
        await self._connected(lambda: self.take_over(hardware))
        self._takes_frames = True

    def send(self, frame: memoryview) -> None:
        self._offer(partial(self.write_frame, bytes(frame)))

    def show(self, picture: "Image") -> None:
        self._offer(partial(self.write_picture, picture))

    async def set_dark(self, dark: bool) -> None:
        await self._run(self._write_latest)

    async def release(self, found: Json) -> None:
        self._takes_frames = False
        await self._connected(lambda: self.hand_back(found))

    async def close(self) -> None:
        if self._thread.is_running:
            # A stuck device is let go of when it comes unstuck, however long that takes.
            self._thread.post(self._hang_up)
            with suppress(DeviceError):
                await self._run(lambda: None, _GOODBYE_S)

    def _offer(self, write: Callable[[], None]) -> None:
        with self._slot_lock:
            replaced, self._slot = self._slot, write
        if replaced is not None:
            raise BlockingIOError  # Counts the frame that was waiting as dropped.
        self._thread.post(self._write_latest)

    def _write_latest(self) -> None:
        with self._slot_lock:
            write, self._slot = self._slot, None
        try:
            if write and self._takes_frames:
                write()
        except Exception as error:  # noqa: BLE001 - The link reports it.
            self._takes_frames = False
            self.on_failure(error)

    def _hang_up(self) -> None:
        self._takes_frames = False
        if self._is_connected:
            self._is_connected = False
            with suppress(Exception):
                self.disconnect()

    async def _connected[T](self, work: Callable[[], T]) -> T:
        def connect_first() -> T:
            if not self._is_connected:
                self._is_connected = True
                self.connect()
            return work()

        return await self._run(connect_first)

    async def _run[T](self, work: Callable[[], T], timeout_s: float = STUCK_S) -> T:
        outcome: Future[list[T]] = Future()
        # An error in the future would make a cycle with its traceback, and lie until a collection.
        errors: list[Exception] = []

        def job() -> None:
            if outcome.set_running_or_notify_cancel():
                try:
                    outcome.set_result([work()])
                except Exception as error:  # noqa: BLE001 - The caller raises it.
                    errors.append(error)
                    outcome.set_result([])

        done = asyncio.wrap_future(outcome)
        self._thread.post(job)
        try:
            await asyncio.wait([done], timeout=timeout_s)
            if not done.done():
                reason = f"it has been stuck for {timeout_s:g} s"
                raise DeviceError(reason, "unplug it and replug it")
            if errors:
                raise errors.pop()
            return done.result()[0]
        finally:
            done.cancel()
