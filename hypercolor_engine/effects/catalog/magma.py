"""Magma."""

import numpy as np

from .. import controls
from ..cells import cell_borders
from ..kit import Frame, Palette, Picture, Points, Shader, Waves, effect, frequency


@effect(
    "Magma",
    "scenic",
    "volcano lava cracks heat red rock",
    [
        controls.speed(),
        controls.scale(),
        controls.intensity("How much of the crust has melted"),
        controls.palette("Ember"),
    ],
    presets={
        "Cooling Crust": {"intensity": 0.2, "palette": "Lava", "speed": 0.35},
        "Arcane Rift": {"palette": "Amethyst"},
    },
)
def magma(at: Points, scale: float, intensity: float, palette: str) -> Shader:
    """Plates of black crust creep downhill, and the cracks between them swell with heat."""
    cycles, colors = frequency(scale), Palette(palette)
    crust = cell_borders(lambda border: np.exp(-11 * border))
    rough_u, rough_v = (
        Waves(at, 2.5 * cycles, seed=seed, count=10, octaves=2)(0, 0.14) for seed in (191, 195)
    )
    across, down = at.u * 2.4 * cycles + rough_u, at.v * 2.9 * cycles + rough_v
    upwelling = Waves(at, 0.9 * cycles, seed=201, count=8, octaves=2)

    def shade(frame: Frame) -> Picture:
        crack = crust(across, down, -frame.time * 0.035, -frame.time * 0.05)
        heat = upwelling(frame.time * 0.45, 0.7) + 0.2 + intensity
        return colors.glow(crack * heat + 0.09 * heat * heat * heat, 0.06)

    return shade
