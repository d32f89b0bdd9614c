"""Ink Bloom."""

from functools import lru_cache

import numpy as np

from .. import controls
from ..kit import (
    Floats,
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
    polar,
    smoothstep,
    to_colors,
)

DROP_S = 4.5
WET_DROPS = 3


@effect(
    "Ink Bloom",
    "generative",
    "watercolor paint dye spreading calm",
    [controls.speed(), controls.intensity("How ragged the edges are"), controls.palette("Neon")],
    presets={
        "Indigo Dye": {"palette": "Moonlight", "speed": 0.4},
        "Peonies": {"palette": "Sunset", "intensity": 0.8},
    },
)
def ink_bloom(at: Points, intensity: float, palette: str) -> Shader:
    """Drops of ink bleed outward with feathered edges, each darkening as the next one lands."""
    colors, paper = Palette(palette), Waves(at, 2.2, seed=141, count=18, octaves=3)

    @lru_cache(maxsize=WET_DROPS + 1)
    def drop(number: int) -> tuple[Floats, Floats]:
        """Return how far each point is from a drop as ink travels, and the drop's colour."""
        u, v = number * 0.618034 % 1 - 0.5, number * 0.754878 % 1 - 0.5
        distance = polar(at, u, v * 0.7)[0] * np.exp(paper(number * 5, 0.08 + 0.4 * intensity))
        return distance, to_colors(colors.cycle(distance * 0.14, number * 0.29))

    def shade(frame: Frame) -> Picture:
        newest, since = divmod(frame.time / DROP_S, 1)
        sheet = np.zeros((len(at), 3), np.float32)
        for older in reversed(range(WET_DROPS)):
            distance, ink = drop(int(newest) - older)
            age = (older + since) / WET_DROPS
            soaked = 0.95 * age**0.65 - distance
            # Pigment gathers at the wet edge.
            pigment = (0.45 + 0.55 * bump(soaked * 3.5 - 0.2)) * min(2.2 * (1 - age), 1)
            cover = smoothstep(0, 0.07, soaked) * min(6 * (1 - age), 1)
            sheet = mixed(sheet, dimmed(ink, pigment), cover)
        return sheet

    return shade
