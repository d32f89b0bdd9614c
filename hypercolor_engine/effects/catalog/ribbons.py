"""Ribbons."""

import math

import numpy as np

from .. import controls
from ..kit import Floats, Frame, Palette, Picture, Points, Shader, Waves, bump, effect, frequency


@effect(
    "Ribbons",
    "ambient",
    "braid strands helix flowing elegant",
    [
        controls.speed(),
        controls.scale(),
        controls.slider("strands", 3, "How many ribbons there are", 2, 5, 1),
        controls.palette("Tropical"),
    ],
    presets={
        "Double Helix": {"strands": 2, "palette": "Neon", "scale": 0.4},
        "Maypole": {"strands": 5, "palette": "Rainbow"},
    },
)
def ribbons(at: Points, scale: float, strands: float, palette: str) -> Shader:
    """Ribbons wind around each other in a loose braid, bright in front and dim behind."""
    count, cycles = round(strands), frequency(scale)
    dyes = Palette(palette).pick(np.linspace(0, 1, count))
    starts = np.linspace(0, math.tau, count, endpoint=False, dtype=np.float32)[:, None]
    slack = Waves(at, 0.5 * cycles, seed=291, count=3, stretch=50)
    twist, width = at.u * 4.5 * cycles, 0.24 - 0.02 * count

    def shade(frame: Frame) -> Picture:
        phase = starts + (twist + slack(frame.time * 0.5, 1.2) - frame.time * 0.8 % math.tau)
        nearness = 0.65 + 0.35 * np.cos(phase)
        cover = (1.5 * bump((at.v - 0.4 * np.sin(phase)) / (width * nearness + 0.03))).clip(0, 1)
        # Where two cross, the nearer takes nearly all of the light.
        claim = cover * np.square(np.square(np.square(nearness)))
        light = cover * nearness
        share = claim * (light.max(axis=0) / (claim.sum(axis=0) + 1e-9))
        braid: Floats = share.T.dot(dyes)
        return braid

    return shade
