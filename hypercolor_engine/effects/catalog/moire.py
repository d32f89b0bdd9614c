"""Moire."""

import math

import numpy as np

from .. import controls
from ..kit import Frame, Palette, Picture, Points, Shader, effect, frequency, polar


@effect(
    "Moire",
    "generative",
    "interference rings op-art hypnotic retro",
    [
        controls.speed(),
        controls.scale(),
        controls.intensity("How clearly the rings show"),
        controls.palette("Toxic"),
    ],
    presets={
        "Double Slit": {"intensity": 0, "palette": "Emerald"},
        "Op Art": {"intensity": 1, "palette": "Synthwave"},
    },
)
def moire(at: Points, scale: float, intensity: float, palette: str) -> Shader:
    """Two sets of rings slide over each other, and fans of light open where they agree."""
    colors, number = Palette(palette), 20 * frequency(scale) ** 0.7

    def shade(frame: Frame) -> Picture:
        time = frame.time
        one = polar(at, 0.3 + 0.2 * math.sin(time * 0.23), 0.3 * math.sin(time * 0.17))[0]
        other = polar(at, -0.3 + 0.2 * math.sin(time * 0.19), -0.3 * math.cos(time * 0.13))[0]
        fans = 0.5 + 0.5 * np.cos((one - other) * number * 0.75)
        rings = 0.5 + 0.5 * np.cos((one + other) * number - time * 2 % math.tau)
        return colors.glow(fans * (1 - intensity * rings), 0.08)

    return shade
