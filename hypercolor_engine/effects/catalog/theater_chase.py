"""Theater Chase."""

import numpy as np

from .. import controls
from ..kit import Palette, Paletted, Points, Shader, effect, smoothstep, to_colors

STEPS_A_SECOND = 3.4


@effect(
    "Theater Chase",
    "fun",
    "marquee cinema carnival retro running-lights",
    [
        controls.speed(),
        controls.slider(
            "spacing", 4, "How many LEDs there are from one light to the next", 3, 16, 1
        ),
        controls.toggle("reverse", False, "Run toward the first LED"),
        controls.palette("Gold"),
    ],
    presets={
        "Funfair": {"spacing": 6, "speed": 0.65, "palette": "Cyberpunk"},
        "Runway": {"spacing": 12, "speed": 0.9, "palette": "Ice"},
    },
)
def theater_chase(at: Points, spacing: float, reverse: bool, palette: str) -> Shader:
    """Marquee bulbs chase one another along each device, glowing on as their filaments cool."""
    period = int(spacing)
    since = np.linspace(0, period, 256, endpoint=False)
    heat = smoothstep(0, 0.7, since) * (1 - smoothstep(0.8, 1.6 + period * 0.35, since))
    # Twice over, so that time is only a shift into the table.
    table = np.tile(to_colors(Palette(palette).glow(heat * heat * 0.9, 0.07)), (2, 1))
    place = (at.led if reverse else -at.led) % period * 256 // period
    return lambda frame: Paletted(
        table, place, int((frame.time * STEPS_A_SECOND + 0.6) / period % 1 * 256)
    )
