"""Metronome."""

import math

import numpy as np

from .. import controls
from ..kit import Frame, Picture, Points, Shader, bump, effect, frequency
from ..music import Show, backdrop, coasting, drive, folded, heard, pulse, to_and_fro

PLACES = np.linspace(0, 1, 256, dtype=np.float32)


@effect(
    "Metronome",
    "audio",
    "music beat tempo swing bounce pendulum",
    [controls.speed(), controls.scale(), controls.palette("Coral")],
    presets={"Ping Pong": {"palette": "Ice", "scale": 0.3}},
)
def metronome(at: Points, scale: float, palette: str) -> Shader:
    """A bar of light swings from side to side, and strikes each end in a splash on the beat."""
    show, width = Show(at, palette), 0.11 / frequency(scale) ** 0.5
    column = (at.x * (len(PLACES) - 1)).astype(np.intp).clip(0, len(PLACES) - 1)
    calm = backdrop(at, 0)

    def shade(frame: Frame) -> Picture:
        sound = heard(frame)
        beat, phase = divmod(sound.beat_position, 1)
        away = 1 - PLACES if beat % 2 else PLACES
        gap = away - (0.1 + 0.8 * phase)
        # The tail grows in flight and is gone at each turn.
        tail = width + 0.14 * math.sin(math.pi * phase) * drive(sound)
        bar = bump(np.where(gap > 0, gap / width, gap / tail))
        splash = bump(away / (0.25 + 0.3 * phase)) * ((1 - phase) ** 2 * drive(sound))
        splash *= 0.3 + 0.7 * pulse(sound)
        tone = sound.beat_position / 32 % 1
        hue = folded(tone + 0.2 * splash / (bar + splash + 0.05))
        level = 0.08 + np.maximum(bar * (0.95 - 0.45 * coasting(sound)), splash)
        lit = np.maximum(level.take(column), 0.6 * calm(frame))
        return show(hue.take(column), lit, (to_and_fro(tone), pulse(sound)))

    return shade
