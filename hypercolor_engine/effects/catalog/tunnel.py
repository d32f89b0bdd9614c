"""Tunnel."""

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
    dimmed,
    effect,
    fract,
    frequency,
    smoothstep,
)


@effect(
    "Tunnel",
    "generative",
    "warp portal depth hypnotic retro party",
    [
        controls.speed(),
        controls.scale(),
        controls.choice(
            "style", "Square", ("Round", "Square", "Diamond"), "The shape of the hoops"
        ),
        controls.palette("Neon"),
    ],
    presets={
        "Wormhole": {"style": "Round", "palette": "Aurora", "speed": 0.65},
        "Arcade": {"style": "Diamond", "palette": "Synthwave"},
    },
)
def tunnel(at: Points, scale: float, style: str, palette: str) -> Shader:
    """Hoops of neon rush past as you fly down a winding tunnel."""
    colors, hoops = Palette(palette), 1.7 * frequency(scale) ** 0.6

    def shade(frame: Frame) -> Picture:
        u = np.abs(at.u - 0.2 * math.sin(frame.time * 0.37))
        v = np.abs(at.v - 0.14 * math.sin(frame.time * 0.29))
        if style == "Round":
            radius = np.sqrt(u * u + v * v)
        else:
            radius = np.maximum(u * 0.85, v) if style == "Square" else (u + v) * 0.75
        # Both the hoops and their ten colours come round after ten hoops.
        depth = frame.time * 0.6 % 10 - np.log(radius + 0.02) * hoops
        hoop = bump(fract(depth) * 2 - 1) ** 2
        return dimmed(
            colors.cycle(depth * 0.1), (0.1 + 0.9 * hoop) * smoothstep(-0.16, 0.26, radius)
        )

    return shade
