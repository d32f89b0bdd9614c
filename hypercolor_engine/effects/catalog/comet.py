"""Comet."""

import numpy as np

from .. import controls
from ..kit import Frame, Palette, Picture, Points, Shader, along, dimmed, effect, smoothstep

CROSSING_S = 3.5


@effect(
    "Comet",
    "particle",
    "meteor chase trail shooting-star",
    [
        controls.speed(),
        controls.slider("scale", 0.5, "How long the tail is"),
        controls.angle(),
        controls.palette("Ice"),
    ],
)
def comet(at: Points, scale: float, angle: float, palette: str) -> Shader:
    """A bright head races across the room, trailing a tail that cools as it fades."""
    colors, tail = Palette(palette), 0.15 + 0.8 * scale
    sideways = along(at, angle + 90) - 0.5
    # Bending the front into an arrowhead gives it a nose on a matrix.
    course = along(at, angle) + 0.9 * sideways * sideways

    def shade(frame: Frame) -> Picture:
        behind = (frame.time / CROSSING_S % 1 - course) % 1
        heat = np.maximum(1 - behind / tail, 0) * smoothstep(0, 0.035, behind)
        return dimmed(colors.ramp(heat * heat * 1.15), 0.08 + 0.92 * np.minimum(heat * 1.15, 1))

    return shade
