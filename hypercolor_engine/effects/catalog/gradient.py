"""Gradient."""

import math

import numpy as np

from .. import controls
from ..kit import Palette, Points, Shader, along, effect, polar

SWAY_S = 11


@effect(
    "Gradient",
    "ambient",
    "blend ombre wash calm",
    [
        controls.speed(0.3),
        controls.choice(
            "style",
            "Linear",
            ("Linear", "Mirrored", "Radial", "Along each device"),
            "How the colours are laid out",
        ),
        controls.angle(),
        controls.palette("Sunset"),
    ],
    presets={
        "Afterglow": {"style": "Radial", "palette": "Desert", "speed": 0.4},
        "Miami": {"palette": "Neon", "angle": 30, "speed": 0},
    },
)
def gradient(at: Points, style: str, angle: float, palette: str) -> Shader:
    """A palette lies across the room from end to end, and its colours sway gently."""
    colors, line = Palette(palette), along(at, angle)
    place = {
        "Linear": line,
        "Mirrored": 1 - np.abs(2 * line - 1),
        "Radial": 1 - polar(at)[0] / 0.72,
        "Along each device": at.fraction,
    }[style]
    # The ends stay put, so that every colour is always on show.
    slack = 0.25 * np.sin(place * math.pi)
    return lambda frame: colors.ramp(place + slack * math.sin(frame.time / SWAY_S * math.tau))
