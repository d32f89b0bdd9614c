"""Drivers whose transport blocks, each on a thread of its own behind a latest-frame slot."""

import asyncio
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

from ..model.devices import Hardware
from ..model.errors import Json
from .driver import DeviceError, Driver, Secrets

# Longer than any one exchange may take. Only a transport that ignores its own time-outs gets here.
STUCK_S = 20.0


class BlockingDriver(Driver):
    """Subclasses write plain blocking methods, which are called one at a time once connected."""

    def __init__(self, config: Json, secrets: Secrets | None = None) -> None:
        super().__init__(config, secrets)
        self._thread = ThreadPoolExecutor(1, thread_name_prefix=self.id)
        self._slot: bytes | None = None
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
        with self._slot_lock:
            replaced, self._slot = self._slot, bytes(frame)
        if replaced is not None:
            raise BlockingIOError  # Counts the frame that was waiting as dropped.
        self._thread.submit(self._write_latest)

    async def set_dark(self, dark: bool) -> None:
        await self._run(self._write_latest)

    async def release(self, found: Json) -> None:
        self._takes_frames = False
        await self._connected(lambda: self.hand_back(found))

    async def close(self) -> None:
        with suppress(DeviceError, OSError):
            await asyncio.shield(self._run(self._hang_up))

    def _write_latest(self) -> None:
        with self._slot_lock:
            frame, self._slot = self._slot, None
        try:
            if frame is not None and self._takes_frames:
                self.write_frame(frame)
        except Exception as error:  # noqa: BLE001 - The link reports it.
            self._takes_frames = False
            self.on_failure(error)

    def _hang_up(self) -> None:
        self._takes_frames = False
        if self._is_connected:
            self._is_connected = False
            self.disconnect()

    async def _connected[T](self, work: Callable[[], T]) -> T:
        def connect_first() -> T:
            if not self._is_connected:
                self._is_connected = True
                self.connect()
            return work()

        return await self._run(connect_first)

    async def _run[T](self, work: Callable[[], T]) -> T:
        done = asyncio.wrap_future(self._thread.submit(work))
        try:
            await asyncio.wait([done], timeout=STUCK_S)
            if not done.done():
                raise DeviceError(f"it has been stuck for {STUCK_S:g} s", "unplug it and replug it")
            return done.result()
        finally:
            done.cancel()
