"""Spotlights."""

import math

import numpy as np

from .. import controls
from ..kit import Floats, Frame, Palette, Picture, Points, Shader, effect, polar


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
    places = ((order + 0.5) / len(order)).tolist()
    views = [polar(at, 1.3 * (place - 0.5), -0.75) for place in places]
    distance, bearing = np.array(views).swapaxes(0, 1)
    bearing = bearing / width
    throw = (1.15 / (1 + 0.45 * distance)) ** 2
    # Light adds up before it is encoded, and squares are near enough to that.
    gels = Palette(palette).pick(order / max(len(order) - 1, 1)) ** 2
    # The haze is one more lamp, which shines evenly.
    gels = np.vstack([gels, 0.015 * gels[len(gels) // 2]])
    sways = [
        (0.55 + 0.13 * n, n * 2.2, math.pi / 2 + 0.7 * (x - 0.5)) for n, x in enumerate(places)
    ]

    def shade(frame: Frame) -> Picture:
        aims = [[(rest + 0.45 * math.sin(frame.time * a + b)) / width] for a, b, rest in sways]
        shares = np.empty((len(gels), len(at)), np.float32)
        shares[-1] = 1
        # This is `bump` squared, worked out in place.
        beams = np.subtract(bearing, np.array(aims, np.float32), out=shares[:-1])
        beams *= beams
        np.minimum(beams, 1, out=beams)
        beams -= 1
        beams *= beams
        beams *= beams
        beams *= throw
        light: Floats = shares.T.dot(gels)
        return np.sqrt(np.minimum(light, 1, out=light), out=light)

    return shade
