"""Lighthouse."""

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
    bump,
    dimmed,
    effect,
    mixed,
    smoothstep,
)

TURN_S = 11


@effect(
    "Lighthouse",
    "scenic",
    "beacon beam sea night fog coast",
    [
        controls.speed(),
        controls.slider("scale", 0.5, "How wide the beam is"),
        controls.intensity("How thick the fog is"),
        controls.color("#ffb840"),
    ],
    presets={
        "Pea Souper": {"intensity": 1, "scale": 0.8, "speed": 0.4},
        "Harbour Light": {"color": "#20ff60", "scale": 0.3},
    },
)
def lighthouse(at: Points, scale: float, intensity: float, color: list[float]) -> Shader:
    """A beam swings out through night fog, and floods the room as it turns to face you."""
    lamp, spread = np.array([color[:3]], np.float32), 0.2 + 0.5 * scale
    u, v = at.u + 0.1, at.v + 0.1
    lantern = 1 / (1 + 260 * (u * u + v * v))
    sea = smoothstep(0.2, 0.26, at.v)
    tower = smoothstep(0.05, 0.02, np.abs(u) - 0.08 * v) * smoothstep(0.03, 0.07, v)
    night = dimmed(
        Palette("#020428 #041058 #002050").ramp(at.y), 1 - 0.6 * np.maximum(tower, sea / 2)
    )
    fog = Waves(at, 1.3, seed=231, count=8, octaves=2, stretch=0.3, drift=0.2)

    def shade(frame: Frame) -> Picture:
        angle = frame.time / TURN_S * math.tau
        sideways, toward = math.sin(angle), math.cos(angle)
        facing = max(toward, 0) ** 6
        reach = np.maximum(u * math.copysign(1, sideways), 0)
        # A cone looks wider the more nearly it points along the line of sight.
        cone = bump(v * abs(sideways) / (reach * spread + 0.02)) * smoothstep(0, 0.08, reach)
        cone *= 1.3 * sideways * sideways * (0.8 + 0.2 * toward) * (1 - 0.4 * reach)
        du = u - 1.0 * sideways
        flood = max(toward, 0) * 1.1 / (1 + 5 * du * du + 1.3 * v * v) ** 2
        light = (cone + flood) * (1 + fog(frame.time * 0.4, 0.6 * intensity))
        return mixed(night, lamp, (light + lantern * (0.8 + 2 * facing)).clip(0, 1))

    return shade
