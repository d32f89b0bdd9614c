"""Galaxy."""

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
    chance,
    effect,
    frequency,
    moved,
    polar,
    rotated,
    smoothstep,
)

TURN_S = 22


@effect(
    "Galaxy",
    "scenic",
    "space spiral stars cosmic milky-way night",
    [
        controls.speed(),
        controls.scale(),
        controls.slider("tilt", 0.5, "How far it leans from face-on"),
        controls.slider("arms", 2, "How many arms it has", 1, 5, 1),
        controls.palette("Galaxy"),
    ],
    presets={
        "Andromeda": {"tilt": 0.9, "palette": "Ice", "scale": 0.6},
        "Whirlpool": {"tilt": 0, "arms": 3, "palette": "Synthwave"},
    },
)
def galaxy(at: Points, scale: float, tilt: float, arms: float, palette: str) -> Shader:
    """Spiral arms turn around a blazing core, and stars kindle as an arm sweeps over them."""
    colors, sky, zoom = (
        Palette(palette),
        rotated(moved(at, at.u - 0.08, at.v + 0.07), -22),
        frequency(scale) ** 0.5,
    )
    disc = moved(at, sky.u * zoom, sky.v * zoom * (1 + 1.3 * tilt))
    radius, bearing = polar(disc)
    spiral = (bearing + 2.6 * np.log(radius + 0.08)) * round(arms)
    clumps = Waves(disc, 3, seed=251, count=10, octaves=2)
    core = 0.04 + 1.0 / (1 + (radius * 8) ** 2)
    stars = (chance(at.led, 6) ** 24).astype(np.float32)
    gas = smoothstep(0, 0.2, radius) * 0.62 / (1 + (radius * 1.4) ** 3) + 0.5 * stars

    def shade(frame: Frame) -> Picture:
        ragged = clumps(frame.time * 0.3, 0.5)
        arm = 0.5 + 0.5 * np.cos(spiral + ragged - frame.time / TURN_S * arms % 1 * math.tau)
        return colors.glow(core + gas * arm * arm * (1 + ragged), 0.1)

    return shade
