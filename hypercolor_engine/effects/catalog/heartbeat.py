"""Heartbeat."""

import numpy as np

from .. import controls
from ..kit import Frame, Palette, Picture, Points, Shader, effect, frequency, smoothstep

BEAT_S = 1.25


@effect(
    "Heartbeat",
    "fun",
    "love valentine pulse heart romantic",
    [controls.speed(), controls.scale(), controls.palette("Ruby")],
    presets={
        "Sweetheart": {"speed": 0.42, "palette": "Blossom"},
        "Reactor Core": {"speed": 0.38, "scale": 0.25, "palette": "Toxic"},
    },
)
def heartbeat(at: Points, scale: float, palette: str) -> Shader:
    """A heart swells twice with each beat, and the pulse spreads outward through the room."""
    colors, size = Palette(palette), 0.3 / frequency(scale) ** 0.5
    side = np.abs(at.u)
    # A circle whose sides are lifted is a heart.
    outward = (
        np.hypot(
            side * 0.92,
            (at.v - 0.3 * size) * 1.12 + 1.15 * side * (1 - 0.3 * np.minimum(side / size, 2)),
        )
        / size
    )
    phase = np.linspace(0, 1, 256, endpoint=False)
    pulse = np.interp(phase, (0, 0.09, 0.22, 0.31, 0.55, 1), (0, 1, 0.45, 0.8, 0.2, 0)).astype(
        np.float32
    )
    delay = (np.maximum(outward - 1, 0) * size * 150).astype(np.intp)
    echo = 0.55 / np.maximum(outward, 1) ** 0.5

    def shade(frame: Frame) -> Picture:
        now = int(frame.time / BEAT_S % 1 * 256)
        beat = float(pulse[now])
        heart = smoothstep(1.08, 0.88, outward - 0.22 * beat) * (0.26 + 0.54 * beat)
        return colors.glow(0.02 + np.maximum(heart, pulse.take((now - delay) & 255) * echo), 0.08)

    return shade
