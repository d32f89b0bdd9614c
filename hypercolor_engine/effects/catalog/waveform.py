"""Waveform."""

import numpy as np

from ...model.sound import WAVEFORM_POINTS
from .. import controls
from ..kit import Frame, Picture, Points, Shader, bump, effect
from ..music import Show, heard, levels

SOFTEN = (np.hanning(11) / np.hanning(11).sum()).astype(np.float32)


@effect(
    "Waveform",
    "audio",
    "music oscilloscope scope trace line wave",
    [controls.speed(), controls.intensity("How tall the wave is"), controls.palette("Lagoon")],
    presets={
        "Green Phosphor": {"palette": "Emerald"},
        "Live Wire": {"palette": "Cyberpunk", "intensity": 0.8},
    },
)
def waveform(at: Points, intensity: float, palette: str) -> Shader:
    """The sound's own wave writhes across the room as a glowing trace, as on an oscilloscope."""
    column = (at.x * (WAVEFORM_POINTS - 1)).astype(np.intp).clip(0, WAVEFORM_POINTS - 1)
    show = Show(at, palette)
    # A strip along the axis would have the whole trace blink on it whenever the wave is low.
    glow = 0.9 - 0.3 * bump(at.v / 0.06)

    def shade(frame: Frame) -> Picture:
        sound = heard(frame)
        loudness = levels(sound).overall
        trace = np.convolve(sound.waveform, SOFTEN, "same")
        # Its height follows the held level, so that the trace does not flicker as a whole.
        trace = np.tanh(trace / (1.5 * float(trace.std()) + 0.03))
        height = trace * ((0.12 + 0.5 * intensity) * (0.25 + 0.75 * loudness))
        width = 0.09 + 2 * np.abs(np.gradient(height))
        line = bump((at.v + height.take(column)) / width.take(column))
        # A haze over each crest lets a strip at any height show the wave.
        level = np.maximum(line * glow, (0.14 + 0.3 * loudness * np.maximum(trace, 0)).take(column))
        return show(trace.take(column) * 0.45 + 0.45, level, (0.15, loudness))

    return shade
