"""Candle."""

import numpy as np

from ...model.layout import ASPECT
from .. import controls
from ..kit import (
    Frame,
    Paletted,
    Picture,
    Points,
    Shader,
    Waves,
    bump,
    effect,
    moved,
    on_bulbs,
    smoothstep,
)


@effect(
    "Candle",
    "ambient",
    "warm cozy flicker flame dinner",
    [
        controls.speed(),
        controls.intensity("How much the flames gutter"),
        controls.color("#ff9428"),
        controls.slider("flames", 1, "How many stand in a row", 1, 9, 1),
    ],
    presets={
        "Vigil": {"intensity": 0.15, "flames": 4},
        "Draughty Hall": {"intensity": 1, "flames": 3, "color": "#ff7010"},
    },
)
def candle(at: Points, intensity: float, color: list[float], flames: float) -> Shader:
    """A flame leans and stretches in a pool of warm light that reddens in a draught."""
    wick = (np.floor(at.x * flames) + 0.5) / flames - 0.5
    wicks = moved(at, wick * ASPECT, at.v * 0.15)
    flicker = Waves(at, 0.5 + 0.25 * flames, seed=7, count=6)
    lean = Waves(wicks, 2, seed=27)
    draught = Waves(at, 0.4, seed=17)
    # A bulb gives the light beside a flame, where the flicker shows.
    aside, up = on_bulbs(at, 1, (at.u - wicks.u) * flames**0.6), (0.2 - at.v) * flames**0.3
    pool = on_bulbs(at, 0.95, 0.52 + 0.36 / (1 + 7 * (aside * aside + (up - 0.15) ** 2)))
    bend, taper = np.maximum(up, 0) ** 2 * (0.3 + intensity), (5.5 + 14 * up).clip(5.5, 15)
    # Dim light is redder, and the heart of the flame is paler.
    level = np.linspace(0, 1.3, 1024, dtype=np.float32)[:, None]
    shades = np.minimum(level, 1) ** np.array([1, 1.5, 2], np.float32) * np.array(
        color[:3], np.float32
    )
    shades += (np.array([1, 0.85, 0.45], np.float32) * max(color[:3]) - shades).clip(
        0
    ) * smoothstep(0.95, 1.3, level)

    def shade(frame: Frame) -> Picture:
        unrest = (draught(frame.time * 0.9) + 0.8) * (0.1 + 0.75 * intensity)
        strength = 1 - np.minimum((flicker(frame.time * 6) + 0.3) * unrest, 0.7)
        across = (aside - bend * lean(frame.time * 2.5)) * taper
        upward = up / (0.38 * strength + 0.04) - 0.5
        flame = bump(np.sqrt(across * across + upward * upward))
        return Paletted(shades, ((pool * strength + 0.6 * flame) * 787).astype(np.intp))

    return shade
