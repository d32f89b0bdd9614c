"""The one output stage: brightness, white balance, gamma, white channel, order and power cap."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..color.spaces import GAMMA, Floats, Rgb
from ..effects.definition import Paletted, Picture
from ..model.devices import Device, Tuning

type Bytes = NDArray[np.uint8]

# Sixteen steps between two bytes, so that every 8-bit colour falls exactly on one.
_STEPS = 255 * 16
# A weaker channel than this share of the strongest would tint a very dim colour too much.
_KEPT_SHARE = 0.25
_NEUTRAL = (1.0, 1.0, 1.0)
_IDLE_MILLIAMPS = 1


class Wire(NamedTuple):
    """How a device wants its bytes. Light is colour to the power of `gamma`, in all."""

    level: float
    rgbw: bool = False
    device_gamma: float = 1.0
    gamma: float = GAMMA
    white_balance: Rgb = _NEUTRAL
    order: tuple[int, ...] | None = None


SCREEN = Wire(1, device_gamma=GAMMA)


def wire_of(device: Device, level: float) -> Wire:
    """Return how a device is to be sent colours at this brightness."""
    return _wire(device.tuning, device.hardware.rgbw, device.hardware.gamma, level)


@lru_cache(maxsize=256)
def _wire(tuning: Tuning, rgbw: bool, device_gamma: float, level: float) -> Wire:
    letters = tuning.channel_order.ljust(4, "W")
    order = tuple(map("RGBW".index, letters if rgbw else letters.replace("W", "")))
    return Wire(
        level * tuning.trim / 100,
        rgbw,
        device_gamma,
        tuning.gamma,
        tuning.white_balance,
        None if order == tuple(sorted(order)) else order,
    )


@lru_cache(maxsize=64)
def _curve(exponent: float) -> Bytes:
    ramp = np.linspace(0, 1, _STEPS + 1, dtype=np.float32)
    return np.rint(ramp ** np.float32(exponent) * 255).astype(np.uint8)


def encode(colors: Floats, wire: Wire, *, steady: bool = False) -> Bytes:
    """Return the bytes for rows of colours. A steady colour keeps its channels lit when dim."""
    if wire.white_balance != _NEUTRAL:
        colors = colors * np.array(wire.white_balance, np.float32) ** (1 / wire.gamma)
    if wire.rgbw and wire.device_gamma != 1:
        # White is taken out of light, and such a device's bytes are not light.
        light: Floats = colors.clip(0, 1) ** wire.gamma
        colors = _with_white(light) ** (1 / wire.gamma)
    steps = colors * (wire.level * _STEPS)
    steps += 0.5
    coded: Bytes = _curve(wire.gamma / wire.device_gamma).take(steps.astype(np.intp), mode="clip")
    if steady and wire.level:
        strongest: Floats = colors.max(axis=1, keepdims=True)
        coded[(coded == 0) & (colors > strongest * _KEPT_SHARE)] = 1
    if wire.rgbw and wire.device_gamma == 1:
        coded = _with_white(coded)
    return coded if wire.order is None else coded.take(wire.order, axis=1)


def _with_white(light: NDArray[Any]) -> NDArray[Any]:
    """Move what red, green and blue have in common to a fourth channel."""
    red, green, blue = light.T
    white = np.minimum(red, green)
    np.minimum(white, blue, out=white)
    return np.stack([red - white, green - white, blue - white, white], axis=1)


class PowerCap:
    """Dims each device's whole frame, so that it draws no more than its supply gives."""

    def __init__(self, devices: Sequence[Device], frames: Bytes) -> None:
        """Take devices with a cap and one gamma, whose frames follow each other."""
        self._frames, self._gamma = frames.reshape(-1), devices[0].hardware.gamma
        self._duty = (np.linspace(0, 1, 256) ** self._gamma).astype(np.float32)
        self._sizes = np.array([device.hardware.frame_size for device in devices])
        self._starts = self._sizes.cumsum() - self._sizes
        self._budgets = np.array([_channels_at_full(device) for device in devices], np.float32)

    def __call__(self) -> None:
        drawn: Floats = np.add.reduceat(self._duty.take(self._frames), self._starts)
        if (is_over := drawn > self._budgets).any():
            shares = np.divide(self._budgets, drawn, np.ones_like(drawn), where=is_over)
            gains = (shares ** (1 / self._gamma)).repeat(self._sizes)
            np.multiply(self._frames, gains, out=self._frames, casting="unsafe")


def _channels_at_full(device: Device) -> float:
    """Return how many channels the device's supply can light at full duty."""
    milliamps = device.tuning.max_amps * 1000 - device.led_count * _IDLE_MILLIAMPS
    return max(milliamps, 0) / (device.tuning.led_milliamps / 3)


class Encoder:
    """Keeps the bytes of a run of LEDs up to date, in a buffer that drivers read from."""

    def __init__(self, wire: Wire, leds: slice, *, steady: bool, into: Bytes | None = None) -> None:
        self._wire = wire
        self._leds = leds
        self._steady = steady
        self._table: Floats | None = None
        shape = (leds.stop - leds.start, 4 if wire.rgbw else 3)
        self.buffer: Bytes = np.zeros(shape, np.uint8) if into is None else into

    def __call__(self, picture: Picture) -> None:
        if not isinstance(picture, Paletted):
            self.buffer[:] = encode(picture[self._leds], self._wire, steady=self._steady)
            return
        table, indexes, shift = picture
        if table is not self._table:
            self._table, self._coded = table, encode(table, self._wire, steady=self._steady)
        self._coded[shift:].take(indexes[self._leds], 0, self.buffer, "clip")
