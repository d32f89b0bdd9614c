"""Pendulum Wave."""

import math

import numpy as np

from .. import controls
from ..kit import Frame, Palette, Picture, Points, Shader, bump, dimmed, effect, to_colors

CYCLE_S = 60
SLOWEST_SWINGS = 6


@effect(
    "Pendulum Wave",
    "generative",
    "physics swing snake hypnotic math",
    [
        controls.speed(),
        controls.slider("pendulums", 16, "How many hang side by side", 4, 32, 1),
        controls.slider("scale", 0.5, "How long their trails are"),
        controls.palette("Rainbow"),
    ],
    presets={
        "Brass Bobs": {"palette": "Gold", "scale": 0.2},
        "Serpentine": {"pendulums": 32, "palette": "Aurora", "scale": 0.8},
    },
)
def pendulum_wave(at: Points, pendulums: float, scale: float, palette: str) -> Shader:
    """A row of pendulums drifts into snakes, braids and chaos, and lines up again each minute."""
    order = np.arange(round(pendulums))
    pendulum = (at.x * len(order)).astype(np.intp).clip(0, len(order) - 1)
    colors = to_colors(Palette(palette).ramp(pendulum / (len(order) - 1)))
    # Each makes one more swing in a cycle than its neighbour.
    rates = (SLOWEST_SWINGS + order) * math.tau / CYCLE_S
    trail = (0.05 + 0.7 * scale) * np.sqrt(rates)

    def shade(frame: Frame) -> Picture:
        place = (0.44 * np.cos(rates * frame.time)).astype(np.float32).take(pendulum)
        wake = (trail * np.sin(rates * frame.time)).astype(np.float32).take(pendulum)
        offset = at.v - place
        reach = 0.17 + np.maximum(wake * np.sign(offset), 0)
        return dimmed(colors, 0.1 + 0.9 * bump(offset / reach))

    return shade
