"""Starfield."""

import math

import numpy as np

from .. import controls
from ..kit import (
    Frame,
    Palette,
    Picture,
    Points,
    Shader,
    bump,
    effect,
    polar,
    smoothstep,
    wave,
)
from ..sprites import Streams, fade


@effect(
    "Starfield",
    "particle",
    "space warp stars flight sci-fi",
    [
        controls.speed(),
        controls.slider("scale", 0.35, "How long the streaks are"),
        controls.intensity("How many stars there are"),
        controls.palette("Moonlight"),
    ],
    presets={
        "Hyperspace": {"speed": 0.85, "scale": 1, "intensity": 0.9, "palette": "Ice"},
        "Jump Gate": {"speed": 0.65, "scale": 0.7, "palette": "Synthwave"},
    },
)
def starfield(at: Points, scale: float, intensity: float, palette: str) -> Shader:
    """Stars stream out of a glowing point ahead, stretching and brightening as they fly past."""
    colors, (radius, bearing) = Palette(palette), polar(at)
    # Lanes are centred on the horizon, so that stars run the length of a strip that lies there.
    lane = (bearing / math.tau * 44 + 0.5) % 44
    stars = Streams(np.floor(lane), np.log(radius + 0.06) * 0.9, seed=161, spread=0.4)
    nearness = bump((lane % 1 - 0.5) * 1.6) * (0.3 + 0.9 * smoothstep(0, 0.5, radius))
    ahead, length = bump(radius / 0.2) ** 2, 0.1 + 0.5 * scale

    def shade(frame: Frame) -> Picture:
        behind, luck = stars(frame.time * 0.55)
        size = ((0.35 + 0.75 * intensity - luck) * 2.5).clip(0, 1)
        streak = fade(behind / length, 0.2, 0.8) * size * nearness
        return colors.glow(0.03 + ahead * (0.3 + 0.15 * wave(frame.time / 5)) + streak, 0.08)

    return shade
