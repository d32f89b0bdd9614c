"""Laser Show."""

import math

import numpy as np

from .. import controls
from ..kit import Frame, Picture, Points, Shader, bump, chance, effect, fract, frequency
from ..music import Show, coasting, heard, hop, pulse, to_and_fro


@effect(
    "Laser Show",
    "audio",
    "music beat tempo beams fan club rave party",
    [controls.speed(), controls.scale(), controls.palette("Neon")],
    presets={"Warehouse Rave": {"palette": "Toxic", "scale": 0.35}},
)
def laser_show(at: Points, scale: float, palette: str) -> Shader:
    """Two fans of laser beams cross through the haze, and swing to a new pose on every beat."""
    show = Show(at, palette)
    left, right = (np.arctan2(at.u * side + 0.5, 0.75 - at.v) for side in (1, -1))
    poses = chance(np.arange(64), 451).reshape(32, 2)
    beams = 2.6 * frequency(scale) ** 0.6

    def shade(frame: Frame) -> Picture:
        sound = heard(frame)
        (step, moved), (bar, turned) = hop(sound), hop(sound, 8)
        aim, spread = (poses[(step - 1) % 32] * (1 - moved) + poses[step % 32] * moved).tolist()
        strike, tone = pulse(sound), (bar + turned) * 0.23
        aim = 0.3 + 0.3 * aim + 0.1 * math.sin(frame.time * 0.3)
        one, other = (
            bump((fract((side - aim) * (beams * (0.7 + 0.7 * spread))) - 0.5) * 4.5)
            for side in (left, right)
        )
        first, second = 0.35 * to_and_fro(tone), 0.6 + 0.4 * to_and_fro(tone + 0.3)
        hue = first + (second - first) * other / (one + other + 0.01)
        veil = coasting(sound)
        level = np.maximum(one, other) * (0.78 + 0.25 * strike - 0.58 * veil) + (0.08 + 0.07 * veil)
        return show(hue, level, (first, strike))

    return shade
