"""Ocean Waves."""

import numpy as np

from .. import controls
from ..kit import (
    Frame,
    Palette,
    Picture,
    Points,
    Shader,
    Waves,
    effect,
    fract,
    frequency,
    mixed,
    rotated,
    smoothstep,
)

SWELL_S = 5.5
FOAM = np.array([(0.75, 1, 1)], np.float32)


@effect(
    "Ocean Waves",
    "scenic",
    "sea surf beach water blue calm nature",
    [
        controls.speed(),
        controls.scale(),
        controls.intensity("How much the crests foam"),
        controls.angle(25),
        controls.palette("Ocean"),
    ],
    presets={
        "Turquoise Bay": {"palette": "Lagoon", "intensity": 0.2, "speed": 0.4},
        "Heavy Surf": {"intensity": 1, "scale": 0.62, "speed": 0.6},
    },
)
def ocean_waves(at: Points, scale: float, intensity: float, angle: float, palette: str) -> Shader:
    """Swells roll in from deep blue, turn green as they rise, and break into trailing foam."""
    cycles, colors, sea = frequency(scale), Palette(palette), rotated(at, angle)
    bends = Waves(sea, 0.8 * cycles, seed=61, count=8, octaves=2.5)
    sets = Waves(sea, 0.6 * cycles, seed=63, count=3, drift=0.1)
    froth = Waves(sea, 7 * cycles, seed=65, count=10, octaves=1, drift=0.05, stretch=1.6)
    course = sea.u * 1.7 * cycles

    def shade(frame: Frame) -> Picture:
        behind = fract(frame.time / SWELL_S % 1 - course + bends(frame.time * 0.4, 0.2))
        lace = froth(frame.time)
        # A steep face, and a long back.
        swell = smoothstep(0, 0.2, behind) * smoothstep(1.05, 0.1, behind)
        height = swell * (0.8 + sets(frame.time * 0.3, 0.35))
        breaking = height * (1.15 - behind) + 0.3 * lace * swell + 0.45 * intensity
        water = colors.glow(0.06 + 0.9 * height + 0.07 * lace, 0.3)
        return mixed(water, FOAM, smoothstep(0.95, 1.3, breaking))

    return shade
