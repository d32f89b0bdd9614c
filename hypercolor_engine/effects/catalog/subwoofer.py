"""Subwoofer."""

import numpy as np

from ...model.sound import BASS
from .. import controls
from ..kit import Frame, Picture, Points, Shader, bump, effect, frequency
from ..music import Show, backdrop, heard, levels, onsets, to_and_fro

RADII = np.linspace(0, 1, 256, dtype=np.float32)
# Of notes closer than this, every other one sends a ring, or the rings would flash.
CLOSEST_RINGS_S = 0.36


@effect(
    "Subwoofer",
    "audio",
    "music bass kick rings waves speaker party",
    [controls.speed(), controls.scale(), controls.palette("Neon")],
    presets={"Dub Plate": {"palette": "Citrus", "scale": 0.7}},
)
def subwoofer(at: Points, scale: float, palette: str) -> Shader:
    """A cone thumps in the middle, and each bass note sends a ring out through the room."""
    show, calm = Show(at, palette), backdrop(at, 0.1)
    # The rings are tall, so that they cross a round light and do not fill it at once.
    step = (np.hypot(at.u, at.v * 0.6) * (len(RADII) - 1)).astype(np.intp).clip(0, len(RADII) - 1)
    width = 0.075 / frequency(scale) ** 0.5

    def shade(frame: Frame) -> Picture:
        sound = heard(frame)
        bass, tone = levels(sound).bass, to_and_fro(frame.time * 0.02)
        light = bump(RADII / (0.1 + 0.14 * bass)) * (0.3 + 0.7 * bass)
        hue = np.full_like(RADII, tone)
        gaps = np.diff(sound.onset_ages[BASS]).tolist()
        for (number, age, strength), gap in zip(onsets(sound, BASS, 1.3), gaps, strict=False):
            if number % 2 and gap < CLOSEST_RINGS_S:
                continue
            ring = bump((RADII - 0.1 - 0.7 * age**0.8) / width)
            ring *= (0.35 + 0.75 * strength) * (1 - age**3)
            hue[ring > light] = to_and_fro(number * 0.06)
            np.maximum(light, ring, out=light)
        return show(hue.take(step), np.maximum(light.take(step), calm(frame)), (tone, bass))

    return shade
