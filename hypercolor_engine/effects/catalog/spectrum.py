"""Spectrum."""

import numpy as np

from ...model.sound import MEL_BANDS
from .. import controls
from ..kit import Frame, Picture, Points, Shader, bump, effect
from ..music import Show, heard, held, levels, stretched, to_and_fro
from ..shades import Shades

ROWS = 256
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
    # LEDs in one bar at one height look alike, so each such cell is shaded once.
    cells, cell = np.unique(np.rint(up.clip(0, 1) * ROWS) * MEL_BANDS + bar, return_inverse=True)
    bars, ups = (cells % MEL_BANDS).astype(np.intp), (cells // MEL_BANDS / ROWS).astype(np.float32)
    steady = Shades(palette).with_hues(pitch, cell)

    def shade(frame: Frame) -> Picture:
        sound = heard(frame)
        past = stretched(sound.mel_history, len(FALL)) * gain
        height = np.minimum(0.6 * past[0] + 0.4 * held(past), 1).take(bars)
        caps = np.minimum((past - FALL).max(axis=0), 0.97)
        # Above its bar an LED still glows with it, so that a strip at any height dances too.
        body = np.minimum((height - ups) * 12 + 0.5, 1)
        body = np.maximum(body * (0.55 + 0.45 * height), 0.09 + 0.21 * height)
        level = np.maximum(body, bump((caps.take(bars) - ups) * 18) * 0.8)
        if not show.has_bulbs:
            return steady(level)
        bulb = (to_and_fro(frame.time * 0.02), levels(sound).overall * gain)
        return show(pitch, level.take(cell), bulb)

    return shade
