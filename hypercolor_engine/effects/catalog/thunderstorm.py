"""Thunderstorm."""

import math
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
    chance,
    effect,
    mixed,
    moved,
)

SLOT_S = 3.5
BOLT = np.array([(0.9, 0.92, 1)], np.float32)


@effect(
    "Thunderstorm",
    "scenic",
    "lightning storm weather night dramatic flash",
    [
        controls.speed(),
        controls.intensity("How often lightning strikes"),
        controls.palette("Moonlight"),
    ],
    presets={
        "Distant Rumble": {"intensity": 0.15, "palette": "Dusk"},
        "Tempest": {"intensity": 1, "palette": "Amethyst"},
    },
)
def thunderstorm(at: Points, intensity: float, palette: str) -> Shader:
    """Dark clouds churn until lightning forks through them and lights them from within."""
    colors = Palette(palette)
    cloud = Waves(at, 0.75, seed=211, count=14, octaves=2.8, stretch=0.6, drift=0.2)
    jags = Waves(moved(at, at.v * 0, at.v), 1.2, seed=221, count=12, octaves=3)

    @lru_cache(maxsize=1)
    def strike(slot: int) -> tuple[Floats, Floats]:
        """Return the glow in the clouds and the bolt, for one slot of time."""
        place, fork, side = (chance(range(3), slot) - 0.5).tolist()
        aside = at.u - place - jags(slot * 3, 0.12)
        branch = aside - np.maximum(at.v - 0.5 * fork + 0.1, 0) * math.copysign(0.7, side)
        return 1 / (1 + 7 * aside * aside), np.maximum(
            bump(aside / 0.05), 0.6 * bump(branch / 0.04)
        )

    def shade(frame: Frame) -> Picture:
        slot, since = divmod(frame.time, SLOT_S)
        luck, delay, nearness = chance(range(3, 6), int(slot)).tolist()
        billows = cloud(frame.time * 0.3, 0.75) + 0.5
        age = since - delay * 1.2
        if luck > 0.2 + 0.8 * intensity or age < 0:
            return colors.glow(billows * 0.3, 0.22)
        # One stroke, and a weaker one down the same path.
        flash = math.exp(-age * 5) + (0.7 * math.exp((0.4 - age) * 3.5) if age > 0.4 else 0)
        glow, bolt = strike(int(slot))
        sky = colors.glow(billows * (0.3 + 1.1 * flash * glow), 0.22)
        return mixed(sky, BOLT, bolt * min(1.4 * flash, 1)) if nearness > 0.3 else sky

    return shade
