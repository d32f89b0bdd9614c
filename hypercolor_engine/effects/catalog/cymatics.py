"""Cymatics."""

import math

import numpy as np

from .. import controls
from ..kit import Frame, Picture, Points, Shader, bump, chance, effect, frequency, polar
from ..music import Show, folded, heard, levels, to_and_fro

MODES = ((0, 2), (1, 2), (1, 3), (0, 4), (2, 3), (1, 4))


@effect(
    "Cymatics",
    "audio",
    "music sand plate pattern resonance chladni",
    [controls.speed(), controls.scale(), controls.palette("Peacock")],
    presets={"Singing Bowl": {"palette": "Gold", "scale": 0.65}},
)
def cymatics(at: Points, scale: float, palette: str) -> Shader:
    """Lines of light gather like sand on a singing plate, and redraw as the music moves them."""
    show, radius = Show(at, palette), polar(at)[0]
    u, v = (axis * (math.pi * 1.3 * frequency(scale) ** 0.6) for axis in (at.u, at.v))
    plates = np.array(
        [np.cos(m * u) * np.cos(n * v) + np.cos(n * u) * np.cos(m * v) for m, n in MODES]
    )
    rates = 0.5 + chance(range(len(MODES)), 461)

    def shade(frame: Frame) -> Picture:
        sound = heard(frame)
        now = levels(sound)
        # Each part of the spectrum rings one of the plate's modes.
        rung = sound.mel_history[:20].reshape(20, len(MODES), -1).mean(axis=(0, 2))
        time = frame.time * 0.12 + sound.totals.bass * 1.1
        weights = (rung + 0.1) ** 2 * np.cos(rates * time + rates * 40)
        field = (weights / np.linalg.norm(weights)).astype(np.float32) @ plates
        floor = 0.2 - 0.13 * sound.presence
        level = floor + bump(field / (0.3 + 0.35 * now.bass)) * (0.6 + 0.35 * now.overall)
        tone = time * 0.04 % 1
        return show(folded(radius * 0.5 - tone), level, (to_and_fro(tone), now.mid))

    return shade
