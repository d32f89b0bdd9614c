"""TV Simulator."""

import math

from .. import controls
from ..kit import (
    Frame,
    Palette,
    Picture,
    Points,
    Shader,
    Waves,
    chance,
    effect,
)

SHOT_S = 3.5
SHOTS_IN_A_SCENE = 5
# Places that a scene may be set in, each from shadow to highlight. Most television is bluish.
SETS = (
    "#1840c0 #60a0ff #ffe8c8",
    "#080890 #1040e0 #50b0ff",
    "#802808 #ff8830 #ffd8a8",
    "#085030 #58b060 #a0d0ff",
    "#2018c0 #4878ff #ffb090",
    "#1030a0 #5090e0 #d0e8ff",
    "#083880 #30a0d0 #e0f0ff",
    "#301090 #a05090 #ffb878",
)


@effect(
    "TV Simulator",
    "utility",
    "television away vacation presence security stepped",
    [controls.speed(), controls.intensity("How much action there is")],
    presets={
        "Late Movie": {"speed": 0.35, "intensity": 0.25},
        "Car Chase": {"speed": 0.7, "intensity": 1},
    },
)
def tv_simulator(at: Points, intensity: float) -> Shader:
    """The light of a television that somebody is watching: shots drift, then cut to another."""
    sets = [Palette(colors) for colors in SETS]
    picture = Waves(at, 0.7, seed=231, count=5, drift=0.25)

    def shade(frame: Frame) -> Picture:
        # Bending time makes some shots long and others short.
        bent = frame.time + 1.7 * math.sin(frame.time * 0.31) + 0.5 * math.sin(frame.time * 0.83)
        shot = int(bent / SHOT_S)
        scene, exposure, action, cutaway = chance(
            [shot // SHOTS_IN_A_SCENE * 4, *range(shot * 4 + 1, shot * 4 + 4)], 236
        ).tolist()
        colors = sets[int((cutaway * 4 % 1 if cutaway < 0.5 else scene) * len(sets))]
        movement = picture(
            frame.time * (0.2 + 2.6 * intensity * action) + shot * 17, 0.3 + 0.4 * intensity
        )
        return colors.glow(0.2 + 0.6 * exposure + movement, 0.25)

    return shade
