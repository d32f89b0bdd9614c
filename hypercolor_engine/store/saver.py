"""Decides when the state reaches the disk: at once, or a little later to spare SD cards."""

import asyncio
import logging
from concurrent.futures import ThreadPoolExecutor
from functools import partial

from ..model.errors import ExecutionError
from ..model.state import State
from .state_file import StateFile

COALESCE_S = 1.0
RETRY_S = 10.0

_LOGGER = logging.getLogger(__name__)


class Saver:
    """Writes states in the order given, on a thread of its own."""

    def __init__(self, file: StateFile) -> None:
        self._file = file
        self._thread = ThreadPoolExecutor(1, thread_name_prefix="store")
        self._writing = asyncio.Lock()
        self._unsaved: State | None = None
        self._delayed: asyncio.Task[None] | None = None
        self.error: str | None = None

    async def save_or_refuse(self, state: State) -> None:
        """Write a change to the set-up before it takes effect."""
        async with self._writing:
            if not await self._write(state, is_set_up=True):
                raise ExecutionError(f"the change could not be saved: {self.error}")
            self._unsaved = None

    def save_soon(self, state: State) -> None:
        self._unsaved = state
        if self._delayed is None or self._delayed.done():
            self._delayed = asyncio.create_task(self._flush_later())

    async def flush(self) -> None:
        """Write what is waiting. If the disk refuses, the lights go on and it is tried again."""
        async with self._writing:
            state = self._unsaved
            if state and await self._write(state) and self._unsaved is state:
                self._unsaved = None

    async def close(self, state: State) -> None:
        """Leave the store in one file."""
        if self._delayed:
            self._delayed.cancel()
        async with self._writing:
            if self._unsaved or not self._file.is_whole:
                await self._write(state, whole=True)
        self._thread.shutdown()

    async def _flush_later(self) -> None:
        while self._unsaved:
            await asyncio.sleep(RETRY_S if self.error else COALESCE_S)
            await self.flush()

    async def _write(self, state: State, **how: bool) -> bool:
        save = partial(self._file.save, state, **how)
        try:
            await asyncio.get_running_loop().run_in_executor(self._thread, save)
        except OSError as error:
            if self.error is None:
                _LOGGER.error("Could not save to the data folder: %s", error)
            self.error = error.strerror or str(error)
            return False
        self.error = None
        return True
