"""Made-up inputs, so that an effect that waits for one can be previewed."""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from ..model.senses import TRIGGER_LIFE_S, Senses, Trigger

_TRIGGER_EVERY_S = 3.0
_FIRST_TRIGGER_S = 1.2
_PIXELS = 96


@cache
def _color_bars() -> NDArray[np.uint8]:
    bars = np.array([(255, 0, 0), (255, 190, 0), (0, 255, 0), (0, 0, 255)], np.uint8)
    return bars.repeat(_PIXELS // len(bars), axis=0)


def sample_senses(time: float) -> Senses:
    """Return a trigger every few seconds, and colour bars that drift. There is no sound."""
    latest, age = divmod(time - _FIRST_TRIGGER_S, _TRIGGER_EVERY_S)
    triggers = tuple(
        Trigger(0.2 + (0.3 + n * 0.37) % 0.6, 0.3 + (0.2 + n * 0.17) % 0.4, older, 1.0, n)
        for n in range(max(int(latest) - 3, 0), int(latest) + 1)
        if (older := age + (latest - n) * _TRIGGER_EVERY_S) < TRIGGER_LIFE_S
    )
    return Senses(triggers=triggers, received=np.roll(_color_bars(), int(time * 8), axis=0))
