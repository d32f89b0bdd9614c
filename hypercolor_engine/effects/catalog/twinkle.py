"""Twinkle."""

import numpy as np

from .. import controls
from ..kit import Frame, Palette, Picture, Points, Shader, chance, dimmed, effect

CELLS = 96


@effect(
    "Twinkle",
    "particle",
    "stars sparkle fairy-lights holiday glitter",
    [
        controls.speed(),
        controls.intensity("How many lights shine at once"),
        controls.palette("Sunset"),
    ],
    presets={
        "Fairy Lights": {"palette": "Warm White", "intensity": 0.8},
        "Hoarfrost": {"palette": "Ice", "intensity": 0.25},
    },
)
def twinkle(at: Points, intensity: float, palette: str) -> Shader:
    """Fairy lights flare and fade, each in its own time and in a new colour."""
    colors = Palette(palette)
    star = (at.x * CELLS).astype(np.intp) * 4096 + (at.y * CELLS * 0.75).astype(np.intp)
    rate, start, hue = 0.12 + 0.16 * chance(star), chance(star, 1), chance(star, 2)
    shining = 0.15 + 0.85 * intensity

    def shade(frame: Frame) -> Picture:
        part, flare = np.modf(frame.time * rate + start)
        age = np.minimum(part / shining, 1).astype(np.float32)
        level = age * (1 - age) ** 2 * 6.75
        return dimmed(colors.cycle(hue + flare * 0.382), level)

    return shade
