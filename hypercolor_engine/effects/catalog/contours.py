"""Contours."""

from .. import controls
from ..kit import (
    Frame,
    Palette,
    Picture,
    Points,
    Shader,
    Waves,
    bump,
    dimmed,
    effect,
    fract,
    frequency,
)


@effect(
    "Contours",
    "generative",
    "topographic map lines terrain minimal",
    [
        controls.speed(),
        controls.scale(),
        controls.slider("lines", 5, "How many lines lie between valley and peak", 2, 14, 1),
        controls.intensity("How brightly the land between the lines glows", 0.3),
        controls.palette("Aurora"),
    ],
    presets={
        "Sea Chart": {"palette": "Ice", "intensity": 0.6},
        "Heat Map": {"palette": "Thermal", "intensity": 1, "lines": 9},
    },
)
def contours(at: Points, scale: float, lines: float, intensity: float, palette: str) -> Shader:
    """The height lines of a map creep and join as its hills rise and sink."""
    colors = Palette(palette)
    land = Waves(at, 0.45 * frequency(scale), seed=171, count=9, octaves=1.8)

    def shade(frame: Frame) -> Picture:
        height = land(frame.time * 0.2, 0.65) + 0.5
        steps = height * lines + frame.time * 0.12 % 1
        line = bump((fract(steps) - 0.5) * 3.6)
        return dimmed(colors.ramp(height), 0.6 * intensity + (1 - 0.6 * intensity) * line)

    return shade
