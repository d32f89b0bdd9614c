"""Spectrum."""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from ...model.sound import MEL_BANDS
from .. import controls
from ..kit import Frame, Paletted, Picture, Points, Shader, bump, effect
from ..music import Show, heard, held, levels, stretched, to_and_fro
from ..shades import TOP_LEVEL, Shades

ROWS = 256
FALL = (np.linspace(0, 1, 60, dtype=np.float32) ** 3)[:, None]


@cache
def _levels() -> NDArray[np.uint8]:
    """Return the brightness of each row by how high a bar stands, and then by where its cap is."""
    up = np.linspace(0, 1, ROWS, dtype=np.float32)
    height = up[:, None]
    body = np.minimum((height - up) * 12 + 0.5, 1) * (0.55 + 0.45 * height)
    # Above its bar an LED still glows with it, so that a strip at any height dances too.
    body = np.maximum(body, 0.09 + 0.21 * height)
    cap = bump((np.minimum(height, 0.97) - up) * 18) * 0.8
    return (np.stack([body, cap]) * TOP_LEVEL).astype(np.uint8).ravel()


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
    row = np.rint((1 - at.y).clip(0, 1) * (ROWS - 1)).astype(np.intp)
    show, gain, brightness = Show(at, palette), 0.55 + 0.8 * intensity, _levels()
    table, darkest, _ = Shades(palette)(pitch, np.zeros(1))
    # LEDs of one hue in one bar at one height look alike, so each such cell is shaded once.
    key = (darkest * MEL_BANDS + bar) * ROWS + row
    _, one, cell = np.unique(key, return_index=True, return_inverse=True)
    bars, rows, darkest = bar[one], np.add.outer((0, ROWS * ROWS), row[one]), darkest[one]

    def shade(frame: Frame) -> Picture:
        sound = heard(frame)
        past = stretched(sound.mel_history, len(FALL)) * gain
        heights = np.array([0.6 * past[0] + 0.4 * held(past), (past - FALL).max(axis=0)])
        steps = (np.minimum(heights, 1) * (ROWS - 1)).astype(np.intp) * ROWS
        level = np.maximum(*brightness.take(steps.take(bars, axis=1) + rows))
        if not show.has_bulbs:
            return Paletted(table, (darkest + level).take(cell))
        bulb = (to_and_fro(frame.time * 0.02), levels(sound).overall * gain)
        return show(pitch, level.take(cell) / np.float32(TOP_LEVEL), bulb)

    return shade
