"""The one output stage: brightness, gamma, rounding to bytes, and the white channel."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..color.spaces import Floats, from_linear, to_linear
from ..effects.definition import Paletted, Picture

type Bytes = NDArray[np.uint8]

# Sixteen steps between two bytes, so that every 8-bit colour falls exactly on one.
_STEPS = 255 * 16
_RAMP = np.linspace(0, 1, _STEPS + 1, dtype=np.float32)
_WITH_GAMMA = np.rint(to_linear(_RAMP) * 255).astype(np.uint8)
_WITHOUT_GAMMA = np.rint(_RAMP * 255).astype(np.uint8)
# A weaker channel than this share of the strongest would tint a very dim colour too much.
_KEPT_SHARE = 0.25


class Wire(NamedTuple):
    """How a device wants its bytes."""

    level: float
    rgbw: bool = False
    applies_gamma: bool = False


def encode(colors: Floats, wire: Wire, *, steady: bool = False) -> Bytes:
    """Return the bytes for rows of colours. A steady colour keeps its channels lit when dim."""
    if wire.rgbw and wire.applies_gamma:
        # White is taken out of light, and such a device's bytes are not light.
        colors = from_linear(_with_white(to_linear(colors)))
    steps = colors * (wire.level * _STEPS)
    steps += 0.5
    curve = _WITHOUT_GAMMA if wire.applies_gamma else _WITH_GAMMA
    coded: Bytes = curve.take(steps.astype(np.intp), mode="clip")
    if steady and wire.level:
        strongest: Floats = colors.max(axis=1, keepdims=True)
        coded[(coded == 0) & (colors > strongest * _KEPT_SHARE)] = 1
    return _with_white(coded) if wire.rgbw and not wire.applies_gamma else coded


def _with_white(light: NDArray[Any]) -> NDArray[Any]:
    """Move what red, green and blue have in common to a fourth channel."""
    red, green, blue = light.T
    white = np.minimum(red, green)
    np.minimum(white, blue, out=white)
    return np.stack([red - white, green - white, blue - white, white], axis=1)


class Encoder:
    """Keeps the bytes of a run of LEDs up to date, in a buffer that drivers read from."""

    def __init__(self, wire: Wire, leds: slice, *, steady: bool) -> None:
        self._wire = wire
        self._leds = leds
        self._steady = steady
        self._table: Floats | None = None
        self.buffer: Bytes = np.zeros((leds.stop - leds.start, 4 if wire.rgbw else 3), np.uint8)

    def __call__(self, picture: Picture) -> None:
        if not isinstance(picture, Paletted):
            self.buffer[:] = encode(picture[self._leds], self._wire, steady=self._steady)
            return
        table, indexes, shift = picture
        if table is not self._table:
            self._table, self._coded = table, encode(table, self._wire, steady=self._steady)
        self._coded[shift:].take(indexes[self._leds], 0, self.buffer, "clip")
