"""Tunnel."""

import math
from functools import lru_cache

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
    bump,
    dimmed,
    effect,
    fract,
    frequency,
    smoothstep,
)

RINGS, FARTHEST = 2048, 1.3
# Both the hoops and their ten colours come round after ten hoops.
STEPS, HAZES = 1280, 24


@lru_cache(maxsize=8)
def _walls(palette: str) -> Floats:
    """Return the colours at each depth, twice round, for each thickness of haze."""
    depth = np.arange(2 * STEPS) * (10 / STEPS)
    wall = dimmed(Palette(palette).cycle(depth / 10), 0.1 + 0.9 * bump(fract(depth) * 2 - 1) ** 2)
    return np.concatenate([wall * ((n + 1) / HAZES) for n in range(HAZES)])


@effect(
    "Tunnel",
    "generative",
    "warp portal depth hypnotic retro party",
    [
        controls.speed(),
        controls.scale(),
        controls.choice(
            "style", "Square", ("Round", "Square", "Diamond"), "The shape of the hoops"
        ),
        controls.palette("Neon"),
    ],
    presets={
        "Wormhole": {"style": "Round", "palette": "Aurora", "speed": 0.65},
        "Arcade": {"style": "Diamond", "palette": "Synthwave"},
    },
)
def tunnel(at: Points, scale: float, style: str, palette: str) -> Shader:
    """Hoops of neon rush past as you fly down a winding tunnel."""
    walls, hoops = _walls(palette), 1.7 * frequency(scale) ** 0.6
    radii = np.arange(RINGS) * (FARTHEST / RINGS)
    depth = np.floor(np.log(radii + 0.02) * (-hoops * STEPS / 10)) % STEPS
    haze = np.rint(smoothstep(-0.16, 0.26, radii) * HAZES) - 1
    rings = (haze * 2 * STEPS + depth).astype(np.intp)
    across, down = {"Round": (1, 1), "Square": (0.85, 1), "Diamond": (0.75, 0.75)}[style]
    across, down = across * RINGS / FARTHEST, down * RINGS / FARTHEST
    meet = {"Round": np.hypot, "Square": np.maximum, "Diamond": np.add}[style]
    us, vs = at.u * across, at.v * down

    def shade(frame: Frame) -> Picture:
        u = np.abs(us - 0.2 * across * math.sin(frame.time * 0.37))
        v = np.abs(vs - 0.14 * down * math.sin(frame.time * 0.29))
        indexes = rings.take(meet(u, v).astype(np.intp), mode="clip")
        return Paletted(walls, indexes, int(frame.time * 0.06 % 1 * STEPS))

    return shade
