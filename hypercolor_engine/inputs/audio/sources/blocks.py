"""What every source yields, and the ways of keeping it in time."""

import time
from collections.abc import Callable, Generator
from contextlib import closing

from ....color.spaces import Floats
from ..sizes import BATCH_BLOCKS, BLOCK_S, BLOCK_SIZE

BLOCK_BYTES = BLOCK_SIZE * 4
# A source with nothing to give yields None this often, so that it can be closed at any time.
POLL_S = 0.05
_MOST_CATCH_UP_S = 0.1

type Blocks = Generator[Floats | None]


class AudioError(Exception):
    """A source cannot be opened, or has stopped. The message is fit to show and to log."""


class Metronome:
    """Ticks once a block, and does not race to make up for a long stall."""

    def __init__(self) -> None:
        self._due = time.monotonic() - BLOCK_S

    def wait(self) -> float:
        """Return the next tick's time, having slept until then if it begins a batch."""
        now = time.monotonic()
        self._due = max(self._due + BLOCK_S, now - _MOST_CATCH_UP_S)
        if self._due > now + (BATCH_BLOCKS - 0.5) * BLOCK_S:
            time.sleep(self._due - now)
        return self._due


def watched(blocks: Blocks, patience_s: float, name: str, tell: Callable[[str], None]) -> Blocks:
    """Give up on a source that is open but sends nothing, as one may be after a suspend."""
    heard_at = time.monotonic()
    with closing(blocks):
        for block in blocks:
            if block is not None:
                heard_at = time.monotonic()
            elif time.monotonic() - heard_at > patience_s:
                # Told first, because closing a sound card that has frozen lasts until it thaws.
                tell(problem := f"{name} has sent nothing for {patience_s:g} s")
                raise AudioError(problem)
            yield block
