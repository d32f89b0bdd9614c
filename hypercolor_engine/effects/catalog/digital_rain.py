"""Digital Rain."""

import numpy as np

from .. import controls
from ..kit import Frame, Picture, Points, Shader, chance, effect, frequency, mixed, smoothstep
from ..shades import glow_of, graded
from ..sprites import Streams


@effect(
    "Digital Rain",
    "particle",
    "matrix code hacker cyber green sci-fi",
    [
        controls.speed(),
        controls.scale(),
        controls.intensity("How long the trails are"),
        controls.color("#00ff30"),
    ],
    presets={"Amber Terminal": {"speed": 0.4, "color": "#ff9000"}},
)
def digital_rain(at: Points, scale: float, intensity: float, color: list[float]) -> Shader:
    """Columns of code step down the dark behind white-hot cursors, their glyphs ever changing."""
    rows = round(16 * frequency(scale) ** 0.7)
    column, row = np.floor(at.u * rows + 0.25), np.floor(at.y * rows)
    code = Streams(column, row / rows * 0.6, seed=191, spread=0.5)
    glyph = chance(column * 4096 + row, 195).astype(np.float32)
    whiteness = smoothstep(0.8, 1.05, np.linspace(0, 1, 256))
    table = mixed(
        np.minimum(glow_of(color, 0.03) * 1.25, color[:3], dtype=np.float32),
        np.ones((1, 3), np.float32),
        whiteness,
    )
    length, cursor = 0.25 + 0.7 * intensity, 1.1 / rows

    def shade(frame: Frame) -> Picture:
        behind, luck = code(frame.time * 0.27)
        trail = np.maximum(1 - behind / (length * (0.5 + 0.5 * luck)), 0)
        change = np.abs(np.abs(glyph - frame.time * 0.7 % 1) - 0.5)
        head = np.maximum(1.4 - behind / cursor, 0)
        level = trail * (0.42 + 0.76 * change) + head * 0.6
        return graded(table, np.minimum(level, behind / cursor * 4))

    return shade
