"""Trio."""

import math

import numpy as np

from .. import controls
from ..kit import Frame, Picture, Points, Shader, effect, frequency
from ..music import Show, heard, levels, to_and_fro
from ..sprites import Sprites

HUES = np.array([0.05, 0.52, 1], np.float32)


@effect(
    "Trio",
    "audio",
    "music bands bass mid treble orbs energy",
    [controls.speed(), controls.scale(), controls.palette("Aurora")],
    presets={
        "Primary Players": {"palette": "Rainbow"},
        "Three Suns": {"palette": "Ember", "scale": 0.7},
    },
)
def trio(at: Points, scale: float, palette: str) -> Shader:
    """Three orbs circle one another, and swell with the bass, the voices and the treble."""
    show, orbs = Show(at, palette), Sprites(at)
    sizes = np.array([0.5, 0.44, 0.38], np.float32) / frequency(scale) ** 0.4
    thirds = np.arange(3) * math.tau / 3

    def shade(frame: Frame) -> Picture:
        sound = heard(frame)
        now = levels(sound)
        swell = np.array(now[1:], np.float32)
        turn = thirds + frame.time * 0.15 + sound.totals.overall * 0.9
        u, v, radius = 0.45 * np.cos(turn), 0.2 * np.sin(turn), sizes * (0.5 + 0.8 * swell)
        hue, light = orbs.tinted(u, v, radius, 0.7 + swell, HUES)
        # Each stands in a faint column of its own light, for strips that it does not cross.
        tint, haze = orbs.tinted(u, v, radius * 1.3, 0.2 + 0.4 * swell, HUES, tall=3)
        hue = (hue * light + tint * haze) / (light + haze + 1e-6)
        return show(hue, np.maximum(light, haze) + 0.05, (to_and_fro(turn[0] / 20), now.overall))

    return shade
