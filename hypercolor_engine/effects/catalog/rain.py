"""Rain."""

import numpy as np

from .. import controls
from ..kit import Frame, Palette, Picture, Points, Shader, Waves, bump, effect, rotated, smoothstep
from ..sprites import Streams, fade

TRAIL = np.linspace(0, 1, 1024, dtype=np.float32)
STREAK, SPLASH = 0.7 * fade(TRAIL * 2.8, 0.1, 0.9), 0.3 * fade(TRAIL * 1.5, 0.1, 0.9)


@effect(
    "Rain",
    "particle",
    "weather drops shower storm calm",
    [
        controls.speed(),
        controls.intensity("How hard it pours"),
        controls.slider("wind", 0.3, "How far the drops slant, leftward or rightward", -1, 1),
        controls.palette("Ice"),
    ],
    presets={
        "Monsoon": {"speed": 0.62, "intensity": 1, "wind": -0.7, "palette": "Lagoon"},
        "Drizzle": {"speed": 0.38, "intensity": 0.15, "wind": 0, "palette": "Moonlight"},
    },
)
def rain(at: Points, intensity: float, wind: float, palette: str) -> Shader:
    """Slanting streaks of rain come down in gusts, and break into mist at the ground."""
    colors, slant = Palette(palette), rotated(at, -35 * wind)
    lane = slant.u * 26 + 0.5
    drops = Streams(np.floor(lane), slant.v * 0.75, seed=111)
    thin = 0.35 + 0.65 * bump((lane % 1 - 0.5) * 1.9)
    gusts = Waves(slant, 0.9, seed=115, count=3, stretch=4, drift=0.3)
    ground = smoothstep(0.78, 1, at.y)
    mist, threshold = 0.09 + 0.08 * ground, 0.4 + 3.6 * intensity

    def shade(frame: Frame) -> Picture:
        behind, luck = drops(frame.time * 0.85)
        gust, step = gusts(frame.time * 0.6, 0.06), (behind * (len(TRAIL) - 1)).astype(np.intp)
        weight = (gust * 16 - luck * 4 + threshold).clip(0, 1)
        drop = STREAK.take(step) * thin + SPLASH.take(step) * ground
        return colors.glow(drop * weight + gust + mist, 0.08)

    return shade
