"""Fireplace."""

from .. import controls
from ..kit import (
    Frame,
    Palette,
    Picture,
    Points,
    Shader,
    Waves,
    dimmed,
    effect,
    frequency,
    smoothstep,
)


@effect(
    "Fireplace",
    "scenic",
    "fire warm cozy flames embers winter",
    [
        controls.speed(),
        controls.scale(),
        controls.intensity("How high the flames reach"),
        controls.palette("Ember"),
    ],
    presets={
        "Bonfire": {"intensity": 0.9, "speed": 0.58},
        "Gas Flame": {"palette": "Ice", "intensity": 0.35},
    },
)
def fireplace(at: Points, scale: float, intensity: float, palette: str) -> Shader:
    """Tongues of flame rise from a bed of embers and cool to a red glow."""
    cycles, colors = frequency(scale), Palette(palette)
    tongues = Waves(at, 3 * cycles, seed=41, count=5, stretch=3.5, rise=0.45)
    licks = Waves(at, 7 * cycles, seed=51, count=7, stretch=2.2, rise=0.25)
    warmth = at.y * 0.85 + 0.5 * intensity - 0.25

    def shade(frame: Frame) -> Picture:
        heat = warmth + tongues(frame.time * 1.1, 0.5) + licks(frame.time * 1.4, 0.35)
        return dimmed(colors.ramp(heat), 0.2 + 0.8 * smoothstep(-0.15, 0.55, heat))

    return shade
