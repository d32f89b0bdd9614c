"""Lissajous."""

import numpy as np

from .. import controls
from ..kit import Frame, Palette, Picture, Points, Shader, effect
from ..sprites import Sprites

TRAIL_S = 5
DOTS = 140


@effect(
    "Lissajous",
    "generative",
    "oscilloscope curve trail laser math retro",
    [
        controls.speed(),
        controls.slider("scale", 0.5, "How thick the line is"),
        controls.slider("lobes", 3, "How many loops the figure has", 2, 5, 1),
        controls.palette("Synthwave"),
    ],
    presets={
        "Oscilloscope": {"palette": "Emerald", "scale": 0.25, "speed": 0.65},
        "Figure of Eight": {"lobes": 2, "palette": "Ice", "scale": 0.7},
    },
)
def lissajous(at: Points, scale: float, lobes: float, palette: str) -> Shader:
    """A pen of light loops through a slowly turning figure, and its line fades behind it."""
    colors, sprites, radius = Palette(palette), Sprites(at), 0.08 + 0.11 * scale
    age = np.linspace(0, 1, DOTS)
    fading = (1 - age) * (0.55 + 0.9 * (1 - age) ** 12) / radius

    def shade(frame: Frame) -> Picture:
        angle = (frame.time - age * TRAIL_S) * (3.2 / lobes)
        sideways, upright = angle * (lobes - 1) + frame.time * 0.19, angle * lobes
        u, v = 0.6 * np.sin(sideways), 0.45 * np.sin(upright)
        # The pen lays ink by distance, or it would blot where it slows for a turn.
        pace = np.hypot(0.6 * (lobes - 1) / lobes * np.cos(sideways), 0.45 * np.cos(upright))
        ink = fading * pace * (3.2 * TRAIL_S / DOTS)
        return colors.glow(sprites.light(u, v, radius, ink), 0.2)

    return shade
