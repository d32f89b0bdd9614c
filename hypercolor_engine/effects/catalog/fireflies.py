"""Fireflies."""

import math

import numpy as np

from .. import controls
from ..kit import (
    Frame,
    Picture,
    Points,
    Shader,
    effect,
    frequency,
    smoothstep,
)
from ..shades import glow_of, graded
from ..sprites import Lives, Sprites, fade


@effect(
    "Fireflies",
    "particle",
    "summer night garden glow calm nature",
    [
        controls.speed(),
        controls.scale(),
        controls.intensity("How many there are"),
        controls.slider("unison", 0, "How closely they keep time with one another"),
        controls.color("#d8ff08"),
    ],
    presets={
        "Smoky Mountains": {"unison": 0.9, "intensity": 0.9, "color": "#ffc814"},
        "Will-o'-the-Wisp": {"speed": 0.35, "scale": 0.8, "intensity": 0.2, "color": "#20ffd0"},
    },
)
def fireflies(
    at: Points, scale: float, intensity: float, unison: float, color: list[float]
) -> Shader:
    """Fireflies wander over a dark meadow, each kindling for a moment in a halo of its own."""
    sprites, count = Sprites(at), round((12 + 40 * intensity) * frequency(scale) ** 0.7)
    flies = Lives(count, 11, seed=131)
    meadow = np.outer(np.linspace(1, 0, 256) ** 4, (0, 0.1, 0.08))
    colors = (glow_of(color) + meadow).clip(0, 1).astype(np.float32)
    radius = np.repeat([0.09, 0.28], count) / frequency(scale) ** 0.5

    def shade(frame: Frame) -> Picture:
        age, (across, down, loop, turn, beat, _) = flies(frame.time)
        u = (across - 0.5) * 1.3 + 0.16 * np.sin(age * 7 + loop * 40)
        v = (down - 0.5) + 0.11 * np.sin(age * 9 + turn * 40)
        blink = frame.time / 3.6 % 1 + beat * (1 - unison) - u * 0.2 * unison
        lit = smoothstep(-0.2, 0.9, np.sin(blink * math.tau)) * fade(age, 0.1, 0.1)
        level = np.concatenate([lit * 1.05, lit * 0.22])
        return graded(colors, sprites.light(np.tile(u, 2), np.tile(v, 2), radius, level))

    return shade
