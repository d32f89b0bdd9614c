"""Paint Splash."""

import math

import numpy as np

from ...model.senses import TRIGGER_LIFE_S
from .. import controls
from ..kit import (
    Floats,
    Frame,
    Picture,
    Points,
    Shader,
    Trigger,
    Waves,
    chance,
    effect,
    frequency,
    polar,
    smoothstep,
)
from ..reactions import RESTING, hue_of, per_trigger, place_of, swell
from ..shades import Shades
from ..sprites import Sprites

DROPS = 12


@effect(
    "Paint Splash",
    "interactive",
    "trigger splat colorful kids playful art",
    [controls.speed(), controls.scale(), RESTING, controls.palette("Rainbow")],
    presets={"Slime Attack": {"palette": "Toxic", "scale": 0.7}},
)
def paint_splash(at: Points, scale: float, resting: float, palette: str) -> Shader:
    """Each trigger throws a splat of a new colour, which tints the whole room and slowly dries."""
    shades, calm, sprites = Shades(palette), swell(at, resting), Sprites(at)
    size, drop = 0.27 / frequency(scale) ** 0.5, np.arange(DROPS)
    gloss = Waves(at, 2.5, seed=315)

    @per_trigger
    def splat(trigger: Trigger) -> tuple[Floats, Floats]:
        """Return when the paint reaches each point, and how thickly it covers it."""
        u, v = place_of(trigger)
        distance, bearing = polar(at, u, v)
        turn, flung = (chance(drop + trigger.number * DROPS, seed) for seed in (311, 312))
        lobes = np.sin(bearing * 5 + float(turn[0]) * 7) + np.sin(bearing * 8 + float(turn[1]) * 7)
        place = np.exp(1j * (drop + turn) * math.tau / DROPS) * size * (1.4 + 1.6 * flung)
        drops = sprites.nearest(u + place.real, v + place.imag, size * (0.24 - 0.12 * flung))
        outward = np.minimum(distance / (size * (1 + 0.17 * lobes)), drops)
        return distance * 0.35, smoothstep(1.12, 0.88, outward)

    def shade(frame: Frame) -> Picture:
        level = calm(frame.time)
        hue = np.full(len(at), 0.72, np.float32)
        for trigger in sorted(frame.triggers, key=lambda each: -each.age):
            arrival, cover = splat(trigger)
            wet = trigger.strength * min((TRIGGER_LIFE_S - trigger.age) / 5, 1)
            wash = 0.5 * max(1 - trigger.age / 3, 0)
            paint = ((trigger.age - arrival) * 10).clip(0, 1) * np.maximum(cover * wet, wash * wet)
            # Fresh paint goes over the old, which shows again as the new coat thins.
            np.putmask(hue, paint >= level, hue_of(trigger))
            np.maximum(level, paint, out=level)
        return shades(hue, level * (0.92 + gloss(frame.time, 0.14)))

    return shade
