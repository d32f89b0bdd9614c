"""Fountain."""

import math

import numpy as np

from .. import controls
from ..kit import (
    Frame,
    Picture,
    Points,
    Shader,
    Waves,
    effect,
    smoothstep,
)
from ..shades import Shades
from ..sprites import Lives, Sprites, fade

DROPS = 150


@effect(
    "Fountain",
    "particle",
    "water jets spray garden dancing",
    [
        controls.speed(),
        controls.slider("scale", 0.5, "How wide it sprays"),
        controls.intensity("How much water flows"),
        controls.palette("Ocean"),
    ],
    presets={
        "Golden Geyser": {"speed": 0.62, "scale": 0.3, "palette": "Gold"},
        "Dancing Waters": {"speed": 0.42, "scale": 0.8, "palette": "Neon"},
    },
)
def fountain(at: Points, scale: float, intensity: float, palette: str) -> Shader:
    """Jets of water leap from the floor, sway apart and together, and arch down into a pool."""
    shades, sprites = Shades(palette), Sprites(at)
    drops, jet = Lives(DROPS, 2.6, seed=201, spread=0), np.arange(DROPS, dtype=np.float32) % 5 - 2
    pool, ripples = 0.14 + 0.45 * smoothstep(0.8, 1, at.y), Waves(at, 4, seed=205, stretch=0.5)
    leap = 4 - 0.32 * jet * jet

    def shade(frame: Frame) -> Picture:
        age, _ = drops(frame.time)
        # The nozzles move, so each drop keeps the aim that they had when it left.
        left = frame.time % (200 * math.pi) - age.astype(float) * 2.6
        aim = jet * (0.2 + 0.3 * scale) * (0.85 + 0.3 * np.sin(left * 0.7)) + 0.22 * np.sin(
            left * 0.43
        )
        u = aim * age
        v = 0.52 - leap * age * (1 - age) * (0.94 + 0.08 * np.sin(left * 0.9))
        level = fade(age, 0.15, 0.05) * (0.22 + 0.36 * intensity)
        hue, light = sprites.tinted(u, v, 0.062, level, 1.15 - age, 0.06 + 0.36 * np.abs(age - 0.5))
        return shades(hue * np.minimum(light * 3, 1), light + pool * (1 + ripples(frame.time * 2)))

    return shade
