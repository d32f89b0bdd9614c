"""Turns colours at any positions into a palette, whose colours are evenly spaced."""

from collections.abc import Sequence

import numpy as np

from ..color.spaces import Rgb
from ..color.text import to_hex
from .bundle import UnreadableError

_SAMPLES = 48
# Programs round their positions to a percent or a byte.
_EVEN_ENOUGH = 0.025


def palette_of(stops: Sequence[tuple[float, Rgb]]) -> str:
    """Return the palette for colours at positions from 0 to 1."""
    if not stops:
        raise UnreadableError("it has no colours")
    places, colors = map(np.array, zip(*sorted(stops, key=lambda stop: stop[0]), strict=True))
    is_even = np.allclose(places, np.linspace(0, 1, len(places)), atol=_EVEN_ENOUGH)
    if not (is_even and 1 < len(places) <= _SAMPLES):
        even = np.linspace(0, 1, _SAMPLES if len(places) > 1 else 2)
        colors = np.column_stack([np.interp(even, places, channel) for channel in colors.T])
    return " ".join(map(to_hex, colors.tolist()))
