"""Glitter."""

import numpy as np

from ...model.sound import MID, TREBLE
from .. import controls
from ..kit import Frame, Picture, Points, Shader, chance, effect
from ..music import Show, backdrop, heard, levels, onsets

LOTS = 509


@effect(
    "Glitter",
    "audio",
    "music treble cymbals sparkle hi-hat shimmer",
    [
        controls.speed(),
        controls.intensity("How many LEDs each cymbal lights"),
        controls.palette("Galaxy"),
    ],
    presets={
        "Tambourine": {"palette": "Gold"},
        "Mirror Ball": {"palette": "Ice", "intensity": 0.7},
    },
)
def glitter(at: Points, intensity: float, palette: str) -> Shader:
    """Every cymbal scatters a handful of sparkles over a deep glow that swells with the bass."""
    show, calm = Show(at, palette), backdrop(at, 0.26)
    lot = (chance(at.led, 3) * LOTS).astype(np.intp)
    draws = chance(np.arange(64 * LOTS), 4).reshape(64, LOTS).astype(np.float32)

    def shade(frame: Frame) -> Picture:
        sound = heard(frame)
        now, sparkles = levels(sound), np.zeros(LOTS, np.float32)
        # Music without cymbals sparkles on its notes.
        band = TREBLE if sound.onset_ages[TREBLE, 1] < 2 else MID
        for number, age, strength in onsets(sound, band, 0.7):
            chosen = draws[number % 64] < (0.03 + 0.16 * intensity) * (0.5 + 0.5 * strength)
            np.maximum(sparkles, chosen * np.float32((1 - age) ** 1.5), out=sparkles)
        sparkle = sparkles.take(lot)
        glow = calm(frame) * (0.6 + 1.1 * now.bass)
        hue = np.maximum(glow * 0.5, np.sqrt(sparkle))
        return show(hue, np.maximum(glow, sparkle), (0.45, max(now.treble, now.mid)))

    return shade
