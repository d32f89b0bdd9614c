"""Stained Glass."""

import math

import numpy as np

from .. import controls
from ..cells import pebbles
from ..kit import (
    Frame,
    Palette,
    Picture,
    Points,
    Shader,
    Waves,
    chance,
    dimmed,
    effect,
    frequency,
    on_bulbs,
    smoothstep,
)


@effect(
    "Stained Glass",
    "generative",
    "voronoi panes window jewel colorful",
    [
        controls.speed(),
        controls.scale(),
        controls.slider("leading", 0.5, "How thick the dark lines are"),
        controls.palette("Rainbow"),
    ],
    presets={
        "Chartres": {"palette": "Dusk", "scale": 0.4},
        "Amber Lampshade": {"palette": "Autumn"},
    },
)
def stained_glass(at: Points, scale: float, leading: float, palette: str) -> Shader:
    """Sunlight wanders behind a window of jewel-coloured panes, kindling them in turn."""
    density = 3.3 * frequency(scale)
    pane = pebbles(at.u * density + 0.5, at.v * density + 0.5)
    tints = Palette(palette).scroller(chance(pane.number))
    glass = smoothstep(0.04 * leading - 0.01, 0.1 * leading, pane.border) * (1 - 0.4 * pane.seed**2)
    # A bulb that happened to lie on the lead would never light.
    glass = on_bulbs(at, 1, np.maximum(glass, 0.1))
    sun = Waves(at, 0.6, seed=151, count=3, drift=0.15)
    slant = (chance(pane.number, 1) * math.tau).astype(np.float32)

    def shade(frame: Frame) -> Picture:
        light = sun(frame.time * 0.4) + 0.35 * np.sin(slant + frame.time * 0.6 % math.tau)
        return dimmed(
            tints(frame.time / 150), glass * (0.36 + 0.64 * smoothstep(-0.6, 0.35, light))
        )

    return shade
