"""Sunrise."""

import numpy as np

from .. import controls
from ..kit import Frame, Picture, Points, Shader, effect, polar
from ..shades import graded

# How the light stands as the sunrise goes from 0 to 1. LEDs show nothing below about 0.06, so the
# first part hurries through that range.
STAGES = (0, 0.03, 0.25, 0.5, 0.75, 1)
LIGHT = (
    (0, 0, 0),
    (0.07, 0, 0),
    (0.34, 0.025, 0),
    (0.66, 0.22, 0.01),
    (0.92, 0.54, 0.14),
    (1, 0.82, 0.58),
)


@effect(
    "Sunrise",
    "utility",
    "wake-up alarm dawn morning timer bedroom",
    [
        controls.slider("minutes", 30, "How long it takes", 0.5, 120, 0.5),
        controls.toggle("reverse", False, "Sink from warm white to darkness"),
    ],
    presets={"Quick Dawn": {"minutes": 10}, "Bedtime Fade": {"minutes": 20, "reverse": True}},
    is_timer=True,
)
def sunrise(at: Points, minutes: float, reverse: bool) -> Shader:
    """Darkness warms through deep red and amber to a warm white morning, and stays there."""
    way = np.linspace(0, 1, 2048)
    table = np.stack(
        [np.interp(way, STAGES, each) for each in np.transpose(LIGHT)], 1, dtype=np.float32
    )
    ahead = 0.5 - np.minimum(polar(at, 0, 0.5)[0], 1.2)

    def shade(frame: Frame) -> Picture:
        risen = min(max(frame.time / (minutes * 60), 0), 1)
        risen = 1 - risen if reverse else risen
        # The horizon leads and the sky follows, but all begin and end together.
        return graded(table, risen + ahead * risen * (1 - risen))

    return shade
