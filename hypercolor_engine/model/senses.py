"""What effects can know of the world beyond their controls."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from .sound import SILENCE, Sound

TRIGGER_LIFE_S = 10.0
MAX_TRIGGERS = 8
MAX_PRESSES = 16
# Previews show this raster to every role, so it must stay too coarse to read.
SCREEN_COLUMNS, SCREEN_ROWS = 48, 27


class Trigger(NamedTuple):
    """Something that happened at a place on the canvas, `age` real seconds ago.

    `number` counts the triggers, so that each can have a colour or a shape of its own. The place
    of a press tells the key, so whatever leaves the render loop takes only `without_presses`.
    """

    x: float
    y: float
    age: float
    strength: float = 1.0
    number: int = 0
    is_press: bool = False


def without_presses(triggers: tuple[Trigger, ...]) -> tuple[Trigger, ...]:
    """Return the triggers that are no secret."""
    return tuple(trigger for trigger in triggers if not trigger.is_press)


class Senses(NamedTuple):
    """One moment of every input. `received` is another program's frame, as rows of RGB bytes.

    `screen` is the captured monitor, as coarse rows of colours.
    """

    sound: Sound = SILENCE
    triggers: tuple[Trigger, ...] = ()
    received: NDArray[np.uint8] | None = None
    screen: NDArray[np.float32] | None = None


NOTHING = Senses()
