"""Borealis."""

import numpy as np

from .. import controls
from ..kit import (
    Frame,
    Palette,
    Picture,
    Points,
    Shader,
    Waves,
    dimmed,
    effect,
    frequency,
    smoothstep,
)


@effect(
    "Borealis",
    "scenic",
    "aurora northern-lights night calm nature",
    [
        controls.speed(),
        controls.scale(),
        controls.intensity("How much of the sky glows"),
        controls.palette("Aurora"),
    ],
    presets={
        "Solar Storm": {"intensity": 0.9, "speed": 0.7, "palette": "Neon"},
        "Polar Night": {"intensity": 0.25, "speed": 0.35},
    },
)
def borealis(at: Points, scale: float, intensity: float, palette: str) -> Shader:
    """Curtains of northern light ripple across a night sky, green at the hem and violet above."""
    cycles, colors = frequency(scale), Palette(palette)
    folds = Waves(at, 1.0 * cycles, seed=11, count=3, stretch=12)
    curtains = Waves(at, 1.7 * cycles, seed=21, stretch=4)
    rays = Waves(at, 9 * cycles, seed=31, count=5, stretch=30)

    def shade(frame: Frame) -> Picture:
        above_hem = 0.72 + folds(frame.time * 0.25, 0.3) - at.y
        shimmer = rays(frame.time * 0.8)
        # A curtain ends sharply below and thins out above; its reflection lights what is lower.
        drape = 0.3 + smoothstep(-0.14, 0.03, above_hem) * (0.7 - 0.45 * above_hem)
        glow = smoothstep(-0.45 - intensity, 0.7 - intensity, curtains(frame.time * 0.3) + shimmer)
        hue = np.abs(above_hem) * 1.25 + shimmer * 0.2 - glow * 0.25 + 0.1
        return dimmed(colors.ramp(hue), 0.1 + 0.9 * drape * (0.25 + 0.75 * glow))

    return shade
