"""Confetti."""

import numpy as np

from .. import controls
from ..kit import Floats, Frame, Palette, Picture, Points, Shader, chance, effect, frequency
from ..sprites import Lives, Sprites, fade


@effect(
    "Confetti",
    "particle",
    "party celebration birthday colorful paper",
    [
        controls.speed(),
        controls.scale(),
        controls.intensity("How much paper is thrown"),
        controls.palette("Rainbow"),
    ],
    presets={
        "Ticker Tape": {"intensity": 0.9, "scale": 0.35, "palette": "Gold"},
        "Wedding Day": {"speed": 0.4, "palette": "Blossom"},
    },
)
def confetti(at: Points, scale: float, intensity: float, palette: str) -> Shader:
    """Cannons fire from left and right in turn, and the coloured paper tumbles slowly down."""
    colors, sprites = Palette(palette), Sprites(at)
    volleys, pieces = Lives(2, 7, seed=181, spread=0), np.arange(12 + round(40 * intensity))
    side = np.array([[-1], [1]], np.float32)
    # The first piece of each volley is the flush of colour that the shot throws on the room.
    size = np.tile(np.where(pieces, 0.07 / frequency(scale) ** 0.5, 2.2), 2)
    luck: Floats = np.array([chance(pieces, 182 + k) for k in range(4)], np.float32)[:, None]

    def shade(frame: Frame) -> Picture:
        lives, traits = volleys(frame.time)
        age, (throw, lift, spin, hue) = lives[:, None], (luck + traits[:4, :, None]) % 1
        flight, tumble = 1 - (1 - age) ** 7, age * (12 + 14 * spin) + hue * 40
        u = side * (0.72 - 1.35 * throw * flight) + 0.03 * np.sin(tumble * 0.5) * flight
        v = 0.5 - (0.7 + 0.75 * lift) * flight + age * age * (0.35 + 0.35 * spin) + age * 0.6
        # Paper is a dim blur while it flies fast, or each LED that it crossed would flicker.
        level = (0.1 + 1.7 * flight**7) * fade(age, 0.02, 0.15)
        face = 0.4 + 0.6 * np.abs(np.sin(tumble))
        level = level * face
        u[:, :1], v[:, 0], face[:, 0] = side * 0.6, 0.3, 1
        level[:, :1] = 0.38 * fade(age * 1.8, 0.1, 0.9)
        dots = colors.pick(hue) * level[:, :, None]
        return sprites.colored(u.ravel(), v.ravel(), size, dots.reshape(-1, 3), size * face.ravel())

    return shade
