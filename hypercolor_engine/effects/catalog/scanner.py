"""Scanner."""

import math

import numpy as np

from .. import controls
from ..kit import (
    Frame,
    Picture,
    Points,
    Shader,
    along,
    bump,
    effect,
    smoothstep,
)
from ..shades import glow_of, graded

SWEEP_S = 3.6
REACH = 0.88


@effect(
    "Scanner",
    "fun",
    "larson cylon robot sweep retro eye",
    [
        controls.speed(),
        controls.slider("scale", 0.5, "How long the afterglow is"),
        controls.angle(),
        controls.toggle("mirror", False, "Sweep from the middle to both ends"),
        controls.color("#ff0800"),
    ],
    presets={"Robot Visor": {"mirror": True, "color": "#00d0ff", "speed": 0.45}},
)
def scanner(at: Points, scale: float, angle: float, mirror: bool, color: list[float]) -> Shader:
    """A red eye sweeps from side to side, slowing at each end and trailing an afterglow."""
    table, across = glow_of(color, 0.06), along(at, angle) * 2 - 1
    place = np.abs(across) * 2 - 1 if mirror else across
    # The eye passes each point twice a sweep, this far before and after it turns round.
    passing = np.arccos((place / REACH).clip(-1, 1)) / math.tau
    slit = 1 - 1.6 * (along(at, angle + 90) - 0.5) ** 2
    reached = smoothstep(1.1, REACH, np.abs(place))
    afterglow = 0.06 + 0.5 * scale

    def shade(frame: Frame) -> Picture:
        turns = frame.time / SWEEP_S % 1
        out, back = turns - passing, turns + passing
        since = np.minimum(out - np.floor(out), back - np.floor(back))
        eye = bump((place - math.cos(turns * math.tau) * REACH) / 0.26) * 1.3
        tail = np.maximum(1 - since / afterglow, 0) * reached
        return graded(table, np.maximum(eye, tail * np.sqrt(tail) * 0.9) * slit)

    return shade
