"""Lava Lamp."""

import numpy as np

from .. import controls
from ..kit import (
    Frame,
    Palette,
    Picture,
    Points,
    Shader,
    chance,
    dimmed,
    effect,
    frequency,
    smoothstep,
)

BLOBS = 6


@effect(
    "Lava Lamp",
    "ambient",
    "blobs retro slow warm lounge",
    [controls.speed(), controls.scale(), controls.palette("Sunset")],
    presets={
        "Groovy": {"palette": "Toxic"},
        "Molten Wax": {"palette": "Ember", "scale": 0.65, "speed": 0.35},
    },
)
def lava_lamp(at: Points, scale: float, palette: str) -> Shader:
    """Molten blobs drift up and down, melting together and pulling apart."""
    colors, blob = Palette(palette), np.arange(BLOBS)
    mass = ((0.105 + 0.07 * chance(blob, 1)) ** 2 / frequency(scale) ** 0.7).astype(np.float32)
    sway, bob = 0.09 + 0.1 * chance(blob, 2), 0.16 + 0.16 * chance(blob, 3)
    home = np.linspace(-0.5, 0.5, BLOBS)

    def shade(frame: Frame) -> Picture:
        u = (home + 0.17 * np.sin(frame.time * sway + blob * 1.3)).astype(np.float32)
        v = (0.42 * np.sin(frame.time * bob + blob * 2.4)).astype(np.float32)
        wax = mass @ (1 / ((at.u - u[:, None]) ** 2 + (at.v - v[:, None]) ** 2 + 0.012))
        heat = 0.55 * smoothstep(0.75, 1.15, wax) + 0.45 * smoothstep(0.9, 2.4, wax)
        return dimmed(colors.ramp(heat), 0.3 + 0.7 * smoothstep(0.4, 1.1, wax))

    return shade
