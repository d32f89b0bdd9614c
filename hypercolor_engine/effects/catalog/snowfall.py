"""Snowfall."""

import numpy as np

from .. import controls
from ..kit import Frame, Palette, Picture, Points, Shader, effect, frequency
from ..sprites import Lives, Sprites


@effect(
    "Snowfall",
    "particle",
    "snow winter calm christmas weather",
    [
        controls.speed(),
        controls.scale(),
        controls.intensity("How thickly it snows"),
        controls.slider("wind", 0.15, "How hard the wind blows, leftward or rightward", -1, 1),
        controls.palette("Moonlight"),
    ],
    presets={
        "Blizzard": {"speed": 0.85, "intensity": 1, "wind": 0.9, "scale": 0.35, "palette": "Ice"}
    },
)
def snowfall(at: Points, scale: float, intensity: float, wind: float, palette: str) -> Shader:
    """Soft flakes sway down through a blue night, the near ones large and the far ones faint."""
    colors, sprites = Palette(palette), Sprites(at)
    flakes = Lives(round((14 + 70 * intensity) * frequency(scale) ** 0.7), 9, seed=101, spread=0.45)
    radius = (0.045 + 0.07 * flakes.pace**2) / frequency(scale) ** 0.5
    level = 0.5 + 0.8 * flakes.pace
    night = 0.08 + 0.14 * at.y**3

    def shade(frame: Frame) -> Picture:
        age, (place, sway, *_) = flakes(frame.time)
        drift = 0.04 * np.sin(age * 13 + sway * 40) + wind * age * 1.6
        u = (place * 1.6 + drift) % 1.6 - 0.8
        return colors.glow(night + sprites.light(u, age * 1.3 - 0.65, radius, level), 0.2)

    return shade
