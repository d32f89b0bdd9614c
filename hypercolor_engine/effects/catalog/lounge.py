"""Lounge."""

import numpy as np

from ...model.sound import HISTORY_ROWS
from .. import controls
from ..kit import Frame, Palette, Picture, Points, Shader, Waves, dimmed, effect, frequency
from ..music import heard

RECENTLY = np.hanning(HISTORY_ROWS) / np.hanning(HISTORY_ROWS).sum()


@effect(
    "Lounge",
    "audio",
    "music wash slow bulbs calm dinner cover album",
    [
        controls.speed(),
        controls.scale(),
        controls.intensity("How much the brightness follows the music"),
        controls.palette("Cover Art"),
    ],
    presets={"Dinner Jazz": {"palette": "Desert", "intensity": 0.3}},
)
def lounge(at: Points, scale: float, intensity: float, palette: str) -> Shader:
    """Broad washes of colour drift and swell with the music's mood, gently enough for any bulb."""
    colors, cycles = Palette(palette), frequency(scale)
    hues = Waves(at, 0.6 * cycles, seed=441, count=3)
    pools = Waves(at, 0.9 * cycles, seed=445, count=3)
    place = at.x * 0.3 * cycles

    def shade(frame: Frame) -> Picture:
        sound = heard(frame)
        loudness = float(RECENTLY @ sound.level_history[:, 0])
        time = frame.time * 0.1 + sound.totals.overall * 0.4
        level = pools(time, 0.3) + (0.72 + (loudness - 0.5) * 1.4 * intensity)
        return dimmed(colors.cycle(place + hues(time, 0.14), time * 0.05), level.clip(0.2, 1))

    return shade
