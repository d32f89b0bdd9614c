"""Keystrokes."""

import numpy as np

from .. import controls
from ..kit import Frame, Picture, Points, Shader, bump, effect, frequency, on_bulbs
from ..reactions import RESTING, distances, swell
from ..shades import Shades

LIFT_S = 0.15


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
    """Each key that is pressed flares up in a small ring, and the rest glows while you type."""
    colors, calm, distance = Shades(palette), swell(at, resting), distances(at)
    size = 0.09 / frequency(scale) ** 0.7
    # A bulb is seldom where the key is, so it answers them all.
    everywhere = on_bulbs(at, 0.7, 0.28)

    def shade(frame: Frame) -> Picture:
        light = np.zeros(len(at), np.float32)
        for trigger in frame.triggers:
            if 0 < (life := 1 - trigger.age / seconds) < 1:
                away = distance(trigger) / size
                ring = bump(away - 5 * (1 - life * life)) * (0.7 * life)
                lift = everywhere * min(trigger.age / LIFT_S, 1)
                glow = np.maximum(np.maximum(bump(away), ring), lift)
                np.maximum(light, glow * (life * trigger.strength), out=light)
        light += calm(frame.time) * (1 - light)
        return colors(light, light)

    return shade
