"""What the effects that answer triggers have in common."""

from collections.abc import Callable
from functools import lru_cache

from ..model.controls import Control
from ..model.layout import ASPECT
from ..model.senses import MAX_PRESSES, MAX_TRIGGERS, Trigger
from . import controls
from .definition import Points
from .kit import Floats, Waves, polar

RESTING: Control = controls.slider("resting", 0.16, "How bright it is between triggers", 0, 0.5)


def place_of(trigger: Trigger) -> tuple[float, float]:
    """Return where a trigger is, as `at.u` and `at.v` measure."""
    return (trigger.x - 0.5) * ASPECT, trigger.y - 0.5


def hue_of(trigger: Trigger) -> float:
    """Return a place in a palette that is far from those of the last few triggers."""
    return (0.15 + trigger.number * 0.618034) % 1


def per_trigger[T](work: Callable[[Trigger], T]) -> Callable[[Trigger], T]:
    """Do once for each trigger whatever does not depend on its age."""
    remembered = lru_cache(maxsize=MAX_TRIGGERS + MAX_PRESSES)(work)
    return lambda trigger: remembered(trigger._replace(age=0))


def distances(at: Points) -> Callable[[Trigger], Floats]:
    """Prepare to give each point's distance from a trigger, in canvas heights."""
    return per_trigger(lambda trigger: polar(at, *place_of(trigger))[0])


def swell(at: Points, brightness: float) -> Callable[[float], Floats]:
    """Prepare the slow, dim swell that shows between triggers."""
    waves = Waves(at, 0.9, seed=301, count=3)
    return lambda time: waves(time * 0.45, brightness * 0.6) + brightness
