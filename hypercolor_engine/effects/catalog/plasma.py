"""Plasma."""

from .. import controls
from ..kit import Palette, Points, Shader, Waves, effect, frequency


@effect(
    "Plasma",
    "generative",
    "psychedelic retro flowing party",
    [controls.speed(), controls.scale(), controls.palette("Neon")],
    presets={
        "Acid Trip": {"palette": "Rainbow", "scale": 0.4},
        "Deep Current": {"palette": "Ocean", "scale": 0.7, "speed": 0.35},
    },
)
def plasma(at: Points, scale: float, palette: str) -> Shader:
    """Glowing contours swell, merge and fold through each other."""
    field, colors = Waves(at, 1.1 * frequency(scale), seed=3, count=3), Palette(palette)
    return lambda frame: colors.cycle(field(frame.time * 0.7, 0.7), frame.time / 14)
