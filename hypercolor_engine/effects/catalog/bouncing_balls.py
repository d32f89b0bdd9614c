"""Bouncing Balls."""

import numpy as np

from .. import controls
from ..kit import Frame, Picture, Points, Shader, effect, frequency
from ..shades import Shades
from ..sprites import Sprites

TRAIL = 7
HOPS = 0.84 ** np.arange(6)


@effect(
    "Bouncing Balls",
    "particle",
    "gravity playful juggling kids physics",
    [
        controls.speed(),
        controls.scale(),
        controls.slider("balls", 4, "How many balls there are", 1, 8, 1),
        controls.toggle("sideways", False, "Let them fall leftward, along a level strip"),
        controls.palette("Tropical"),
    ],
    presets={
        "Moon Gravity": {"speed": 0.3, "balls": 6, "palette": "Ice"},
        "Pinball Lane": {"scale": 0.35, "balls": 3, "sideways": True},
    },
)
def bouncing_balls(at: Points, scale: float, balls: float, sideways: bool, palette: str) -> Shader:
    """Balls bound from wall to wall, lower with each bounce, until a kick sends them up again."""
    shades, sprites, ball = Shades(palette, "#0c0428"), Sprites(at), np.arange(int(balls))[:, None]
    size, landings = 0.125 / frequency(scale) ** 0.5, np.append(0, HOPS.cumsum())
    pace, roll = 0.5 + 0.16 * (ball * 0.618 % 1), 0.085 + 0.07 * (ball * 0.382 % 1)
    # The first dot is a shaft of light through the ball, which shows it to a strip at any height.
    lag = np.append(0, np.arange(TRAIL)) * 0.04
    taper = 1 - np.arange(TRAIL) / TRAIL
    radius = np.tile(np.append(0.9, taper * 0.5 + 0.5) * size, len(ball))
    tall = np.tile(np.append(1.8, (taper * 0.5 + 0.5) * size), len(ball))
    level = np.tile([0.48, 1.5, *(0.26 * taper[1:])], len(ball))
    hue = (ball / max(len(ball) - 1, 1)).repeat(len(lag))

    def shade(frame: Frame) -> Picture:
        time = frame.time * (0.6 if sideways else 1) - lag
        bounces = np.interp(
            (time * pace + ball * 1.7) % landings[-1], landings, range(len(landings))
        )
        part, hop = np.modf(bounces.ravel())
        height = 4 * part * (1 - part) * HOPS.take(hop.astype(np.intp), mode="clip") ** 2 - 0.5
        across = np.abs((time * roll + ball * 0.37).ravel() % 1 - 0.5) * 2 - 0.5
        u, v = (height, across) if sideways else (across, -height)
        return shades(*sprites.tinted(u * 1.22, v * 0.88, radius, level, hue, tall))

    return shade
