"""Caustics."""

from .. import controls
from ..cells import cell_borders
from ..kit import Frame, Palette, Picture, Points, Shader, Waves, effect, frequency


@effect(
    "Caustics",
    "scenic",
    "pool underwater water aquarium summer shimmer",
    [
        controls.speed(),
        controls.scale(),
        controls.intensity("How choppy the water is"),
        controls.palette("Ice"),
    ],
    presets={
        "Cenote": {"palette": "Lagoon", "speed": 0.4},
        "Liquid Gold": {"palette": "Gold", "scale": 0.62},
    },
)
def caustics(at: Points, scale: float, intensity: float, palette: str) -> Shader:
    """A net of sunlight wobbles on the floor of a pool."""
    cycles, colors = frequency(scale), Palette(palette)
    net = cell_borders(lambda border: 1 / (1 + (border * 11) ** 1.6))
    sway, heave = (Waves(at, 1.9 * cycles, seed=seed, count=5) for seed in (71, 76))
    across, down, chop = at.u * 2.1 * cycles, at.v * 2.1 * cycles, 0.15 + 0.5 * intensity

    def shade(frame: Frame) -> Picture:
        x, y = sway(frame.time * 0.9, chop), heave(frame.time * 0.9, chop)
        current = frame.time * 0.1
        near = net(across + x, down + y, current, current * 0.3)
        far = net(down * 1.4 - x, across * 1.4 + y, 3.3, -current)
        return colors.glow(near * (0.58 + 0.6 * x) + far * (0.12 + 0.25 * near), 0.25)

    return shade
