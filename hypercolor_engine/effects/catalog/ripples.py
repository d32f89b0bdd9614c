"""Ripples."""

import numpy as np

from .. import controls
from ..kit import Frame, Palette, Picture, Points, Shader, chance, dimmed, effect, frequency

LIFE_S = 5


@effect(
    "Ripples",
    "generative",
    "rain water pond rings calm",
    [
        controls.speed(),
        controls.scale(),
        controls.intensity("How hard it rains"),
        controls.palette("Ocean"),
    ],
    presets={
        "Zen Pond": {"intensity": 0, "speed": 0.35, "palette": "Emerald"},
        "Cloudburst": {"intensity": 1, "speed": 0.65, "palette": "Ice"},
    },
)
def ripples(at: Points, scale: float, intensity: float, palette: str) -> Shader:
    """Raindrops land on dark water and spread in fading rings."""
    colors, drops = Palette(palette), 2 + round(intensity * 6)
    sharpness = 13 * frequency(scale) ** 0.5

    def shade(frame: Frame) -> Picture:
        newest, since = divmod(frame.time / LIFE_S * drops, 1)
        order = np.arange(drops)
        age = ((order + since) / drops).astype(np.float32)[:, None]
        u, v = ((chance(int(newest) - order, axis) - 0.5).astype(np.float32) for axis in (1, 2))
        distance = np.sqrt((at.u - 1.2 * u[:, None]) ** 2 + (at.v - 0.9 * v[:, None]) ** 2)
        ring = np.maximum(1 - ((distance - age * 0.85) * sharpness) ** 2, 0) ** 2
        crest = (ring * (np.minimum(age * 14, 1) * (1 - age))).sum(axis=0)
        return dimmed(colors.ramp(crest), np.minimum(0.25 + 1.2 * crest, 1))

    return shade
