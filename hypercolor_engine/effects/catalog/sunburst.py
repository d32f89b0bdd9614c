"""Sunburst."""

import math

import numpy as np

from ...model.sound import MEL_BANDS
from .. import controls
from ..kit import Frame, Picture, Points, Shader, effect, polar
from ..music import Show, folded, heard, held, levels, stretched


@effect(
    "Sunburst",
    "audio",
    "music radial analyzer rays star circle",
    [controls.speed(), controls.intensity("How far the rays reach"), controls.palette("Synthwave")],
    presets={"Sea Urchin": {"palette": "Peacock"}},
)
def sunburst(at: Points, intensity: float, palette: str) -> Shader:
    """A star turns slowly, with a heart that beats to the bass and a ray for every pitch."""
    radius, bearing = polar(at)
    show, turns = Show(at, palette), bearing / math.pi
    bands, fine = np.arange(MEL_BANDS), np.linspace(0, MEL_BANDS - 1, 128)

    def shade(frame: Frame) -> Picture:
        sound = heard(frame)
        now, rays = levels(sound), held(stretched(sound.mel_history))
        reach = 0.1 + 0.16 * now.bass + np.interp(fine, bands, rays**2) * (0.2 + 0.5 * intensity)
        turned = (frame.time * 0.02 + sound.totals.overall * 0.08) % 1
        ray = (folded(turns + turned) * 127).astype(np.intp)
        out = radius / reach.astype(np.float32).take(ray)
        # Beyond its tip a ray goes on faintly, to the farthest light.
        level = np.maximum((1.12 - out) * 5, 0.7 / (out + 0.5)).clip(0, 0.95)
        return show(1.05 - np.sqrt(out) * 0.7, level, (0.55, now.bass))

    return shade
