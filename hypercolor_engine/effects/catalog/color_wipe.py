"""Color Wipe."""

import numpy as np

from .. import controls
from ..kit import Frame, Picture, Points, Shader, bump, dimmed, effect, mixed, smoothstep
from ..shades import graded, stops

WIPE_S = 3


@effect(
    "Color Wipe",
    "fun",
    "fill paint sweep classic colorful",
    [
        controls.speed(),
        controls.toggle("bounce", False, "Wipe back from the far end every other time"),
        controls.palette("Tropical"),
    ],
    presets={"Fresh Coat": {"speed": 0.3, "bounce": True, "palette": "Sunset"}},
)
def color_wipe(at: Points, bounce: bool, palette: str) -> Shader:
    """One colour after another is painted along each device, behind a bright wet edge."""
    colors = stops(palette)
    # Every other stop first, so that each coat stands out from the last.
    coats = np.concatenate([colors[::2], colors[1::2]])[:, None]
    way = np.linspace(0, 1, 256)
    wet = 0.8 + 0.2 * bump((way - 0.3) / 0.7)
    tables = [
        dimmed(mixed(old, new, smoothstep(0, 0.22, way)), np.minimum(wet, 0.8 + way * 2))
        for old, new in zip(np.roll(coats, 1, axis=0), coats, strict=True)
    ]

    def shade(frame: Frame) -> Picture:
        coat, part = divmod(frame.time / WIPE_S, 1)
        place = 1 - at.fraction if bounce and coat % 2 else at.fraction
        return graded(tables[int(coat) % len(tables)], (part * 1.25 - place) * 4)

    return shade
