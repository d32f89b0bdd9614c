"""The three builds of LIFX light: how each is measured, read and painted.

Product numbers are those of LIFX's product registry, as lifx-emulator-core carries it.
"""

import math
import struct
from collections.abc import Callable, Iterator
from itertools import accumulate
from typing import NamedTuple

import numpy as np

from ....model.devices import Hardware, Segment
from ....model.layout import Point, grid_topology
from ...driver import DeviceError
from ...positions import fitted_shape
from ...udp import ask
from .messages import ACKNOWLEDGE, COLOR_BYTES, EVERY_DEVICE, Kind, Message, read

# fmt: off
_STRIPS = {
    31, 32, 38, 56, 117, 118, 119, 120, 141, 142, 143, 144, 151, 152, 161, 162, 203, 204, 205, 206,
    207, 208, 211, 213, 214, 300,
}
_MATRICES = {
    55, 57, 68, 137, 138, 171, 172, 173, 174, 176, 177, 185, 186, 201, 202, 215, 216, 217, 218, 219,
    220, 221, 222, 229, 265, 266, 267, 268,
}
# fmt: on
_FIRST_STRIP, _TILE = 31, 55
_ZONES_SINCE = {32: (2, 77), 38: (2, 77)}
_ZONES_A_MESSAGE, _OLD_ZONES_A_MESSAGE, _CELLS_A_MESSAGE = 82, 8, 64
_MOST_ZONES, _MOST_TILES, _LONGEST_SIDE = 1024, 16, 64
_APPLY = 1
# Gravity along three axes, the tile's centre in tile sizes with y up, its width and its height.
_TILE_ENTRY = struct.Struct("<3h2x2f2B37x")
_STRIP_EFFECT_BYTES, _TILE_EFFECT_BYTES = 59, 186


class Peer(NamedTuple):
    """A light to question."""

    host: str
    port: int
    serial: bytes = EVERY_DEVICE

    async def ask(
        self,
        question: Message,
        answer: Kind,
        is_last: Callable[[bytes], bool] = lambda _payload: True,
    ) -> Message:
        def take(packet: bytes) -> Message | None:
            reply = read(packet)
            if reply and reply.kind == Kind.UNHANDLED:
                raise DeviceError("it is not a light that Hypercolor can drive", "remove it")
            return reply if reply and reply.kind == answer and is_last(reply.payload) else None

        flags = ACKNOWLEDGE if answer == Kind.ACKNOWLEDGEMENT else 0
        packet = question._replace(serial=self.serial).packet(flags)
        return await ask(self.host, self.port, packet, take)

    async def get(self, kind: Kind, answer: Kind, payload: bytes = b"") -> bytes:
        return (await self.ask(Message(kind, payload), answer)).payload

    async def tell(self, command: Message) -> None:
        await self.ask(command, Kind.ACKNOWLEDGEMENT)


class Bulb:
    """One colour. Every light can be driven as this."""

    hardware = Hardware(Point())
    warning: str | None = None

    def paint(self, colors: bytes, fade_ms: int) -> list[Message]:
        """Return the messages that show these colours."""
        return [Message(Kind.SET_COLOR, b"\0" + colors + struct.pack("<I", fade_ms))]

    async def restoring(self, peer: Peer) -> list[Message]:
        """Return the messages that bring back the colours that it shows now."""
        return self.paint((await peer.get(Kind.GET_LIGHT, Kind.LIGHT))[:COLOR_BYTES], 0)

    async def effect(self, peer: Peer) -> Message | None:
        """Return the message that starts the firmware's effect, if one runs. Zeros end it."""
        return None


