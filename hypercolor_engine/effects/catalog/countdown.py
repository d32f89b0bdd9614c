"""Countdown."""

import numpy as np

from .. import controls
from ..kit import Frame, Palette, Picture, Points, Shader, dimmed, effect, wave
from ..meters import Meter
from ..shades import glow_of, graded

SETTLE_S = 2
BREATH_S = 6


@effect(
    "Countdown",
    "utility",
    "timer kitchen pomodoro progress hourglass",
    [
        controls.slider("minutes", 5, "How long it runs", 0.05, 240, 0.05),
        controls.toggle("reverse", False, "Drain toward the last LED"),
        controls.palette("Traffic"),
        controls.color("#0080ff", "done", "The colour when the time is up"),
    ],
    presets={"Pomodoro": {"minutes": 25}, "Brush Your Teeth": {"minutes": 2, "palette": "Candy"}},
    is_timer=True,
)
def countdown(at: Points, minutes: float, reverse: bool, palette: str, done: list[float]) -> Shader:
    """A bar drains along each device from green to red, then breathes a calm blue at the end."""
    colors, meter, calm = Palette(palette), Meter(at, reverse=reverse), glow_of(done)

    def shade(frame: Frame) -> Picture:
        over = frame.time - minutes * 60
        if over >= 0:
            breath = 0.75 - 0.3 * wave((over - SETTLE_S) / BREATH_S)
            return graded(calm, np.full(len(at), min(over / SETTLE_S, 1) * breath, np.float32))
        left = -over / (minutes * 60)
        # The root keeps the last of the bar, and so a lone bulb, in sight to the end.
        return dimmed(colors.pick(1 - left), 0.1 + 0.9 * np.sqrt(meter(left)))

    return shade
