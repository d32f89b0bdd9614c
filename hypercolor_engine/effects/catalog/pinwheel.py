"""Pinwheel."""

import math

import numpy as np

from .. import controls
from ..kit import Frame, Palette, Picture, Points, Shader, dimmed, effect, smoothstep


@effect(
    "Pinwheel",
    "fun",
    "spiral spin swirl party fan",
    [
        controls.speed(),
        controls.slider("arms", 3, "How many arms it has", 1, 6, 1),
        controls.slider("twist", 0.5, "How tightly the arms curl"),
        controls.palette("Rainbow"),
    ],
    presets={
        "Hypnotist": {"arms": 2, "twist": 1, "palette": "Amethyst"},
        "Windmill": {"arms": 4, "twist": 0, "palette": "Citrus"},
    },
)
def pinwheel(at: Points, arms: float, twist: float, palette: str) -> Shader:
    """Spiral arms of colour wheel around the middle of the room."""
    radius = np.hypot(at.u, at.v)
    bearing = np.arctan2(at.v, at.u) + radius * twist * 9
    colors = Palette(palette).scroller(bearing / math.tau)
    blades = bearing * arms

    def shade(frame: Frame) -> Picture:
        turns = frame.time / 9
        lit = smoothstep(-0.7, 0.5, np.sin(blades - turns * arms % 1 * math.tau))
        return dimmed(colors(-turns * 0.6), 0.12 + 0.88 * lit)

    return shade
