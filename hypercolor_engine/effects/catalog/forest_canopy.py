"""Forest Canopy."""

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
    effect,
    frequency,
    rotated,
    smoothstep,
)


@effect(
    "Forest Canopy",
    "scenic",
    "trees leaves green sunlight dappled calm nature",
    [
        controls.speed(),
        controls.scale(),
        controls.intensity("How much sun gets through"),
        controls.palette("Forest"),
    ],
    presets={
        "Maple Grove": {"palette": "Copper"},
        "Hanami": {"palette": "Blossom", "intensity": 0.65},
    },
)
def forest_canopy(at: Points, scale: float, intensity: float, palette: str) -> Shader:
    """Coins of sunlight open and close in deep green shade as gusts stir the leaves."""
    cycles, colors = frequency(scale), Palette(palette)
    gaps = Waves(at, 1.1 * cycles, seed=91, count=8, octaves=1.5)
    gusts = Waves(at, 0.5, seed=95, count=3, drift=0.3)
    slant, layers = rotated(at, 30), []
    for density in (5 * cycles, 8 * cycles):
        cell = pebbles(slant.u * density * 0.8 + density, slant.v * density)
        coin = smoothstep(0.5, 0.22, cell.seed)
        layers.append((coin, (chance(cell.number) * math.tau).astype(np.float32)))

    def shade(frame: Frame) -> Picture:
        opening = gaps(frame.time * 0.25) + intensity - 0.4
        sway = gusts(frame.time * 0.7, 3.5)
        light = 0.17 + 0.17 * opening
        for pace, (coin, phase) in zip((0.9, 1.4), layers, strict=True):
            flutter = np.sin(phase + sway + frame.time * pace % math.tau)
            light += 0.62 * coin * smoothstep(-0.2, 0.9, opening + 0.5 * flutter)
        return colors.glow(light, 0.16)

    return shade
