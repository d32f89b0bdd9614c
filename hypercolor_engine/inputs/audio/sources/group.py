"""What the members of a speaker group share: staying connected, and playing on time."""

import asyncio
import secrets
import threading
import time
from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Callable

import numpy as np

from ....color.spaces import Floats
from ....model.state import AudioChoice
from ....store.folder import DataFolder, write_atomically
from ..sizes import BLOCK_SIZE, SAMPLE_RATE
from .blocks import AudioError, Blocks, Metronome

CONNECT_S = 5.0
# A server that sends further ahead than this cannot fill the memory.
MOST_CHUNKS = 2000
_FIRST_RETRY_S, _LONGEST_RETRY_S = 0.25, 4.0
_KEY_BYTES = 32
# Chunks that are this close to their time are played end to end.
_SLACK = SAMPLE_RATE // 200
# By this long after joining, a group that is playing has sent something.
_FIRST_CHUNK_S = 0.5


class Playout:
    """Samples that wait for their time. One thread adds them, and another takes them."""

    def __init__(self) -> None:
        self._chunks: deque[tuple[float, Floats]] = deque(maxlen=MOST_CHUNKS)
        self._lock = threading.Lock()

    def __bool__(self) -> bool:
        return bool(self._chunks)

    def add(self, at: float, samples: Floats) -> None:
        """Keep samples whose first is heard at a monotonic time, and drop those that are past."""
        chunks, past = self._chunks, time.monotonic() - 0.2
        with self._lock:
            chunks.append((at, samples))
            while chunks and chunks[0][0] + len(chunks[0][1]) / SAMPLE_RATE < past:
                chunks.popleft()

    def clear(self) -> None:
        with self._lock:
            self._chunks.clear()

    def take(self, start: float) -> Floats | None:
        """Return the block that the speakers begin at that time, or None if they have nothing."""
        block, filled, chunks, is_empty = np.zeros(BLOCK_SIZE, np.float32), 0, self._chunks, True
        with self._lock:
            while chunks and filled < BLOCK_SIZE:
                at, samples = chunks[0]
                overdue = round((start - at) * SAMPLE_RATE) + filled
                if overdue < -_SLACK:
                    filled -= overdue
                    continue
                first = overdue if overdue > _SLACK else 0
                part = samples[first : first + BLOCK_SIZE - filled]
                block[filled : filled + len(part)] = part
                filled, used = filled + len(part), first + len(part)
                is_empty &= not len(part)
                if used < len(samples):
                    chunks[0] = (at + used / SAMPLE_RATE, samples[used:])
                else:
                    chunks.popleft()
        return None if is_empty else block


class Member(ABC):
    """A player on a server. It stays there while it is chosen, or nobody could group it."""

    def __init__(self, choice: AudioChoice, folder: DataFolder, changed: Callable[[], None]):
        self.choice = choice
        self.problem: str | None = None
        self._folder, self._changed = folder, changed
        self._joined_at: float | None = None

    @property
    def is_joined(self) -> bool:
        return self._joined_at is not None

    @abstractmethod
    async def attend(self, key: bytes) -> None:
        """Connect, call `joined`, and take in audio until an error ends it."""

    @abstractmethod
    def blocks(self) -> Blocks:
        """Play what the group plays. This runs on the audio thread."""

    async def stay(self) -> None:
        """Keep the membership until cancelled."""
        wait_s = _FIRST_RETRY_S
        while True:
            try:
                await self.attend(await asyncio.to_thread(self._key))
            except (AudioError, OSError) as error:
                # A goodbye that fails would otherwise take the place of the cancellation.
                if (task := asyncio.current_task()) and task.cancelling():
                    raise asyncio.CancelledError from None
                wait_s = _FIRST_RETRY_S if self._joined_at else min(wait_s * 2, _LONGEST_RETRY_S)
                self.left(f"{self.choice.name}: {str(error) or 'the server does not answer'}")
            await asyncio.sleep(wait_s)

    def joined(self) -> None:
        self.problem, self._joined_at = None, time.monotonic()
        self._changed()

    def left(self, problem: str) -> None:
        self.problem, self._joined_at = problem, None
        self._changed()

    def play(self, take: Callable[[float], Floats | None], is_coming: Callable[[], bool]) -> Blocks:
        """Yield each block as the speakers begin it, and silence while the group is stopped."""
        metronome, silence, is_sure = Metronome(), np.zeros(BLOCK_SIZE, np.float32), False
        while not (problem := self.problem):
            block, joined_at = take(now := metronome.wait()), self._joined_at
            # A newcomer's first chunks lie ahead, while the speakers are already playing.
            is_settled = joined_at is not None and now > joined_at + _FIRST_CHUNK_S
            is_sure = is_sure or block is not None or (is_settled and not is_coming())
            yield silence if block is None and is_sure else block
        raise AudioError(problem)

    def _key(self) -> bytes:
        """Return the secret by which servers know this player again."""
        path = self._folder.player_key_file
        if not path.exists() or path.stat().st_size != _KEY_BYTES:
            write_atomically(path, secrets.token_bytes(_KEY_BYTES))
        return path.read_bytes()
