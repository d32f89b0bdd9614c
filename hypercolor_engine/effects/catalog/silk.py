"""Silk."""

import math

import numpy as np

from .. import controls
from ..kit import Frame, Palette, Picture, Points, Shader, Waves, effect, frequency, rotated


@effect(
    "Silk",
    "ambient",
    "satin fabric folds elegant smooth calm",
    [
        controls.speed(),
        controls.scale(),
        controls.intensity("How glossy the cloth is"),
        controls.angle(25),
        controls.palette("Ruby"),
    ],
    presets={
        "Royal Satin": {"palette": "Amethyst"},
        "Cloth of Gold": {"palette": "Gold", "intensity": 0.8, "speed": 0.4},
    },
)
def silk(at: Points, scale: float, intensity: float, angle: float, palette: str) -> Shader:
    """Folds of satin billow slowly, and a sheen slides along each one."""
    cycles, colors, cloth = frequency(scale), Palette(palette), rotated(at, angle)
    billow = Waves(cloth, 0.9 * cycles, seed=131, stretch=1.5)
    lamp = Waves(cloth, 0.7 * cycles, seed=137, count=3)
    pleats = cloth.u * 15 * cycles

    def shade(frame: Frame) -> Picture:
        fold = pleats + billow(frame.time * 0.4, 6) - frame.time * 0.35 % math.tau
        facing = 0.5 + 0.5 * np.sin(fold + 0.8 * np.sin(fold))
        sheen = facing**14 * (0.6 + lamp(frame.time * 0.5, 0.7))
        return colors.glow(0.04 + 0.5 * facing + sheen * intensity * 1.2, 0.1)

    return shade
