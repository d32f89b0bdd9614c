"""Keystrokes."""

import numpy as np

from .. import controls
from ..kit import Frame, Palette, Picture, Points, Shader, bump, effect, frequency, on_bulbs
from ..reactions import RESTING, distances, swell


@effect(
    "Keystrokes",
    "interactive",
    "trigger keyboard typing mouse click reactive ripple",
    [
        controls.speed(),
        controls.scale(),
        controls.slider("seconds", 1.2, "How long a press glows", 0.2, 5, 0.1),
        RESTING,
        controls.palette("Ice"),
    ],
    presets={"Hot Keys": {"palette": "Ember", "scale": 0.2, "seconds": 3}},
)
def keystrokes(at: Points, scale: float, seconds: float, resting: float, palette: str) -> Shader:
    """Each key that is pressed flares up, and a small ring runs out from it as it cools."""
    colors, calm, distance = Palette(palette), swell(at, resting), distances(at)
    size = 0.09 / frequency(scale) ** 0.7
    # A bulb is seldom where the key is, so it answers them all.
    everywhere = on_bulbs(at, 0.6, 0)

    def shade(frame: Frame) -> Picture:
        light = calm(frame.time)
        for trigger in frame.triggers:
            if (life := 1 - trigger.age / seconds) > 0:
                away = distance(trigger) / size
                ring = bump(away - 5 * (1 - life * life)) * (0.7 * life)
                glow = np.maximum(np.maximum(bump(away), ring), everywhere)
                np.maximum(light, glow * (life * trigger.strength), out=light)
        return colors.glow(light)

    return shade
