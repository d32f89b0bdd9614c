"""Melody Blooms."""

import numpy as np

from ...model.sound import MID
from .. import controls
from ..kit import Frame, Picture, Points, Shader, effect, frequency
from ..music import Show, backdrop, folded, heard, levels, to_and_fro
from ..sprites import Sprites


@effect(
    "Melody Blooms",
    "audio",
    "music notes onsets piano acoustic drops pitch",
    [controls.speed(), controls.scale(), controls.palette("Candy")],
    presets={"Music Box": {"palette": "Blossom", "scale": 0.35}},
)
def melody_blooms(at: Points, scale: float, palette: str) -> Shader:
    """Each new note opens as a spot of colour somewhere in the room, and spreads as it fades."""
    show, spots, calm = Show(at, palette), Sprites(at), backdrop(at, 0.1)
    size = 0.33 / frequency(scale) ** 0.5

    def shade(frame: Frame) -> Picture:
        sound = heard(frame)
        number = sound.onset_counts[MID] - np.arange(sound.onset_ages.shape[1])
        ages = sound.onset_ages[MID]
        # In a quick run the notes fade sooner, before newer ones take their places.
        age = np.minimum(ages / min(max(float(ages[-1]), 0.3), 1.8), 1)
        u, v = (number * 0.618034 % 1 - 0.5) * 1.2, (number * 0.755 % 1 - 0.5) * 0.55
        radius = size * (0.55 + 0.7 * np.sqrt(age))
        strength = (0.95 + 0.5 * sound.onset_strengths[MID]) * (1 - age) ** 1.3
        hue, light = spots.tinted(u, v, radius, strength, folded(number * 0.07), radius * 1.8)
        glow, tone = calm(frame), to_and_fro(frame.time * 0.015)
        hue = tone + (hue - tone) * np.minimum(light / glow, 1)
        return show(hue, np.maximum(light, glow), (tone, levels(sound).mid))

    return shade
