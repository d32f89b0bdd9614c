"""Spotlights."""

import math

import numpy as np

from .. import controls
from ..kit import Floats, Frame, Palette, Picture, Points, Shader, bump, effect, polar


@effect(
    "Spotlights",
    "fun",
    "stage beams concert searchlight party",
    [
        controls.speed(),
        controls.slider("scale", 0.5, "How wide the beams are"),
        controls.slider("lamps", 3, "How many lamps there are", 1, 6, 1),
        controls.palette("Neon"),
    ],
    presets={
        "Premiere": {"palette": "Ice", "lamps": 2, "speed": 0.4},
        "Main Stage": {"palette": "Rainbow", "lamps": 6, "scale": 0.25, "speed": 0.65},
    },
)
def spotlights(at: Points, scale: float, lamps: float, palette: str) -> Shader:
    """Coloured beams swing down through stage haze, and mix where they cross."""
    order, width = np.arange(round(lamps)), 0.12 + 0.4 * scale
    places = (order + 0.5) / len(order)
    views = [polar(at, 1.3 * (place - 0.5), -0.75) for place in places.tolist()]
    distance, bearing = np.array(views).swapaxes(0, 1)
    bearing = bearing / width
    throw = 1.15 / (1 + 0.45 * distance)
    # Light adds up before it is encoded, and squares are near enough to that.
    gels = Palette(palette).pick(order / max(len(order) - 1, 1)) ** 2
    haze = 0.015 * gels[len(gels) // 2, None].repeat(len(at), axis=0)

    def shade(frame: Frame) -> Picture:
        swing = 0.45 * np.sin(frame.time * (0.55 + 0.13 * order) + order * 2.2) + 0.7 * (
            places - 0.5
        )
        aim = ((math.pi / 2 + swing) / width).astype(np.float32)
        beams = bump(bearing - aim[:, None]) * throw
        light: Floats = (beams * beams).T.dot(gels) + haze
        return np.sqrt(light.clip(0, 1))

    return shade
