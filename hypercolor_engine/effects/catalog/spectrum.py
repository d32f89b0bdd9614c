"""Spectrum."""

import numpy as np

from ...model.sound import SPECTRUM_BINS
from .. import controls
from ..kit import (
    Frame,
    Palette,
    Picture,
    Points,
    Shader,
    Waves,
    dimmed,
    effect,
    smoothstep,
    to_colors,
)

BARS = 25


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
    """Bars dance to the music from bass to treble, and settle into a slow swell in silence."""
    pitch = np.abs(2 * at.x - 1) if mirror else at.x
    bar = np.clip((pitch * BARS).astype(np.intp), 0, BARS - 1)
    colors = to_colors(Palette(palette).ramp(pitch))
    from_middle = np.abs(at.v) * 2
    swell = Waves(at, 0.9, seed=5, count=3, stretch=20)

    def shade(frame: Frame) -> Picture:
        sound = frame.sound
        bars = sound.spectrum.reshape(BARS, SPECTRUM_BINS // BARS).max(axis=1)
        calm = (0.45 + swell(frame.time * 0.5, 0.3)) * (1 - sound.presence)
        height = np.minimum(bars[bar] * (0.5 + intensity) + calm, 1)
        # Outside its bar an LED still glows with it, so that a strip at any height dances too.
        body = 0.45 + 0.55 * smoothstep(-0.08, 0.08, height - from_middle)
        return dimmed(colors, 0.1 + 0.9 * body * np.sqrt(height))

    return shade
