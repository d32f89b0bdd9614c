"""Radar."""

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
)
from ..sprites import Lives, Sprites, fade

TURN_S = 4
CURVE = 0.12


@effect(
    "Radar",
    "fun",
    "sonar sweep scope submarine sci-fi green",
    [
        controls.speed(),
        controls.slider("scale", 0.5, "How long the screen glows"),
        controls.intensity("How many contacts there are"),
        controls.palette("Emerald"),
    ],
    presets={"Deep Sonar": {"speed": 0.35, "scale": 0.9, "palette": "Ocean"}},
)
def radar(at: Points, scale: float, intensity: float, palette: str) -> Shader:
    """A beam circles a glowing scope, and lights up range rings and contacts as it passes."""
    colors, sprites, (radius, bearing) = Palette(palette), Sprites(at), polar(at)
    contacts, turns = Lives(2 + round(10 * intensity), 30, seed=241), bearing / math.tau
    # A slight curve makes the beam run along a strip that lies through the middle.
    turns += radius * CURVE
    rings = bump((radius * 5 % 1 - 0.5) * 5)
    persistence = 0.3 + 0.7 * scale

    def shade(frame: Frame) -> Picture:
        beam = frame.time / TURN_S % 1
        since = beam - turns
        since -= np.floor(since)
        glow = fade(since / persistence, 0.025, 0.975)
        age, (heading, reach, veer, *_) = contacts(frame.time)
        heading, reach = heading + (veer - 0.5) * age * 0.2, 0.18 + 0.4 * reach
        echo = fade((beam - heading - reach * CURVE) % 1, 0.02, 0.98) * fade(age, 0.1, 0.1)
        blips = sprites.light(
            reach * np.cos(heading * math.tau),
            reach * np.sin(heading * math.tau) * 0.85,
            0.08,
            echo,
        )
        return colors.glow(0.02 + glow**3 * 0.72 + rings * (0.07 + 0.2 * glow) + blips, 0.08)

    return shade
