"""Plaid."""

import numpy as np

from .. import controls
from ..kit import (
    Floats,
    Frame,
    Palette,
    Paletted,
    Picture,
    Points,
    Shader,
    dimmed,
    effect,
    fract,
    frequency,
    rotated,
    to_colors,
)

# The widths of the stripes in one repeat, and each one's place in the palette and brightness.
SETT = ((5, 0.0, 0.15), (1, 1.0, 1.0), (3, 0.0, 0.15), (6, 0.5, 1.0), (2, 0.0, 0.1), (5, 0.2, 0.9))
THREADS = 64


@effect(
    "Plaid",
    "generative",
    "tartan weave stripes check cozy",
    [controls.speed(), controls.scale(), controls.angle(20), controls.palette("Sunset")],
    presets={
        "Black Watch": {"palette": "Peacock", "angle": 0},
        "Lumberjack": {"palette": "Lava", "angle": 45, "scale": 0.6},
    },
)
def plaid(at: Points, scale: float, angle: float, palette: str) -> Shader:
    """Bands of warp and weft slide across each other, and glow where they cross."""
    widths, hues, levels = np.array(SETT).T
    stripes = dimmed(Palette(palette).pick(hues), levels).repeat(widths.astype(int) * THREADS, 0)
    # Soft edges let a band glide from one LED to the next.
    yarn: Floats = np.mean([np.roll(stripes, shift, 0) for shift in range(THREADS)], axis=0)
    cloth, repeat = rotated(at, angle), len(yarn)
    warp, weft = (
        (fract(side * 0.85 * frequency(scale)) * repeat).astype(np.intp)
        for side in (cloth.u, cloth.v)
    )
    bolt = 0.8 * np.tile(yarn, (2, 1))

    def shade(frame: Frame) -> Picture:
        down = to_colors(Paletted(bolt, warp, int(-frame.time / 13 % 1 * repeat)))
        across = to_colors(Paletted(bolt, weft, int(frame.time / 19 % 1 * repeat)))
        woven: Floats = down + across - down * across
        return woven

    return shade
