"""VU Meter."""

import numpy as np

from ...model.sound import HISTORY_ROWS_PER_S
from .. import controls
from ..kit import Frame, Picture, Points, Shader, along, bump, effect, smoothstep
from ..music import Show, backdrop, drive, heard, levels, stretched

FALL = np.linspace(0, 1, 2 * HISTORY_ROWS_PER_S, dtype=np.float32) ** 4


@effect(
    "VU Meter",
    "audio",
    "music level volume bar peak loudness",
    [
        controls.speed(),
        controls.intensity("How far the bar swings"),
        controls.toggle("mirror", False, "Grow from the middle both ways"),
        controls.angle(),
        controls.palette("Traffic"),
    ],
    presets={"Tape Deck": {"palette": "Gold", "mirror": True}, "Mixing Desk": {"angle": 270}},
)
def vu_meter(at: Points, intensity: float, mirror: bool, angle: float, palette: str) -> Shader:
    """A bar swings with the loudness, and a marker holds each peak before it drops back."""
    place = np.abs(2 * along(at, angle) - 1) if mirror else along(at, angle)
    show, gain = Show(at, palette), 0.5 + 0.8 * intensity
    calm = backdrop(at, 0)

    def shade(frame: Frame) -> Picture:
        sound = heard(frame)
        past = stretched(sound.level_history[:, :1]) * gain
        steady = levels(sound).overall * gain
        length = 0.2 * float(past[0, 0]) + 0.8 * steady
        peak = min(float((past[: len(FALL), 0] - FALL).max()) + 0.04, 0.97)
        edge = 0.1 - 0.08 * drive(sound)
        bar = smoothstep(edge, -edge, place - length) * (0.45 + 0.4 * place)
        bar += 0.1 + 0.3 * calm(frame)
        return show(
            place,
            np.maximum(bar, bump((place - peak) * 26) * (0.5 + 0.5 * drive(sound))),
            (0.3, steady),
        )

    return shade
