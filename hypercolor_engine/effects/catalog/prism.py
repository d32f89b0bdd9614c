"""Prism."""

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
    dimmed,
    effect,
    mixed,
    moved,
    on_bulbs,
    polar,
    smoothstep,
)

WHITE = np.array([(1, 1, 1)], np.float32)


@effect(
    "Prism",
    "generative",
    "refraction glass beam fan colorful",
    [
        controls.speed(),
        controls.slider("scale", 0.5, "How widely the colours fan out"),
        controls.palette("Rainbow"),
    ],
    presets={
        "Dark Side": {"scale": 0.2, "speed": 0.3},
        "Sun Catcher": {"scale": 0.9, "palette": "Candy"},
    },
)
def prism(at: Points, scale: float, palette: str) -> Shader:
    """A white ray strikes a prism, and a fan of pure colours sweeps the room behind it."""
    colors, spread = Palette(palette), 0.4 + 1.4 * scale
    # A bulb stands in the fan, wherever it is in the room.
    u, v = on_bulbs(at, 0.5, at.u + 0.3), on_bulbs(at, 0.3, at.v + 0.22)
    radius, bearing = polar(moved(at, u, v))
    outside = np.maximum(v, np.abs(u) * 0.866 - v * 0.5) - 0.09
    glass = 0.45 * bump(outside / 0.035) + 0.12 * smoothstep(0, -0.02, outside)
    beyond, before = smoothstep(0.02, 0.14, radius), smoothstep(0.02, -0.04, u)
    stray = 0.16 * beyond * bump((bearing - 0.55) / 2.5)
    streaks = Waves(moved(at, bearing, radius), 2, seed=281, stretch=8)

    def shade(frame: Frame) -> Picture:
        swing = math.sin(frame.time * 0.4)
        place = (bearing - 0.55 - 0.6 * swing) / spread
        fan = smoothstep(0.62, 0.42, np.abs(place)) * beyond * (0.85 + streaks(frame.time, 0.15))
        ray = bump((v + u * (0.3 + 0.3 * swing)) / 0.05) * before
        return mixed(
            dimmed(colors.ramp(place * 0.9 + 0.42), np.maximum(fan, stray)),
            WHITE,
            np.maximum(ray, glass),
        )

    return shade
