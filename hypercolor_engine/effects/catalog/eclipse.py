"""Eclipse."""

import numpy as np

from .. import controls
from ..kit import (
    Frame,
    Palette,
    Picture,
    Points,
    Shader,
    Waves,
    effect,
    moved,
    on_bulbs,
    polar,
    smoothstep,
)

PASS_S = 36


@effect(
    "Eclipse",
    "scenic",
    "sun moon corona space dramatic",
    [
        controls.speed(),
        controls.scale(),
        controls.intensity("How far the corona reaches"),
        controls.palette("Sunset"),
    ],
    presets={
        "Ring of Fire": {"palette": "Ember", "intensity": 0.3},
        "Totality": {"palette": "Ice", "intensity": 0.8, "speed": 0.35},
    },
)
def eclipse(at: Points, scale: float, intensity: float, palette: str) -> Shader:
    """The moon slides over the sun and lingers there, while the corona streams out around it."""
    colors, size = Palette(palette), 0.12 + 0.24 * scale
    radius, bearing = polar(at)
    beyond = np.maximum(radius - size, 0)
    disc = smoothstep(size + 0.015, size - 0.015, radius)
    # A bulb behind the moon has no corona around it to show, so it only dims.
    earthshine = on_bulbs(at, 0.25, 0)
    outward = 0.5 + 0.25 * beyond
    rays = Waves(
        moved(at, np.cos(bearing) * outward, np.sin(bearing) * outward),
        1.2,
        seed=241,
        count=10,
        octaves=2,
    )

    def shade(frame: Frame) -> Picture:
        course = (frame.time / PASS_S + 0.22) % 1 * 2 - 1
        # Cubing holds the moon over the sun.
        gap = course**3 * (1.1 + size)
        totality = 1 / (1 + (gap / size * 2) ** 2)
        reach = (0.12 + 0.3 * intensity) * np.exp(rays(frame.time * 0.5, 0.2 + 0.7 * totality))
        light = np.exp(-beyond / reach) * (0.62 + 0.33 * totality) + 0.4 * disc
        moon = smoothstep(size - 0.03, size + 0.01, polar(at, gap, -0.25 * gap)[0])
        return colors.glow(light * np.maximum(moon, earthshine), 0.12)

    return shade
