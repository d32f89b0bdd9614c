"""Bubbles."""

import numpy as np

from .. import controls
from ..kit import Frame, Picture, Points, Shader, Waves, effect, frequency
from ..shades import Shades
from ..sprites import Lives, Sprites


@effect(
    "Bubbles",
    "particle",
    "water soap underwater playful bath calm",
    [
        controls.speed(),
        controls.scale(),
        controls.intensity("How many rise at once"),
        controls.palette("Candy"),
    ],
    presets={
        "Champagne": {"speed": 0.7, "scale": 0.1, "intensity": 1, "palette": "Gold"},
        "Scuba": {"scale": 0.4, "palette": "Ocean"},
    },
)
def bubbles(at: Points, scale: float, intensity: float, palette: str) -> Shader:
    """Hollow bubbles wobble upward, with colours swirling around their shining rims."""
    shades, sprites = Shades(palette, "#000838"), Sprites(at)
    rising = Lives(4 + round(12 * intensity), 9, seed=151, spread=0.35)
    radius = (0.07 + 0.13 * rising.pace) / frequency(scale) ** 0.6
    film = Waves(at, 1.3, seed=155, count=3, rise=0.15)

    def shade(frame: Frame) -> Picture:
        age, (place, wobble, *_) = rising(frame.time)
        u = (place - 0.5) * 1.3 + 0.045 * np.sin(age * 15 + wobble * 40)
        v = (0.5 - age) * (1 + 2.8 * radius)
        out = sprites.nearest(u, v, radius)
        skin = np.minimum(0.14 + out * out * out * 1.1, (1.25 - out) * 4).clip(0, 1)
        glint = sprites.light(u - radius * 0.35, v - radius * 0.35, radius * 0.3, 0.8)
        return shades(0.45 + film(frame.time * 0.6, 0.8), skin + glint)

    return shade
