"""Mosaic."""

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
    fract,
    frequency,
    on_bulbs,
    smoothstep,
)

FLIP_S = 5


@effect(
    "Mosaic",
    "generative",
    "tiles flip squares geometric pixel",
    [
        controls.speed(),
        controls.scale(),
        controls.intensity("How far the tiles fall out of step", 0.3),
        controls.palette("Lagoon"),
    ],
    presets={
        "Alhambra": {"palette": "Peacock", "scale": 0.38},
        "Departure Board": {"palette": "Gold", "intensity": 1, "speed": 0.65},
    },
)
def mosaic(at: Points, scale: float, intensity: float, palette: str) -> Shader:
    """Square tiles turn over in a diagonal wave, each showing a new colour on its back."""
    colors, density = Palette(palette), 4 * frequency(scale)
    across, down = at.u * density, at.v * density + 0.5
    column, row = np.floor(across), np.floor(down)
    tile = (column * 1009 + row).astype(np.intp)
    aside, above = (on_bulbs(at, 0, np.abs(fract(side) * 2 - 1)) for side in (across, down))
    glaze = (0.15 + 0.85 * smoothstep(1.0, 0.85, above)) * (1 - 0.4 * chance(tile, 3) ** 2).astype(
        np.float32
    )
    lag = ((column + row) / density * 0.3 + intensity * chance(tile, 1)).astype(np.float32)
    tint = (0.14 * chance(tile, 2)).astype(np.float32)

    def shade(frame: Frame) -> Picture:
        # The colours come round after a hundred flips.
        flips = frame.time / FLIP_S % 100 - lag
        width = smoothstep(0.5, 0.28, np.abs(fract(flips) - 0.5)) ** 0.7
        face = smoothstep(0.0, 0.15, width - aside) * glaze * (0.4 + 0.6 * width)
        return dimmed(
            colors.cycle(np.floor(flips) * 0.19 + tint),
            0.06 + 0.94 * face * smoothstep(0, 0.2, width),
        )

    return shade
