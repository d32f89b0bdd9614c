"""The LEDs as a screen shows them, for a live picture.

Colours are read back from the bytes that the devices were sent, so watching draws nothing twice.
"""

import math
import secrets
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from ..color.spaces import GAMMA
from ..effects.definition import Indexes
from ..model.devices import Device
from ..model.layout import Grid, Matrix, Placement, led_positions
from ..model.senses import Senses
from .output import SCREEN, Bytes, encode, wire_of
from .painter import Painter, points_of, stretch_of
from .plan import Plan

MOST_LEDS = 8192


class Placed(NamedTuple):
    """What of a device decides where its LEDs are, and how its bytes are read."""

    id: str
    placement: Placement
    is_reversed: bool
    order: tuple[int, ...]
    # For red, green and blue: the exponent from a byte to light, and the light of full white.
    curves: tuple[tuple[float, float], ...]

    @property
    def led_count(self) -> int:
        return self.placement.topology.led_count

    @property
    def frame_size(self) -> int:
        return self.led_count * len(self.order)


def placed_of(devices: Iterable[Device]) -> list[Placed]:
    """Return the devices that are on the canvas."""
    placed = []
    for device in devices:
        if device.placement and device.led_count:
            wire = wire_of(device, 1)
            order = wire.order or tuple(range(4 if wire.rgbw else 3))
            curves = tuple((wire.device_gamma, share or 1) for share in wire.white_balance)
            placed.append(
                Placed(device.id, device.placement, device.tuning.reversed, order, curves)
            )
    return placed


class LiveLeds:
    """At most MOST_LEDS of some devices' LEDs, device after device and each in wire order."""

    def __init__(self, placed: Sequence[Placed]) -> None:
        self.placed, self.revision = placed, secrets.token_hex(6)
        most = _share([each.led_count for each in placed])
        self.kept = [_thinned(each, most) for each in placed]
        curves = list(dict.fromkeys(curve for each in placed for curve in each.curves))
        self._tables = np.array([_to_screen(*curve) for curve in curves], np.uint8).ravel()
        self._black = [bytes(each.frame_size) for each in placed]

        count = sum(map(len, self.kept))
        self._rgb_at, self._table_at = np.empty((2, count, 3), np.intp)
        # An LED without a white channel reads the zero that follows the last frame.
        self._white_at = np.full((count, 1), -1)
        self._has_white = any(len(each.order) == 4 for each in placed)
        first_byte = first_led = 0
        for each, kept in zip(placed, self.kept, strict=True):
            leds = slice(first_led, first_led := first_led + len(kept))
            channels = first_byte + kept[:, None] * len(each.order) + np.argsort(each.order)
            self._rgb_at[leds] = channels[:, :3]
            self._table_at[leds] = [curves.index(curve) * 256 for curve in each.curves]
            if len(each.order) == 4:
                self._white_at[leds] = channels[:, 3:]
            first_byte += each.frame_size
        is_in_order = np.array_equal(self._rgb_at.ravel(), np.arange(first_byte))
        # Most rigs need only one table for all of their bytes, which is five times as quick.
        self._only_table = self._tables.tobytes() if is_in_order and len(curves) == 1 else None
        self._painters: tuple[Plan | None, dict[str, list[Painter]]] = (None, {})

    def positions(self) -> list[Grid]:
        """Return the places of each device's kept LEDs."""
        return [
            led_positions(each.placement)[:: -1 if each.is_reversed else 1][kept]
            for each, kept in zip(self.placed, self.kept, strict=True)
        ]

    def read(self, frames: Mapping[str, memoryview]) -> bytes:
        """Return the colours behind the devices' frames. A device without one is black."""
        parts = [
            frame if (frame := frames.get(each.id)) and len(frame) == len(black) else black
            for each, black in zip(self.placed, self._black, strict=True)
        ]
        if self._only_table:
            return b"".join(parts).translate(self._only_table)
        sent = np.frombuffer(b"".join([*parts, b"\0"]), np.uint8)
        colors: Bytes = self._tables.take(self._table_at + sent.take(self._rgb_at))
        if self._has_white:
            white = self._tables.take(self._table_at + sent.take(self._white_at))
            # Light adds up, and a screen's bytes are close to its square root.
            colors = np.hypot(colors, white, dtype=np.float32).clip(0, 255).astype(np.uint8)
        return colors.tobytes()

    def draw(self, plan: Plan, now: float, senses: Senses) -> bytes:
        """Return the colours that a plan has with other senses than the render thread's."""
        if self._painters[0] is not plan:
            self._painters = plan, _painters_of(plan)
        painters, parts = self._painters[1], []
        for each, kept in zip(self.placed, self.kept, strict=True):
            runs = [painter.colors(now, senses) for painter in painters.get(each.id, ())]
            if sum(map(len, runs)) == each.led_count:
                parts.append(encode(np.concatenate(runs)[kept], SCREEN).tobytes())
            else:
                parts.append(bytes(3 * len(kept)))
        return b"".join(parts)


def _painters_of(plan: Plan) -> dict[str, list[Painter]]:
    return {
        key: [
            Painter(part.showing, points_of((stretch_of(output, start, stop, part.extent),)))
            for start, stop, part in output.runs
        ]
        for key, output in plan.outputs.items()
        if output.device.placement
    }


def _to_screen(device_gamma: float, full_light: float) -> Bytes:
    light = np.linspace(0, 1, 256) ** device_gamma / full_light
    return np.rint(light.clip(0, 1) ** (1 / GAMMA) * 255).astype(np.uint8)


def _share(counts: list[int]) -> int:
    """Return the most LEDs that one device may keep, so that small devices keep all of theirs."""
    left = MOST_LEDS
    for index, count in enumerate(sorted(counts)):
        if count > (share := left // (len(counts) - index)):
            return share
        left -= count
    return MOST_LEDS


def _thinned(device: Placed, most: int) -> Indexes:
    """Return evenly spread LEDs by their place on the wire. A matrix keeps a regular grid."""
    count, shape = device.led_count, device.placement.topology
    if count <= most or not isinstance(shape, Matrix):
        return np.arange(0, count, math.ceil(count / most))
    stride = 2
    while math.ceil(shape.width / stride) * math.ceil(shape.height / stride) > most:
        stride += 1
    cells = (shape.points() * (shape.width, shape.height)).astype(int)
    cells = np.minimum(cells, (shape.width - 1, shape.height - 1))
    return np.flatnonzero(~(cells % stride).any(axis=1)[:: -1 if device.is_reversed else 1])
