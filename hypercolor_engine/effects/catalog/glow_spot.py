"""Glow Spot."""

import numpy as np

from .. import controls
from ..kit import Frame, Picture, Points, Shader, bump, effect, frequency, polar, wave
from ..reactions import RESTING, per_trigger, place_of, swell
from ..shades import glow_of, graded

RISE_S = 0.5


@effect(
    "Glow Spot",
    "interactive",
    "trigger motion presence night-light follow warm",
    [
        controls.speed(),
        controls.scale(),
        controls.slider("seconds", 6, "How long the light lasts", 1, 10, 0.5),
        RESTING,
        controls.color("#ff9c38"),
    ],
    presets={"Midnight Snack": {"color": "#ff3808", "resting": 0, "seconds": 10}},
)
def glow_spot(
    at: Points, scale: float, seconds: float, resting: float, color: list[float]
) -> Shader:
    """A pool of warm light opens at each trigger, lifts the rest of the room, and ebbs away."""
    calm, radius = swell(at, resting), 0.55 / frequency(scale) ** 0.5
    table = glow_of(color)
    pool = per_trigger(lambda trigger: 0.3 + 0.68 * bump(polar(at, *place_of(trigger))[0] / radius))

    def shade(frame: Frame) -> Picture:
        light = np.zeros(len(at), np.float32)
        for trigger in frame.triggers:
            level = min(trigger.age / RISE_S, (1 - trigger.age / seconds) * 2, 1)
            if level > 0:
                np.maximum(light, pool(trigger) * (wave(level / 2) * trigger.strength), out=light)
        return graded(table, light + calm(frame.time) * (1 - light))

    return shade
