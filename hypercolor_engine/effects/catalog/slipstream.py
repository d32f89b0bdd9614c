"""Slipstream."""

import numpy as np

from ...model.sound import HISTORY_ROWS
from .. import controls
from ..kit import Frame, Picture, Points, Shader, effect, frequency
from ..music import Show, drive, heard, levels, stretched, to_and_fro


@effect(
    "Slipstream",
    "audio",
    "music scroll history flow bands trail",
    [
        controls.speed(),
        controls.scale(),
        controls.toggle("mirror", False, "Flow both ways from the middle"),
        controls.palette("Neon"),
    ],
    presets={
        "Seismograph": {"palette": "Thermal"},
        "Bow Wave": {"mirror": True, "palette": "Ocean"},
    },
)
def slipstream(at: Points, scale: float, mirror: bool, palette: str) -> Shader:
    """Every sound streams away in a stripe, coloured by whether it was low, middling or high."""
    away = np.abs(at.u) + 0.35 * np.abs(at.v) if mirror else at.x + 0.35 * np.abs(at.v)
    row = (away * 75 * frequency(scale)).astype(np.intp).clip(0, HISTORY_ROWS - 1)
    show = Show(at, palette)

    def shade(frame: Frame) -> Picture:
        sound = heard(frame)
        past = stretched(sound.level_history)
        bass, mid, treble = (past[:, 1:] ** 3 + 1e-6).T
        hue = (bass + 0.5 * mid) / (bass + mid + treble)
        floor = 0.4 - 0.3 * drive(sound)
        level = floor + 1.15 * past[:, 1:].max(axis=1) ** 2
        bulb = to_and_fro(frame.time * 0.02), levels(sound).overall
        return show(hue.take(row), level.take(row), bulb)

    return shade
