"""Solid Color."""

from .. import controls
from ..kit import Points, Shader, effect, fill


@effect(
    "Solid Color",
    "utility",
    "solid still color",
    [controls.color("#ffffff"), controls.slider("brightness", 1, "How bright the colour is")],
)
def solid_color(at: Points, color: list[float], brightness: float) -> Shader:
    """One steady colour on every LED."""
    picture = fill(at, color, brightness)
    return lambda _frame: picture
