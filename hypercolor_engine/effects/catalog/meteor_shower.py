"""Meteor Shower."""

import math

import numpy as np

from .. import controls
from ..kit import (
    Frame,
    Palette,
    Picture,
    Points,
    Shader,
    Waves,
    chance,
    effect,
    smoothstep,
)
from ..sprites import Lives, Sprites, fade

DOTS = 20


@effect(
    "Meteor Shower",
    "particle",
    "shooting-stars night sky space wish",
    [
        controls.speed(),
        controls.intensity("How often one falls"),
        controls.angle(152),
        controls.palette("Lagoon"),
    ],
    presets={
        "Perseids": {"intensity": 1, "palette": "Moonlight"},
        "Fireballs": {"speed": 0.4, "angle": 50, "palette": "Ember"},
    },
)
def meteor_shower(at: Points, intensity: float, angle: float, palette: str) -> Shader:
    """Shooting stars flare across a sky of faint stars, and leave trails that linger."""
    colors, sprites = Palette(palette), Sprites(at)
    meteors = Lives(2 + round(5 * intensity), 3.6, seed=171)
    way = np.linspace(0, 1, DOTS)
    sky = chance(np.rint(at.u * 48) * 4096 + np.rint(at.v * 48), 175).astype(np.float32)
    stars, scintillation = smoothstep(0.955, 1, sky), Waves(at, 9, seed=176)
    radius = np.tile(np.append(0.062 - 0.025 * way[:-1], 0.55), len(meteors.pace))
    # The last dot of each meteor is the glow around its head.
    lag, strength = np.append(way[:-1], 0), np.append(0.62 * (1 - way[:-1]) ** 1.3, 0.17)
    strength[0] = 1

    def shade(frame: Frame) -> Picture:
        lives, traits = meteors(frame.time)
        age, (across, down, veer, *_) = lives[:, None], traits[:, :, None]
        heading = math.radians(angle) + (veer - 0.5) * 0.35
        flown = (age * (2 - age) - 0.55) * 1.3 - lag * np.minimum(age * 2.5, 0.75)
        u = (across - 0.5) * 1.1 + flown * np.cos(heading)
        v = (down - 0.5) * 0.95 + flown * np.sin(heading)
        level = strength * fade(age, 0.22, 0.5)
        trails = sprites.light(u.ravel(), v.ravel(), radius, level.ravel())
        return colors.glow(
            0.04 + stars * (0.2 + scintillation(frame.time * 2, 0.2)) + trails * 0.85, 0.08
        )

    return shade
