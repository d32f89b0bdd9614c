"""Fireworks."""

import math

import numpy as np

from .. import controls
from ..kit import (
    Frame,
    Palette,
    Picture,
    Points,
    Shader,
    chance,
    effect,
    frequency,
)
from ..sprites import Lives, Sprites, fade

STARS = 28
# How far along its star's flight each dot of a trail is.
TRAIL = np.array([1, 0.89, 0.78])
CLIMB = 0.2


@effect(
    "Fireworks",
    "particle",
    "celebration new-year party rockets night",
    [
        controls.speed(),
        controls.scale(),
        controls.intensity("How many are in the air"),
        controls.palette("Rainbow"),
    ],
    presets={
        "Golden Willows": {"speed": 0.4, "scale": 0.7, "palette": "Gold"},
        "Grand Finale": {"speed": 0.58, "intensity": 1, "palette": "Cyberpunk"},
    },
)
def fireworks(at: Points, scale: float, intensity: float, palette: str) -> Shader:
    """Rockets climb and burst into globes of stars, which light the sky, droop and glitter out."""
    colors, sprites = Palette(palette), Sprites(at)
    shells = Lives(1 + round(4 * intensity), 3.8, seed=141, spread=0)
    star = np.arange(STARS)
    # Stars spread evenly over a globe, seen from the side.
    rays = np.exp(1j * star * 2.39996) * np.sqrt(1 - (star / STARS) ** 2)
    # The first dot of each shell is the glow that it throws on the sky.
    offset = np.append(0, np.outer(TRAIL, rays)) * 0.48 / frequency(scale) ** 0.4
    lag = np.append(0, TRAIL.repeat(STARS)).astype(np.float32)
    glitter = chance(range(len(offset)), 145) * math.tau
    radius = np.tile(np.where(lag, 0.056 * lag, 1.1), len(shells.pace))

    def shade(frame: Frame) -> Picture:
        lives, traits = shells(frame.time)
        age, (place, hue, height, *_) = lives[:, None], traits[:, :, None]
        climb, burst = np.minimum(age / CLIMB, 1), np.maximum(age - CLIMB, 0) / (1 - CLIMB)
        flight = 1 - (1 - burst) ** 4
        u = (place - 0.5) * (0.7 + 0.35 * climb) + offset.real * flight
        v = 0.6 - (0.5 + 0.3 * height) * climb * (2 - climb)
        v = v + offset.imag * flight + 0.24 * (burst * lag) ** 2
        # Until they part, all the stars of a shell add up to the one dot of its rocket.
        level = lag**4 * np.minimum(0.03 + flight * 1.6, 1.5) * np.minimum(2.2 * (1 - burst), 1)
        level *= 1 - burst * 0.4 * (1 + np.sin(burst * 34 + glitter))
        level[:, :1] = 0.36 * fade(burst, 0.08, 0.92) ** 2
        dots = colors.pick(hue) * level[:, :, None]
        return sprites.colored(u.ravel(), v.ravel(), radius, dots.reshape(-1, 3))

    return shade
