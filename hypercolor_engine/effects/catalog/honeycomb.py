"""Honeycomb."""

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
    on_bulbs,
    smoothstep,
)

ROW_HEIGHT = math.sqrt(3)


@effect(
    "Honeycomb",
    "generative",
    "hexagons tiles panels geometric warm",
    [
        controls.speed(),
        controls.scale(),
        controls.intensity("How many cells are full"),
        controls.palette("Gold"),
    ],
    presets={
        "Force Field": {"palette": "Ice", "scale": 0.38, "speed": 0.62},
        "Hex Panels": {"palette": "Neon", "intensity": 0.8, "scale": 0.6},
    },
)
def honeycomb(at: Points, scale: float, intensity: float, palette: str) -> Shader:
    """Six-sided cells fill with light from their middles and drain again, in passing tides."""
    colors, density = Palette(palette), 3.1 * frequency(scale)
    u, v = at.u * density, at.v * density
    # The centres of hexagons lie on two rectangular grids; a point belongs to the nearer.
    (u1, v1), (u2, v2) = (
        (fract(u + shift) - 0.5, (fract(v / ROW_HEIGHT + shift) - 0.5) * ROW_HEIGHT)
        for shift in (0, 0.5)
    )
    first = u1 * u1 + v1 * v1 < u2 * u2 + v2 * v2
    du, dv = np.where(first, u1, u2), np.where(first, v1, v2)
    outward = np.maximum(2 * np.abs(du), np.abs(du) + np.abs(dv) * ROW_HEIGHT)
    outward = on_bulbs(at, 0.4, outward)
    wall = 0.2 + 0.8 * smoothstep(1, 0.82, outward)
    centres = moved(at, (u - du) / density, (v - dv) / density)
    tide = Waves(centres, density / 4, seed=181, count=7, octaves=1.5, drift=0.1)

    def shade(frame: Frame) -> Picture:
        full = tide(frame.time * 0.5, 0.9) + 0.1 + intensity
        honey = smoothstep(-0.15, 0.25, full * 1.3 - outward)
        return dimmed(colors.ramp(full * 0.8 - 0.3 * outward), wall * (0.25 + 0.75 * honey))

    return shade
