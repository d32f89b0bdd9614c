"""The steps from looks to the bytes of some devices: shaders, encoding, caps and flash limits."""

from collections.abc import Callable

from ..model.senses import Senses
from .compositor import Draw
from .flash_limit import FlashLimit
from .output import Bytes, Encoder

type Sense = Callable[[float], Senses]


class Pipeline:
    """Keeps its buffers up to date."""

    def __init__(self) -> None:
        self.buffers: list[Bytes] = []
        self.batches: list[tuple[Draw, list[Encoder]]] = []
        # In order: what moves the bytes of short runs to their places, and the power caps.
        self.finishers: list[Callable[[], None]] = []
        self.limits: list[FlashLimit] = []

    def play(self, now: float, sense: Sense) -> bool:
        return self.draw(now, sense(now))

    def draw(self, now: float, senses: Senses) -> bool:
        """Tell whether a flash limit softened the frame."""
        for draw, encoders in self.batches:
            picture = draw(now, senses)
            for encoder in encoders:
                encoder(picture)
        for finish in self.finishers:
            finish()
        is_softened = False
        for limit in self.limits:
            is_softened |= limit(now)
        return is_softened
