"""Beat Chase."""

import numpy as np

from .. import controls
from ..kit import Frame, Picture, Points, Shader, bump, effect, fract, frequency
from ..music import Show, folded, heard, hop, pulse, to_and_fro


@effect(
    "Beat Chase",
    "audio",
    "music beat tempo marquee run step party",
    [controls.speed(), controls.scale(), controls.palette("Synthwave")],
    presets={"Conga Line": {"palette": "Tropical", "scale": 0.3}},
)
def beat_chase(at: Points, scale: float, palette: str) -> Shader:
    """Darts of colour leap along each light on every beat, and draw in their tails as they land."""
    show = Show(at, palette)
    darts = max(round(3 * frequency(scale)), 1)
    place = at.fraction * darts

    def shade(frame: Frame) -> Picture:
        sound = heard(frame)
        step, moved = hop(sound)
        strike = pulse(sound)
        passed = (step % 12 + moved) / 2 - place
        behind = fract(passed)
        dart = bump(behind / (0.5 + 0.35 * strike)) * np.minimum(behind * 14, 1)
        level = 0.07 + dart * (0.75 + 0.3 * strike)
        hue = folded((np.floor(passed) + behind * 0.6) / 6)
        return show(hue, level, (to_and_fro((step + moved) / 12), strike))

    return shade
