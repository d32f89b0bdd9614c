"""Dunes."""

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
    bump,
    effect,
    frequency,
    polar,
    smoothstep,
)

RIDGES = 4


@effect(
    "Dunes",
    "scenic",
    "desert sand hills landscape parallax warm calm",
    [controls.speed(), controls.scale(), controls.palette("Desert")],
    presets={
        "Blue Ridge": {"palette": "Moonlight", "scale": 0.4},
        "Rolling Downs": {"palette": "Forest", "scale": 0.65},
    },
)
def dunes(at: Points, scale: float, palette: str) -> Shader:
    """Ridges of sand glide past under a low sun, the near ones faster and darker than the far."""
    colors, across = Palette(palette), at.u * frequency(scale)
    sun = polar(at, 0.25, -0.27)[0]
    sky = 0.45 + 0.5 * bump(sun / 1.1) + 0.3 * smoothstep(0.13, 0.1, sun)
    haze = Waves(at, 0.7, seed=261, count=3, stretch=0.25, drift=0.2)

    def shade(frame: Frame) -> Picture:
        tone = sky + haze(frame.time * 0.4, 0.18)
        for ridge in range(RIDGES):
            number, travel = 7.5 - 1.1 * ridge, frame.time * (0.16 + 0.09 * ridge) + ridge * 2.3
            phase = across * number + travel % math.tau
            swell = np.sin(across * (number * 0.43) + travel * 0.43 % math.tau)
            # Wind leaves one face of a dune steeper than the other.
            phase += 0.5 * np.sin(phase)
            depth = at.y - (0.3 + 0.18 * ridge) + 0.085 * np.sin(phase) + 0.05 * swell
            sand = 0.56 - 0.11 * ridge + 0.16 * np.cos(phase) - 0.9 * depth
            tone += (sand - tone) * smoothstep(-0.015, 0.015, depth)
        return colors.glow(tone, 0.3)

    return shade
