"""Color Cycle."""

import numpy as np

from .. import controls
from ..kit import Frame, Palette, Picture, Points, Shader, effect, fill, to_colors, wave

LOOP_S = 30


@effect(
    "Color Cycle",
    "ambient",
    "colorloop fade slow mood bulb",
    [
        controls.speed(),
        controls.intensity("How far the light dips between colours", 0),
        controls.palette("Rainbow"),
    ],
    presets={
        "Mood Ring": {"palette": "Peacock", "intensity": 0.6, "speed": 0.35},
        "Slow Burn": {"palette": "Lava", "speed": 0.3},
    },
)
def color_cycle(at: Points, intensity: float, palette: str) -> Shader:
    """Every light shows the same colour, and melts from it into the next."""
    loop = to_colors(Palette(palette).cycle(np.arange(257) / 256))

    def shade(frame: Frame) -> Picture:
        turns = frame.time / LOOP_S % 1
        step, part = divmod(turns * 256, 1)
        color = loop[int(step)] * (1 - part) + loop[int(step) + 1] * part
        return fill(at, color, 1 - intensity * wave(turns * 6) ** 2)

    return shade
