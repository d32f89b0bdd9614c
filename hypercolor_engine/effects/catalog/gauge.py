"""Gauge."""

import numpy as np

from .. import controls
from ..kit import Points, Shader, dimmed, effect, fill
from ..meters import Meter
from ..shades import Shades


@effect(
    "Gauge",
    "utility",
    "meter level progress sensor battery bar",
    [
        controls.slider("value", 65, "The level to show; bind a sensor to it", 0, 100, 0.1),
        controls.toggle("one_color", False, "Give the whole bar the colour of its level"),
        controls.toggle("reverse", False, "Fill from the last LED"),
        controls.toggle("unknown", False, "Show dashes, as when its sensor has no reading"),
        controls.slider("track", 0.12, "How bright the empty part is", 0, 0.5),
        controls.palette("Traffic"),
    ],
    presets={
        "Thermometer": {"palette": "Thermal"},
        "Water Tank": {"palette": "Ocean", "one_color": True},
    },
)
def gauge(
    at: Points,
    value: float,
    one_color: bool,
    reverse: bool,
    unknown: bool,
    track: float,
    palette: str,
) -> Shader:
    """A bar fills along each device to show a value; one bulb shows it by colour and brightness."""
    if unknown:
        dashes = dimmed(fill(at, (0.55, 0.3, 1)), np.where(at.index // 2 % 2, 0, 0.6))
        return lambda _frame: dashes
    meter, level = Meter(at, reverse=reverse), value / 100
    full = meter(level)
    hue = (
        np.full(len(at), level)
        if one_color
        else np.where(full > 0, np.minimum(meter.mark, level), meter.mark * (at.count > 1))
    )
    picture = Shades(palette)(hue, track + (1 - track) * np.sqrt(full))
    return lambda _frame: picture
