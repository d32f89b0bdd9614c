"""LIFX's LAN protocol. Frames are not acknowledged, and everything else is.

Frames name the light's serial number, so another light at its address ignores them. A colour does
not switch a light on, and an effect in its firmware paints over frames until it is ended.
"""

import asyncio
import struct
from collections.abc import Iterable
from typing import ClassVar

from msgspec.structs import replace

from ....color.spaces import GAMMA
from ....model import schema
from ....model.devices import Hardware
from ....model.errors import Json
from ...driver import HOST_SETTING, SWITCHED_OFF, Found
from ...udp import UdpDriver, broadcast_addresses, canvass
from .bodies import Bulb, Peer, measure
from .messages import COLOR_BYTES, Kind, Message, hsbk, power, read

LIFX_PORT = 56700

_MESSAGES_A_SECOND = 20
_UDP_SERVICE = 1
_MOST_LIGHTS = 500


class FrameEncoder:
    """Makes one light's packets. Each frame fades in over the time until the next."""

    def __init__(self, body: Bulb, serial: bytes) -> None:
        self._body, self._serial = body, serial
        messages = len(body.paint(bytes(body.hardware.shape.led_count * COLOR_BYTES), 0))
        self.fps = _MESSAGES_A_SECOND / messages

    def encode(self, frame: memoryview) -> list[bytes]:
        messages = self._body.paint(hsbk(frame), round(1000 / self.fps))
        return [Message(kind, payload, self._serial).packet() for kind, payload, _ in messages]


async def _ask_light(peer: Peer) -> tuple[bytes, str, bool]:
    """Return its serial number, its name and whether it is on."""
    reply = await peer.ask(Message(Kind.GET_LIGHT), Kind.LIGHT)
    level, label = struct.unpack_from("<10xH32s", reply.payload)
    name = schema.tidy_name(label.partition(b"\0")[0].decode(errors="replace"))
    return reply.serial, name or f"LIFX {reply.serial[3:].hex().upper()}", level > 0


class Lifx(UdpDriver):
    """LIFX bulbs, strips with zones, and matrix lights such as Tile, Candle and Ceiling.

    Zones, and the places of chained tiles, are read from the light. LIFX allows 20 messages a
    second, and one holds 82 zones or 64 cells: a bulb or a strip gets 20 frames a second and five
    tiles get 4, fading from each to the next. White bulbs follow only the brightness.

    Off switches the light off. Release brings back its colours, effect and power. The lights have
    no time-out: if the engine stops, they keep their last picture.
    """

    id = "lifx"
    label = "LIFX"
    vendor = "LIFX"
    protocol = "lifx-lan"
    checked_against = "lifx-emulator-core, and the packets of aiolifx"
    answers = True
    check_s = 10.0
    max_fps: float = _MESSAGES_A_SECOND
    settings: ClassVar[schema.Fields] = {
        **HOST_SETTING,
        schema.optional("port", "Its UDP port", LIFX_PORT): schema.PORT,
    }

    _is_lit = False

    @classmethod
    async def discover(cls, host: str | None, port: int | None) -> Iterable[Found]:
        hosts, question = [host] if host else broadcast_addresses(), Message(Kind.GET_SERVICE)
        peers = {
            Peer(sender, int.from_bytes(reply.payload[1:3], "little"), reply.serial)
            for packet, sender in await canvass(question.packet(), hosts, port or LIFX_PORT)
            if (reply := read(packet))
            and reply.kind == Kind.SERVICE
            and reply.payload[:1] == bytes([_UDP_SERVICE])
        }
        asked = sorted(peers)[:_MOST_LIGHTS]
        # Switches are left out here, since they have no light to report.
        lights = await asyncio.gather(*map(_ask_light, asked), return_exceptions=True)
        return [
            Found(cls.id, light[1], peer.serial.hex(), {"host": peer.host, "port": peer.port})
            for peer, light in zip(asked, lights, strict=True)
            if isinstance(light, tuple)
        ]

    async def describe(self) -> Hardware:
        anyone = Peer(self.config["host"], self.stream_port)
        serial, name, self._is_on = await _ask_light(anyone)
        self._peer = anyone._replace(serial=serial)
        firmware = await self._peer.get(Kind.GET_FIRMWARE, Kind.FIRMWARE)
        minor, major = struct.unpack_from("<16xHH", firmware)
        self._body = await measure(self._peer, (major, minor))
        self._warn()
        return replace(
            self._body.hardware,
            name=name,
            hardware_id=serial.hex(),
            firmware=f"{major}.{minor}",
            gamma=GAMMA,
        )

    async def check(self, known: Hardware) -> Hardware:
        hardware = await self.describe()
        if self._is_lit and self._is_on and hardware.hardware_id == known.hardware_id:
            await self._end_effect()
        return hardware

    async def read_state(self) -> Json:
        messages = await self._body.restoring(self._peer)
        if effect := await self._body.effect(self._peer):
            messages.append(effect)
        # A light that was off must not show its colours on the way back.
        messages.insert(len(messages) if self._is_on else 0, power(on=self._is_on))
        return {"messages": [[int(each.kind), each.payload.hex()] for each in messages]}

    async def open(self, hardware: Hardware) -> None:
        self._encoder = FrameEncoder(self._body, self._peer.serial)
        self.max_fps = self._encoder.fps
        await super().open(hardware)

    def send(self, frame: memoryview) -> None:
        for packet in self._encoder.encode(frame):
            self.send_packet(packet)

    async def set_dark(self, dark: bool) -> None:
        self._is_lit = not dark
        if not dark:
            await self._end_effect()
        if self._is_on or not dark:
            self._is_on = True  # Until it confirms, it may be either.
            await self._peer.tell(power(on=not dark))
            self._is_on = not dark
        self._warn()

    async def release(self, found: Json) -> None:
        for kind, payload in found.get("messages", []):
            await self._peer.tell(Message(kind, bytes.fromhex(payload)))
            await asyncio.sleep(1 / _MESSAGES_A_SECOND)

    async def close(self) -> None:
        self._is_lit = False
        await super().close()

    def _warn(self) -> None:
        self.warnings = [self._body.warning] if self._body.warning else []
        if self._is_lit and not self._is_on:
            self.warnings.append(SWITCHED_OFF)

    async def _end_effect(self) -> None:
        if effect := await self._body.effect(self._peer):
            await self._peer.tell(effect._replace(payload=bytes(len(effect.payload))))
