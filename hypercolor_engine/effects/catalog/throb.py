"""Throb."""

import numpy as np

from .. import controls
from ..kit import Frame, Picture, Points, Shader, bump, effect, polar
from ..music import Show, backdrop, folded, heard, hop, pulse, to_and_fro


@effect(
    "Throb",
    "audio",
    "music beat tempo pulse simple bulbs party",
    [
        controls.speed(),
        controls.intensity("How dark it gets between beats"),
        controls.palette("Cover Art"),
    ],
    presets={
        "Four on the Floor": {"palette": "Neon", "intensity": 0.8},
        "Slow Jam": {"palette": "Dusk", "intensity": 0.2},
    },
)
def throb(at: Points, intensity: float, palette: str) -> Shader:
    """The whole room blooms from its middle on the beat, and takes a new colour every four."""
    show, radius, calm = Show(at, palette), polar(at)[0], backdrop(at, 0)
    rest = 0.62 - 0.55 * intensity

    def shade(frame: Frame) -> Picture:
        sound = heard(frame)
        bar, turned = hop(sound, 4)
        strike, tone = pulse(sound), ((bar + turned) * 0.17 + frame.time * 0.004) % 1
        bloom = bump(radius / (0.5 + 1.8 * strike)) * (0.3 + 0.7 * strike)
        level = np.maximum(rest + (1 - rest) * bloom, calm(frame))
        return show(
            folded(tone + radius * (0.3 - 0.15 * strike)),
            level,
            (to_and_fro(tone), rest + (1 - rest) * strike),
        )

    return shade
