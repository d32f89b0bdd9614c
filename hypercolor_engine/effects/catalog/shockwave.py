"""Shockwave."""

import numpy as np

from ...model.senses import TRIGGER_LIFE_S
from .. import controls
from ..kit import Frame, Palette, Picture, Points, Shader, effect, frequency
from ..reactions import RESTING, distances, swell

REACH = 1.9


@effect(
    "Shockwave",
    "interactive",
    "trigger motion ring blast hallway doorbell",
    [
        controls.speed(),
        controls.slider("seconds", 2.5, "How long a wave takes to cross the room", 0.5, 8, 0.1),
        controls.scale(),
        RESTING,
        controls.palette("Ice"),
    ],
    presets={
        "Solar Flare": {"palette": "Ember", "scale": 0.75},
        "Down the Hall": {"seconds": 6, "scale": 1, "palette": "Warm White"},
    },
)
def shockwave(at: Points, seconds: float, scale: float, resting: float, palette: str) -> Shader:
    """Each trigger sends out a bright ring, which crosses the room with an echo behind it."""
    colors, calm, distance = Palette(palette), swell(at, resting * 0.55), distances(at)
    width = 0.5 / frequency(scale) ** 0.5
    wake = np.linspace(0, 1, 256)
    profile = np.interp(wake, (0, 0.08, 0.16, 0.4, 0.54, 1), (0, 1, 0.85, 0.25, 0.4, 0)).astype(
        np.float32
    )

    def shade(frame: Frame) -> Picture:
        light = calm(frame.time)
        for trigger in frame.triggers:
            radius = trigger.age / seconds * 1.33
            if radius < REACH + width:
                behind = ((radius - distance(trigger)) * (255 / width)).astype(np.intp)
                force = (
                    trigger.strength * (1 - 0.15 * radius) * min(TRIGGER_LIFE_S - trigger.age, 1)
                )
                np.maximum(light, profile.take(behind, mode="clip") * force, out=light)
        return colors.glow(light)

    return shade
