"""Clouds."""

import numpy as np

from .. import controls
from ..kit import (
    Frame,
    Picture,
    Points,
    Shader,
    Waves,
    dimmed,
    effect,
    fill,
    frequency,
    mixed,
    moved,
    smoothstep,
)


@effect(
    "Clouds",
    "scenic",
    "sky day weather wind calm nature",
    [
        controls.speed(),
        controls.scale(),
        controls.intensity("How much of the sky is covered"),
        controls.color("#0050ff", "sky", "The colour of the sky"),
        controls.color("#fff4e4", "sunlight", "The colour of the clouds' lit side"),
    ],
    presets={
        "Red Sky at Night": {"sky": "#300890", "sunlight": "#ff6420"},
        "Cotton Candy": {"sky": "#00a0ff", "sunlight": "#ff70c8"},
    },
)
def clouds(
    at: Points, scale: float, intensity: float, sky: list[float], sunlight: list[float]
) -> Shader:
    """Sunlit clouds drift across an open sky, billowing as they go."""
    cycles = frequency(scale)
    # Looking again, a little toward the sun, tells a cloud's lit side from its shaded one.
    vapour, sunward = (
        Waves(there, 0.75 * cycles, seed=81, count=22, octaves=3.4, stretch=0.6, drift=0.3)
        for there in (at, moved(at, at.u + 0.015 / cycles, at.v - 0.04 / cycles))
    )
    clear = dimmed(fill(at, sky), 0.55 + 0.45 * at.y.clip(0, 1))
    lit = np.array([sunlight[:3]], np.float32)

    def shade(frame: Frame) -> Picture:
        thickness = vapour(frame.time * 0.16)
        facing = (0.82 + 0.7 * (thickness - sunward(frame.time * 0.16))).clip(0.4, 1)
        return mixed(clear, lit, smoothstep(0.4 - intensity, 0.9 - intensity, thickness) * facing)

    return shade
