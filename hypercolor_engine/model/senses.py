"""What effects can know of the world beyond their controls."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from .sound import SILENCE, Sound

TRIGGER_LIFE_S = 10.0
MAX_TRIGGERS = 8


class Trigger(NamedTuple):
    """Something that happened at a place on the canvas, `age` real seconds ago.

    `number` counts the triggers, so that each can have a colour or a shape of its own.
    """

    x: float
    y: float
    age: float
    strength: float = 1.0
    number: int = 0


class Senses(NamedTuple):
    """One moment of every input. `received` is another program's frame, as rows of RGB bytes."""

    sound: Sound = SILENCE
    triggers: tuple[Trigger, ...] = ()
    received: NDArray[np.uint8] | None = None


NOTHING = Senses()
