"""Candle."""

from .. import controls
from ..kit import Frame, Picture, Points, Shader, Waves, dimmed, effect, fill, to_colors


@effect(
    "Candle",
    "ambient",
    "warm cozy flicker flame dinner",
    [
        controls.speed(),
        controls.intensity("How much the flames gutter"),
        controls.color("#ff9428"),
    ],
)
def candle(at: Points, intensity: float, color: list[float]) -> Shader:
    """Pools of candlelight waver, and redden as they dip in a draught."""
    colors = to_colors(fill(at, color))
    flicker = Waves(at, 2.5, seed=7, count=6)
    draught = Waves(at, 0.8, seed=17)

    def shade(frame: Frame) -> Picture:
        unrest = draught(frame.time * 0.9) + 0.8
        dip = (flicker(frame.time * 7) + 0.5) * unrest * (0.15 + 0.7 * intensity)
        level = (1 - dip).clip(0.25, 1)
        flame = dimmed(colors, level)
        flame[:, 1:] *= (0.6 + 0.4 * level)[:, None]
        return flame

    return shade
