"""Sparks."""

import numpy as np

from .. import controls
from ..kit import (
    Floats,
    Frame,
    Palette,
    Picture,
    Points,
    Shader,
    Trigger,
    bump,
    chance,
    effect,
    polar,
    smoothstep,
)
from ..reactions import RESTING, per_trigger, place_of, swell
from ..sprites import fade

LIFE_S = 1.3


@effect(
    "Sparks",
    "interactive",
    "trigger sparkler crackle glitter magic burst",
    [
        controls.speed(),
        controls.intensity("How many sparks fly"),
        RESTING,
        controls.palette("Copper"),
    ],
    presets={
        "Fairy Dust": {"palette": "Galaxy", "intensity": 0.8},
        "Short Circuit": {"palette": "Ice", "intensity": 0.25},
    },
)
def sparks(at: Points, intensity: float, resting: float, palette: str) -> Shader:
    """Each trigger strikes a spray of hot sparks, which scatter through the room and cool."""
    colors, calm = Palette(palette), swell(at, resting * 0.55)

    @per_trigger
    def struck(trigger: Trigger) -> tuple[Floats, Floats]:
        """Return when a spark reaches each point, and how hot it is then."""
        distance, bearing = polar(at, *place_of(trigger))
        ray = chance(np.floor(bearing * 9), trigger.number % 1000)
        grain = chance(np.rint(at.u * 40) * 4096 + np.rint(at.v * 40), trigger.number % 1000 + 1)
        heat = 0.35 + 0.8 * smoothstep(
            0.85 - 0.7 * intensity, 1.05 - 0.7 * intensity, grain + bump(distance / 0.2)
        )
        arrival = distance * (0.25 + 1.1 * ray) + (grain * 37 % 1) ** 2 * 2.2 * np.sqrt(distance)
        return arrival.astype(np.float32), heat * trigger.strength

    def shade(frame: Frame) -> Picture:
        light = calm(frame.time)
        for trigger in frame.triggers:
            if trigger.age < 7.5:
                arrival, heat = struck(trigger)
                flare = fade((trigger.age - arrival) / LIFE_S, 0.06, 0.94)
                np.maximum(light, flare * flare * heat, out=light)
        return colors.glow(light)

    return shade
