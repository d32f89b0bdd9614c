"""Comet."""

import numpy as np

from .. import controls
from ..kit import (
    Frame,
    Palette,
    Picture,
    Points,
    Shader,
    Waves,
    along,
    effect,
    fract,
    moved,
    smoothstep,
)

CROSSING_S = 3.5


@effect(
    "Comet",
    "particle",
    "meteor chase trail shooting-star",
    [
        controls.speed(),
        controls.slider("scale", 0.5, "How long the tail is"),
        controls.angle(),
        controls.toggle("follow_wire", False, "Run along each device, and so around rings"),
        controls.palette("Ice"),
    ],
    presets={
        "Phoenix": {"palette": "Ember", "scale": 0.9},
        "Orbit": {"follow_wire": True, "palette": "Amethyst"},
    },
)
def comet(at: Points, scale: float, angle: float, follow_wire: bool, palette: str) -> Shader:
    """A bright head races across the room, trailing a tail that frays and cools as it fades."""
    colors, tail = Palette(palette), 0.15 + 0.8 * scale
    sideways = along(at, angle + 90) - 0.5
    # Bending the front gives it a nose on a matrix.
    course = at.fraction if follow_wire else along(at, angle) + 1.3 * sideways * sideways
    strength = 1.1 if follow_wire else 1.15 - 2 * sideways * sideways
    wisps = Waves(moved(at, course, sideways * 6), 1.3, seed=13, count=6)

    def shade(frame: Frame) -> Picture:
        behind = fract(frame.time / CROSSING_S % 1 - course)
        spent = behind / tail * (1 + wisps(frame.time * 2, 0.5))
        heat = np.maximum(1 - spent, 0) * smoothstep(0, 0.035, behind) * smoothstep(1, 0.8, behind)
        return colors.glow(heat * np.sqrt(heat) * strength, 0.08)

    return shade
