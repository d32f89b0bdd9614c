"""Rainbow."""

from .. import controls
from ..kit import Palette, Points, Shader, along, effect, frequency


@effect(
    "Rainbow",
    "ambient",
    "colorful gradient sweep party",
    [controls.speed(), controls.scale(), controls.angle(), controls.palette("Rainbow")],
    presets={
        "Sherbet": {"palette": "Candy", "scale": 0.7, "speed": 0.35},
        "Carnival": {"scale": 0.3, "speed": 0.7},
    },
)
def rainbow(at: Points, scale: float, angle: float, palette: str) -> Shader:
    """Bands of colour sweep steadily across the room."""
    bands = Palette(palette).scroller(along(at, angle) * frequency(scale))
    return lambda frame: bands(-frame.time / 8)
