"""Nebula."""

import numpy as np

from .. import controls
from ..kit import (
    Frame,
    Palette,
    Picture,
    Points,
    Shader,
    Waves,
    bump,
    chance,
    dimmed,
    effect,
    frequency,
    mixed,
    moved,
    smoothstep,
)

STARLIGHT = np.array([(0.85, 0.9, 1)], np.float32)


@effect(
    "Nebula",
    "scenic",
    "space stars cosmic night purple calm",
    [
        controls.speed(),
        controls.scale(),
        controls.intensity("How much gas glows"),
        controls.slider("stars", 0.4, "How many stars shine through"),
        controls.palette("Neon"),
    ],
    presets={
        "Pillars of Creation": {"palette": "Peacock"},
        "Orion": {"palette": "Galaxy", "intensity": 0.7},
    },
)
def nebula(at: Points, scale: float, intensity: float, stars: float, palette: str) -> Shader:
    """Veils of glowing gas curl through deep space, split by dark dust and pricked with stars."""
    cycles, colors = frequency(scale), Palette(palette)
    curl_u, curl_v = (Waves(at, 1.5 * cycles, seed=s)(0, 0.16 / cycles) for s in (101, 105))
    space = moved(at, at.u + curl_u, at.v + curl_v)
    gas = Waves(space, 0.9 * cycles, seed=111, count=14, octaves=3.3, drift=0.08)
    dust = Waves(space, 0.7 * cycles, seed=115, count=12, octaves=3.5, drift=-0.05)
    tint = Waves(space, 0.55 * cycles, seed=121, count=3)
    star = np.flatnonzero(chance(at.led, 3) < 0.035 * stars)
    pace = 0.4 + chance(at.led[star], 4)

    def shade(frame: Frame) -> Picture:
        glow = smoothstep(-0.4 - intensity, 1.2 - intensity, gas(frame.time * 0.2))
        glow *= 1 - 0.75 * bump(dust(frame.time * 0.15, 3) - 0.9)
        sky = dimmed(colors.ramp(0.5 + tint(frame.time * 0.15, 0.6)), 0.1 + 0.9 * glow)
        sky[star] = mixed(sky[star], STARLIGHT, np.sin(frame.time * pace + pace * 90) ** 4)
        return sky

    return shade
