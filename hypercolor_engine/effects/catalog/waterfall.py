"""Waterfall."""

import numpy as np

from ...model.sound import HISTORY_ROWS, MEL_BANDS
from .. import controls
from ..kit import Frame, Picture, Points, Shader, effect, fract, frequency
from ..music import Show, heard, held, levels, stretched


@effect(
    "Waterfall",
    "audio",
    "music spectrogram analyzer history heat",
    [
        controls.speed(),
        controls.scale(),
        controls.intensity("How much of the quieter sound shows"),
        controls.palette("Thermal"),
    ],
    presets={"Whale Song": {"palette": "Lagoon", "scale": 0.35}},
)
def waterfall(at: Points, scale: float, intensity: float, palette: str) -> Shader:
    """The music's pitches glow along the middle, and pour away up and down as they age."""
    away = np.maximum(np.abs(at.v) - 0.03, 0)
    row = (away * 150 * frequency(scale)).astype(np.intp).clip(0, HISTORY_ROWS - 1)
    place = (at.x * (MEL_BANDS - 1)).clip(0, MEL_BANDS - 1.001)
    band, between = place.astype(np.intp), fract(place)
    cell, show = row * MEL_BANDS + band, Show(at, palette)
    cooling = (0.7 + 0.7 * intensity) * (1 - 0.6 * away)

    def shade(frame: Frame) -> Picture:
        sound = heard(frame)
        past = stretched(sound.mel_history)
        # The present shines through the past, so that a strip at any height is in time.
        past = past * 0.38 + held(past) * 0.48
        low = past.take(cell)
        heat = (low + (past.take(cell + 1) - low) * between) * cooling
        return show(heat * 1.1 - 0.1, 0.15 + heat * 1.6, (0.55, levels(sound).overall))

    return shade