class OldStrip(Bulb):
    """A strip that takes one zone in a message, which is too slow for a picture."""

    warning = "its firmware is too old to take a colour for each zone, so it shows only one"

    async def restoring(self, peer: Peer) -> list[Message]:
        colors, count = b"", 1
        while (first := len(colors) // COLOR_BYTES) < count:
            zones = bytes([first, first + _OLD_ZONES_A_MESSAGE - 1])
            payload = await peer.get(Kind.GET_OLD_ZONES, Kind.OLD_ZONES, zones)
            count, part = struct.unpack("<Bx64s", payload)
            colors += part
        return [
            Message(Kind.SET_OLD_ZONES, struct.pack("<BB8sIB", zone, zone, color, 0, _APPLY))
            for zone, (color,) in zip(range(count), struct.iter_unpack("8s", colors), strict=False)
        ]


class ZonedStrip(Bulb):
    """Z, Beam, Neon and String."""

    def __init__(self, count: int) -> None:
        if not 0 < count <= _MOST_ZONES:
            raise DeviceError(f"it reports {count} zones", "check its joints, and restart it")
        self._starts = range(0, count, _ZONES_A_MESSAGE)
        self.hardware = Hardware(grid_topology(count))

    def paint(self, colors: bytes, fade_ms: int) -> list[Message]:
        messages = []
        for start in self._starts:
            part = colors[start * COLOR_BYTES : (start + _ZONES_A_MESSAGE) * COLOR_BYTES]
            is_last, count = start == self._starts[-1], len(part) // COLOR_BYTES
            payload = struct.pack("<IBHB656s", fade_ms, _APPLY * is_last, start, count, part)
            messages.append(Message(Kind.SET_ZONES, payload))
        return messages

    async def restoring(self, peer: Peer) -> list[Message]:
        parts: dict[int, bytes] = {}

        def collect(payload: bytes) -> bool:
            start, count, colors = struct.unpack("<2xHB656s", payload)
            parts[start] = colors[: count * COLOR_BYTES]
            return parts.keys() >= set(self._starts)

        await peer.ask(Message(Kind.GET_ZONES), Kind.ZONES, collect)
        return self.paint(b"".join(parts[start] for start in self._starts), 0)

    async def effect(self, peer: Peer) -> Message | None:
        settings = await peer.get(Kind.GET_STRIP_EFFECT, Kind.STRIP_EFFECT)
        return (
            Message(Kind.SET_STRIP_EFFECT, settings[:_STRIP_EFFECT_BYTES]) if settings[4] else None
        )


class Tile(NamedTuple):
    """One grid. Its centre is in tile sizes with y up, and `turn` is the factor that turns it."""

    centre: complex
    turn: complex
    width: int
    height: int

    def points(self) -> np.ndarray:
        rows, columns = np.divmod(np.arange(self.width * self.height), self.width)
        cells: np.ndarray = columns - (self.width - 1) / 2 + 1j * ((self.height - 1) / 2 - rows)
        middle = complex(self.centre.real * self.width, self.centre.imag * self.height)
        return np.asarray(cells * self.turn + middle)


def _turn(x: int, y: int, z: int) -> complex:
    """Return how a tile hangs, as the factor that turns it, from the gravity that it feels."""
    if abs(x) > max(abs(y), abs(z)):
        return -1j if x > 0 else 1j
    return -1 if y > max(abs(x), abs(z)) else 1


def _tiles(chain: bytes, *, can_turn: bool) -> Iterator[Tile]:
    entries, count = struct.unpack(f"<x{_MOST_TILES * _TILE_ENTRY.size}sB", chain)
    for *gravity, x, y, width, height in list(_TILE_ENTRY.iter_unpack(entries))[:count]:
        if not (0 < width <= _LONGEST_SIDE >= height > 0 and math.hypot(x, y) < 1000):
            raise DeviceError(f"it reports a tile of {width} by {height} at {x:g}, {y:g}")
        yield Tile(complex(x, y), _turn(*gravity) if can_turn else 1, width, height)


class TileChain(Bulb):
    """Tile, Candle, Ceiling, Tube and the like: grids, of which only Tile chains several."""

    def __init__(self, tiles: list[Tile]) -> None:
        if not tiles:
            raise DeviceError("it reports no tiles")
        if len({tile.centre for tile in tiles}) < len(tiles):  # Not yet arranged in the app.
            tiles = [tile._replace(centre=index) for index, tile in enumerate(tiles)]
        starts = list(accumulate((tile.width * tile.height for tile in tiles), initial=0))
        # Each block of whole rows that fits a message: its address, and its part of the colours.
        self._blocks: list[tuple[bytes, slice]] = []
        for index, tile in enumerate(tiles):
            rows = _CELLS_A_MESSAGE // tile.width
            for row in range(0, tile.height, rows):
                first = starts[index] + row * tile.width
                end = min(first + rows * tile.width, starts[index + 1])
                address = bytes([index, 1, 0, 0, row, tile.width])
                self._blocks.append((address, slice(first * COLOR_BYTES, end * COLOR_BYTES)))
        if len(tiles) == 1 and tiles[0].turn == 1:
            self.hardware = Hardware(grid_topology(starts[1], tiles[0].height))
            return
        points = np.concatenate([tile.points() for tile in tiles])
        shape, proportion = fitted_shape(np.column_stack([points.real, points.imag]), 0.5)
        segments = tuple(
            Segment(f"Tile {index + 1}", starts[index], tile.width * tile.height)
            for index, tile in enumerate(tiles)
        )
        self.hardware = Hardware(shape, segments=segments, proportion=proportion)

    def paint(self, colors: bytes, fade_ms: int) -> list[Message]:
        return [
            Message(Kind.SET_CELLS, struct.pack("<6sI512s", address, fade_ms, colors[part]))
            for address, part in self._blocks
        ]

    async def restoring(self, peer: Peer) -> list[Message]:
        colors = b""
        for address, part in self._blocks:
            payload = await peer.get(Kind.GET_CELLS, Kind.CELLS, address)
            colors += struct.unpack("<5x512s", payload)[0][: part.stop - part.start]
        return self.paint(colors, 0)

    async def effect(self, peer: Peer) -> Message | None:
        settings = (await peer.get(Kind.GET_TILE_EFFECT, Kind.TILE_EFFECT, bytes(2)))[1:]
        payload = bytes(2) + settings[:_TILE_EFFECT_BYTES]
        return Message(Kind.SET_TILE_EFFECT, payload) if settings[4] else None


async def measure(peer: Peer, firmware: tuple[int, int]) -> Bulb:
    """Ask a light how it is built. A product that is newer than the tables is driven as a bulb."""
    (product,) = struct.unpack_from("<4xI", await peer.get(Kind.GET_VERSION, Kind.VERSION))
    if product in _MATRICES:
        chain = await peer.get(Kind.GET_CHAIN, Kind.CHAIN)
        return TileChain(list(_tiles(chain, can_turn=product == _TILE)))
    if product not in _STRIPS:
        return Bulb()
    if product == _FIRST_STRIP or firmware < _ZONES_SINCE.get(product, (0, 0)):
        return OldStrip()
    return ZonedStrip(struct.unpack_from("<H", await peer.get(Kind.GET_ZONES, Kind.ZONES))[0])
