"""Dance Floor."""

import numpy as np

from ...model.layout import ASPECT
from .. import controls
from ..kit import Floats, Frame, Picture, Points, Shader, chance, effect, fract, frequency
from ..music import Show, backdrop, folded, heard, hop, pulse, to_and_fro


@effect(
    "Dance Floor",
    "audio",
    "music beat tempo blocks tiles disco party",
    [
        controls.speed(),
        controls.scale(),
        controls.intensity("How many tiles are lit"),
        controls.palette("Cyberpunk"),
    ],
    presets={
        "Saturday Night": {"palette": "Rainbow", "scale": 0.35},
        "Big Blocks": {"scale": 0.8, "palette": "Sunset"},
    },
)
def dance_floor(at: Points, scale: float, intensity: float, palette: str) -> Shader:
    """Tiles light in a new pattern on every beat, and in two new colours every four."""
    show, across = Show(at, palette), max(round(7 * frequency(scale) ** 0.8), 2)
    column = np.floor(at.x * across).astype(np.intp) % 32
    row = np.floor(at.v * across / ASPECT + 0.5).astype(np.intp) % 32
    tile = row * 32 + column
    # Neighbours take their turns far apart, so about as many are lit on every beat.
    rows, columns = np.divmod(np.arange(1024), 32)
    turn = columns * 0.382 + chance(rows, 7)
    second = (rows + columns) % 2 * 0.17
    calm = backdrop(at, 0)

    def pattern(step: int) -> Floats:
        return (fract(turn + step * 0.437 % 1) < 0.2 + 0.45 * intensity).astype(np.float32)

    def shade(frame: Frame) -> Picture:
        sound = heard(frame)
        (step, moved), (bar, turned) = hop(sound), hop(sound, 4)
        lit = pattern(step - 1) * (1 - moved) + pattern(step) * moved
        strike, scheme = pulse(sound), (bar + turned) * 0.19 % 1
        level = 0.1 + lit * (0.7 + 0.25 * strike)
        hue = folded(second + scheme)
        glow = level.take(tile) + 0.3 * calm(frame)
        return show(hue.take(tile), glow, (to_and_fro(scheme), strike))

    return shade
