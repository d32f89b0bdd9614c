"""Holiday Lights."""

import numpy as np

from .. import controls
from ..kit import Frame, Paletted, Picture, Points, Shader, bump, chance, effect
from ..shades import glow_of, stops


@effect(
    "Holiday Lights",
    "fun",
    "christmas holiday twinkle string-lights tree festive",
    [
        controls.speed(),
        controls.intensity("How deeply the bulbs twinkle"),
        controls.slider("spacing", 1, "How many LEDs there are to each bulb", 1, 12, 1),
        controls.palette("Christmas"),
    ],
    presets={
        "Vintage String": {"spacing": 3, "intensity": 0.3, "palette": "Rainbow"},
        "Trick or Treat": {"intensity": 0.8, "palette": "Halloween"},
        "Patio Evening": {"spacing": 4, "intensity": 0.2, "palette": "Warm White"},
    },
)
def holiday_lights(at: Points, intensity: float, spacing: float, palette: str) -> Shader:
    """A string of coloured bulbs glows, while here and there one winks out and comes back."""
    colors, (bulb, within) = stops(palette), np.divmod(at.index, int(spacing))
    table = np.concatenate([glow_of(color) for color in colors.tolist()])
    # Each device starts on a colour of its own, so that lone bulbs differ.
    first_row = (at.led - at.index + bulb) % len(colors) * 256
    # Bulbs share a few dozen clocks, which is enough that no two neighbours seem to agree.
    clock = (chance(at.led, 221) * 61).astype(np.intp)
    rate, start = 0.1 + 0.16 * chance(range(61), 222), chance(range(61), 223)
    is_bulb = within == 0

    def shade(frame: Frame) -> Picture:
        phase = (frame.time * rate + start) % 1
        wink = bump((phase - 0.3) / (0.12 + 0.18 * intensity)) * min(0.3 + 1.2 * intensity, 1)
        level = (0.78 + 0.22 * bump((phase - 0.72) / 0.27)) * (1 - wink)
        return Paletted(table, first_row + (level * 255).astype(np.intp).take(clock) * is_bulb)

    return shade
