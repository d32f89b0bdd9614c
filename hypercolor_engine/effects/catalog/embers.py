"""Embers."""

import math

import numpy as np

from .. import controls
from ..kit import (
    Frame,
    Palette,
    Picture,
    Points,
    Shader,
    Waves,
    effect,
    frequency,
    smoothstep,
)
from ..sprites import Lives, Sprites, fade


@effect(
    "Embers",
    "particle",
    "fire campfire warm rising cozy night",
    [
        controls.speed(),
        controls.scale(),
        controls.intensity("How many fly up"),
        controls.palette("Ember"),
    ],
    presets={"Spirit Motes": {"speed": 0.35, "palette": "Lagoon"}},
)
def embers(at: Points, scale: float, intensity: float, palette: str) -> Shader:
    """Glowing specks curl up from a bed of coals, and cool from gold to red as they climb."""
    colors, sprites = Palette(palette), Sprites(at)
    specks = Lives(round((12 + 56 * intensity) * frequency(scale) ** 0.7), 5, seed=121, spread=0.4)
    coals = Waves(at, 3, seed=125, count=5, stretch=1.5)
    bed = 0.12 + 0.5 * smoothstep(0.6, 1.05, at.y)
    size = frequency(scale) ** -0.5

    def shade(frame: Frame) -> Picture:
        age, (place, curl, bulk, lift, *_) = specks(frame.time)
        eddy = np.sin(age * (5 + 6 * lift) + curl * 40)
        u = (place - 0.5) * 1.4 + age * (0.12 * eddy + 0.2 * math.sin(frame.time * 0.3))
        v = 0.56 - age * (1 + 0.4 * lift)
        heat = (
            fade(age, 0.08, 0.2) * (1.15 - 0.65 * age) * (0.85 + 0.15 * np.sin(age * 40 + curl * 9))
        )
        radius = (0.045 + 0.035 * bulk) * size
        flying = sprites.light(u, v, radius, heat, radius * 1.4)
        return colors.glow(bed * (0.8 + coals(frame.time * 0.8, 0.8)) + flying, 0.04)

    return shade
