"""Falling Leaves."""

import numpy as np

from .. import controls
from ..kit import Frame, Picture, Points, Shader, effect, frequency, smoothstep
from ..shades import Shades
from ..sprites import Lives, Sprites


@effect(
    "Falling Leaves",
    "particle",
    "autumn fall wind nature calm",
    [
        controls.speed(),
        controls.scale(),
        controls.intensity("How many are falling"),
        controls.palette("Autumn"),
    ],
    presets={"Sakura": {"scale": 0.3, "intensity": 0.9, "palette": "Blossom"}},
)
def falling_leaves(at: Points, scale: float, intensity: float, palette: str) -> Shader:
    """Red and golden leaves rock from side to side as they sink through the dusk."""
    shades, sprites = Shades(palette, "#2c0a00"), Sprites(at)
    leaves = Lives(6 + round(16 * intensity), 11, seed=211)
    size = (0.085 + 0.05 * leaves.pace) / frequency(scale) ** 0.5
    # A leaf is a row of dots along its rib, widest in the middle.
    rib = np.linspace(-1, 1, 7, dtype=np.float32)[:, None]
    radius = (size * (0.78 - 0.5 * np.abs(rib) ** 1.3)).ravel()

    def shade(frame: Frame) -> Picture:
        age, (place, start, hue, lean, *_) = leaves(frame.time)
        swing = age * 19 + start * 40
        side = np.sin(swing)
        tilt = (lean - 0.5) * 0.9 - 0.7 * side
        u = (place - 0.5) * 1.4 + 0.15 * side + (age - 0.5) * 0.25 + rib * size * np.cos(tilt)
        v = (age - 0.5) * (1.15 + 2.4 * size) - 0.045 * side * side + rib * size * np.sin(tilt)
        tint, cover = sprites.tinted(
            u.ravel(), v.ravel(), radius, 1, (hue * 0.85 + rib * 0.1).ravel()
        )
        return shades(tint, smoothstep(0, 0.9, cover))

    return shade
