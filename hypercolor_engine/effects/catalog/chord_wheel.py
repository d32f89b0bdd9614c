"""Chord Wheel."""

import math

import numpy as np

from ...model.sound import PITCH_CLASSES
from .. import controls
from ..kit import Frame, Picture, Points, Shader, effect, fract, polar, smoothstep
from ..music import Show, heard, levels, to_and_fro

# Notes that sound well together are neighbours in this order.
FIFTHS = np.arange(PITCH_CLASSES) * 7 % PITCH_CLASSES
HUES = np.linspace(0, 1, PITCH_CLASSES, dtype=np.float32)


@effect(
    "Chord Wheel",
    "audio",
    "music harmony notes chroma key piano classical",
    [
        controls.speed(),
        controls.intensity("How much of the weaker notes shows"),
        controls.palette("Rainbow"),
    ],
    presets={"Nocturne": {"palette": "Dusk", "intensity": 0.7}},
)
def chord_wheel(at: Points, intensity: float, palette: str) -> Shader:
    """Each of the twelve notes has a curved petal, so every chord opens as a different flower."""
    radius, bearing = polar(at)
    # The petals curve so far that a strip through the middle crosses all twelve.
    turns = bearing / math.tau + radius * 0.75
    show, hub = Show(at, palette), smoothstep(-0.06, 0.1, radius)

    def shade(frame: Frame) -> Picture:
        sound = heard(frame)
        loudness = levels(sound).overall
        notes = sound.chroma[FIFTHS].clip(0, 1) ** (2.2 - 2 * intensity) * (1 + 0.25 * loudness)
        place = fract(turns + frame.time * 0.012 % 1) * (PITCH_CLASSES - 0.001)
        petal = place.astype(np.intp)
        shape = 1 - np.square(fract(place) * 2 - 1) * 0.7
        level = (0.16 + notes.take(petal)) * shape * hub
        tone = to_and_fro(frame.time * 0.012 + sound.totals.mid * 0.04)
        return show(HUES.take(petal), level, (tone, 0.8 * loudness))

    return shade
