"""Warp Drive."""

import math

import numpy as np

from .. import controls
from ..kit import Frame, Picture, Points, Shader, bump, effect, fract, polar, smoothstep
from ..music import Show, folded, heard, levels, to_and_fro
from ..sprites import Streams

LANES = 22


@effect(
    "Warp Drive",
    "audio",
    "music energy rush streaks space tunnel",
    [controls.speed(), controls.intensity("How hard the music pushes"), controls.palette("Aurora")],
    presets={"Afterburner": {"palette": "Ember", "intensity": 0.8}},
)
def warp_drive(at: Points, intensity: float, palette: str) -> Shader:
    """Streaks of light rush out of the distance, faster and longer as the music drives harder."""
    radius, bearing = polar(at)
    spoke = (bearing / math.tau + 1) * LANES + 0.5
    streaks = Streams(spoke % LANES, np.log(radius + 0.1) * 0.9, seed=431)
    body = (1 - 0.6 * np.square(fract(spoke) * 2 - 1)) * smoothstep(-0.15, 0.25, radius)
    show = Show(at, palette)

    def shade(frame: Frame) -> Picture:
        sound = heard(frame)
        drive = levels(sound).overall
        pushed = (sound.totals.bass + sound.totals.overall) * (0.25 + 1.0 * intensity)
        behind, luck = streaks(frame.time * 0.12 + pushed)
        streak = bump(behind / (0.25 + 0.65 * drive)) * np.minimum(behind * 14, 1)
        tone = sound.totals.mid * 0.03 % 1
        level = 0.08 + streak * body * (0.75 + 0.35 * drive)
        return show(folded(luck * 0.3 + tone), level, (to_and_fro(tone + 0.15), drive))

    return shade
