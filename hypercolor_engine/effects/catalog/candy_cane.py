"""Candy Cane."""

import numpy as np

from .. import controls
from ..kit import Paletted, Points, Shader, effect, frequency, mixed, rotated, smoothstep


@effect(
    "Candy Cane",
    "fun",
    "christmas stripes holiday barber-pole festive",
    [
        controls.speed(),
        controls.scale(),
        controls.angle(30),
        controls.color("#ff0008", "color", "The colour of the broad stripe"),
        controls.color("#ffe8d0", "base", "The colour between the stripes"),
        controls.color("#00c820", "pinstripe", "The colour of the thin stripe"),
    ],
    presets={
        "Barber Pole": {"base": "#ffffff", "pinstripe": "#0030ff", "angle": 45},
        "Hazard Tape": {"color": "#ffb400", "base": "#000000", "pinstripe": "#000000", "angle": 45},
    },
)
def candy_cane(
    at: Points,
    scale: float,
    angle: float,
    color: list[float],
    base: list[float],
    pinstripe: list[float],
) -> Shader:
    """Broad red stripes and thin green ones wind past on white, like a turning stick of candy."""
    turn = np.linspace(-0.5, 0.5, 512, endpoint=False)
    broad, white, thin = (np.array([each[:3]], np.float32) for each in (color, base, pinstripe))
    # Mixing the squares keeps an edge from dipping dark between two colours.
    stripes = mixed(white**2, broad**2, smoothstep(0.21, 0.28, np.abs(turn)))
    stripes = mixed(stripes, thin**2, smoothstep(0.09, 0.04, np.abs(turn)))
    table = np.tile(np.sqrt(stripes), (2, 1))
    turned = rotated(at, angle)
    # The stripes bend as they would around a stick.
    place = (turned.u + 0.05 * np.sin(turned.v * 5)) * 1.9 * frequency(scale)
    rows = (place % 1 * 511).astype(np.intp)
    return lambda frame: Paletted(table, rows, int(-frame.time / 3.5 % 1 * 512))
