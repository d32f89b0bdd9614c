"""Day and Night."""

import math

import numpy as np

from .. import controls
from ..kit import (
    Frame,
    Palette,
    Picture,
    Points,
    Shader,
    bump,
    chance,
    effect,
    mixed,
    polar,
    smoothstep,
)

DAY_S = 60
# From midnight to noon.
ZENITH = "#04063c #060850 #180c80 #3828c0 #0850ff #0058ff #0060ff"
HORIZON = "#0a1070 #181090 #a01890 #ff4c10 #ffa838 #40c0ff #30c8ff"
SUN, MOON = "#ff3000 #ffb020 #ffe070", np.array([(0.7, 0.8, 1)], np.float32)


@effect(
    "Day and Night",
    "scenic",
    "sky sun moon dusk dawn cycle nature",
    [controls.speed(), controls.slider("scale", 0.5, "How large the sun and the moon are")],
    presets={"Time Lapse": {"speed": 0.85}, "Long Day": {"speed": 0.1}},
)
def day_and_night(at: Points, scale: float) -> Shader:
    """Sun and moon take turns to cross a sky that passes through dawn, noon, dusk and stars."""
    zenith, horizon, sun, size = (
        Palette(ZENITH),
        Palette(HORIZON),
        Palette(SUN),
        0.06 + 0.14 * scale,
    )
    low, star = smoothstep(-0.1, 0.95, at.y), np.flatnonzero(chance(at.led, 8) < 0.025)
    pace = 0.6 + chance(at.led[star], 9)

    def shade(frame: Frame) -> Picture:
        angle = frame.time / DAY_S * math.tau
        east, height = -math.cos(angle), math.sin(angle)
        # The sun's side of the sky is ahead at dawn and behind at dusk.
        hour = 0.5 + 0.5 * height + at.u * (0.13 * east)
        sky = mixed(zenith.ramp(hour), horizon.ramp(hour), low)
        starlight = max(-height, 0) * (0.55 + 0.3 * np.sin(frame.time * pace))
        sky[star] = mixed(sky[star], MOON, starlight)
        side, body = (1, sun.pick(height * 1.3)) if height > 0 else (-1, MOON)
        distance = polar(at, 0.55 * east * side, 0.52 - 0.75 * abs(height))[0] / size
        halo = bump(distance / 4) * (0.3 + 0.15 * side)
        shine = np.maximum(smoothstep(1.15, 0.85, distance), halo) * min(abs(height) * 6, 1)
        return mixed(sky, body, shine)

    return shade
