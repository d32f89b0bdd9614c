"""Tunnel."""

import math

import numpy as np

from .. import controls
from ..kit import (
    Frame,
    Palette,
    Paletted,
    Picture,
    Points,
    Shader,
    bump,
    dimmed,
    effect,
    frequency,
    smoothstep,
)

RINGS, FARTHEST = 768, 1.3
HOOP = 0.1 + 0.9 * bump(np.linspace(-1, 1, 512, endpoint=False)) ** 2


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
    colors, hoops = Palette(palette), 1.7 * frequency(scale) ** 0.6
    # Colour depends on the distance from the middle alone, so it is worked out along one line.
    radii = np.arange(RINGS, dtype=np.float32) * (FARTHEST / RINGS)
    nearness, haze = np.log(radii + 0.02) * hoops, smoothstep(-0.16, 0.26, radii)
    across, down = {"Round": (1, 1), "Square": (0.85, 1), "Diamond": (0.75, 0.75)}[style]
    across, down = across * RINGS / FARTHEST, down * RINGS / FARTHEST
    meet = {"Round": np.hypot, "Square": np.maximum, "Diamond": np.add}[style]
    us, vs = at.u * across, at.v * down

    def shade(frame: Frame) -> Picture:
        u = np.abs(us - 0.2 * across * math.sin(frame.time * 0.37))
        v = np.abs(vs - 0.14 * down * math.sin(frame.time * 0.29))
        # Both the hoops and their ten colours come round after ten hoops.
        depth = frame.time * 0.6 % 10 - nearness
        hoop = HOOP.take(np.floor(depth * len(HOOP)).astype(np.intp) % len(HOOP))
        return Paletted(dimmed(colors.cycle(depth * 0.1), hoop * haze), meet(u, v).astype(np.intp))

    return shade
