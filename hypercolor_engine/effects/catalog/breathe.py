"""Breathe."""

import numpy as np

from .. import controls
from ..kit import Frame, Picture, Points, Shader, dimmed, effect, fill, to_colors

BREATH_S = 6


@effect(
    "Breathe",
    "ambient",
    "calm pulse relax meditation",
    [
        controls.speed(),
        controls.intensity("How far the light sinks between breaths", 0.7),
        controls.color("#00a8ff"),
    ],
    presets={
        "Wind Down": {"color": "#ff5a10", "speed": 0.39},
        "Standby": {"color": "#ffffff", "intensity": 1},
    },
)
def breathe(at: Points, intensity: float, color: list[float]) -> Shader:
    """One colour swells from the centre and sinks back, at the pace of slow breathing."""
    colors = to_colors(fill(at, color))
    lag = np.hypot(at.u, at.v) * 1.1

    def shade(frame: Frame) -> Picture:
        angle = frame.time / BREATH_S % 1 * 2 * np.pi - lag
        # Skewing the angle makes breathing in quicker than breathing out.
        breath = 0.5 + 0.5 * np.sin(angle + 0.35 * np.sin(angle))
        return dimmed(colors, 1 - intensity * (1 - breath))

    return shade
