"""Marble."""

import math

import numpy as np

from .. import controls
from ..kit import Frame, Palette, Picture, Points, Shader, dimmed, effect, frequency, smoothstep

# Each pass of the comb: how closely its teeth stand, how far it drags, and how fast it moves.
COMBS = ((4.3, 0.2, 0.13), (7.1, 0.12, -0.17), (12.7, 0.055, 0.21))


@effect(
    "Marble",
    "generative",
    "ebru paint swirl liquid fluid art",
    [
        controls.speed(),
        controls.scale(),
        controls.intensity("How far the paint is stirred"),
        controls.palette("Coral"),
    ],
    presets={
        "Malachite": {"palette": "Emerald", "speed": 0.3},
        "Jupiter": {"palette": "Copper", "intensity": 0.3},
    },
)
def marble(at: Points, scale: float, intensity: float, palette: str) -> Shader:
    """Stripes of floating paint are combed into slow swirls, with dark veins between them."""
    colors, zoom, stir = Palette(palette), frequency(scale) * 0.8, 0.5 + 1.8 * intensity

    def shade(frame: Frame) -> Picture:
        u, v = at.u * zoom, at.v * zoom
        for teeth, drag, pace in COMBS:
            u += drag * stir * np.sin(v * teeth + frame.time * pace % math.tau)
            v += drag * stir * np.sin(u * teeth + (frame.time * pace * 0.73 + teeth) % math.tau)
        stripe = v + 0.4 * u + frame.time / 50 % 1
        vein = np.abs(np.sin(stripe * (3 * math.pi)))
        return dimmed(colors.cycle(stripe), 0.12 + 0.88 * smoothstep(0, 0.85, vein))

    return shade
