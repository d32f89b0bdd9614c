"""Kaleidoscope."""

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
    dimmed,
    effect,
    fract,
    frequency,
    moved,
    polar,
    smoothstep,
)


@effect(
    "Kaleidoscope",
    "generative",
    "mandala mirror symmetry psychedelic party",
    [
        controls.speed(),
        controls.scale(),
        controls.slider("mirrors", 6, "How many times the pattern repeats", 2, 10, 1),
        controls.palette("Cyberpunk"),
    ],
    presets={
        "Mandala": {"mirrors": 8, "palette": "Desert", "speed": 0.35},
        "Ice Crystal": {"palette": "Ice", "scale": 0.42},
    },
)
def kaleidoscope(at: Points, scale: float, mirrors: float, palette: str) -> Shader:
    """Petals of coloured glass tumble between mirrors, opening out from the centre."""
    cycles, colors = frequency(scale), Palette(palette)
    radius, bearing = polar(at)
    folded = np.abs(fract(bearing / math.tau * mirrors) - 0.5) * (math.tau / mirrors)
    wedge = moved(at, radius * np.cos(folded), radius * np.sin(folded))
    shapes = Waves(wedge, 2.6 * cycles, seed=161, count=5, drift=0.08)
    tints = Waves(wedge, 1.3 * cycles, seed=167, count=3, drift=0.1)

    def shade(frame: Frame) -> Picture:
        shape = shapes(frame.time * 0.6)
        # The colour changes in the dark line between two petals.
        hue = tints(frame.time * 0.4, 0.25) + np.sign(shape) * 0.11
        return dimmed(colors.cycle(hue, frame.time / 30), smoothstep(-0.03, 0.3, np.abs(shape)))

    return shade
