"""Spectrum."""

import numpy as np

from ...model.sound import MEL_BANDS
from .. import controls
from ..kit import Frame, Picture, Points, Shader, bump, effect
from ..music import Show, heard, held, levels, stretched, to_and_fro

FALL = (np.linspace(0, 1, 60, dtype=np.float32) ** 3)[:, None]


@effect(
    "Spectrum",
    "audio",
    "music analyzer bars equalizer party",
    [
        controls.speed(),
        controls.intensity("How high the bars jump"),
        controls.toggle("mirror", False, "Put the bass in the middle"),
        controls.palette("Neon"),
    ],
    presets={"Hi-Fi": {"palette": "Traffic"}, "Butterfly": {"mirror": True, "palette": "Sunset"}},
)
def spectrum(at: Points, intensity: float, mirror: bool, palette: str) -> Shader:
    """Bars dance to the music from bass to treble, under caps that hang and then fall."""
    pitch = np.abs(2 * at.x - 1) if mirror else at.x
    bar = (pitch * MEL_BANDS).astype(np.intp).clip(0, MEL_BANDS - 1)
    show, up, gain = Show(at, palette), 1 - at.y, 0.55 + 0.8 * intensity

    def shade(frame: Frame) -> Picture:
        sound = heard(frame)
        past = stretched(sound.mel_history) * gain
        heights = np.minimum(0.6 * past[0] + 0.4 * held(past), 1)
        caps = np.minimum((past[: len(FALL)] - FALL).max(axis=0), 0.97)
        height = heights.take(bar)
        # Above its bar an LED still glows with it, so that a strip at any height dances too.
        body = ((height - up) * 12 + 0.5).clip(0, 1)
        body = np.maximum(body * (0.55 + 0.45 * height), 0.09 + 0.21 * height)
        level = np.maximum(body, bump((caps.take(bar) - up) * 18) * 0.8)
        return show(pitch, level, (to_and_fro(frame.time * 0.02), levels(sound).overall * gain))

    return shade
