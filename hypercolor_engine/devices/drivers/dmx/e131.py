"""E1.31 (sACN): a root, a framing and a DMP layer ahead of each universe's channels."""

import socket
import struct
import uuid
from itertools import cycle
from typing import ClassVar

from ....model import schema
from ....model.devices import Hardware
from ....model.errors import Json, MissingArgumentError
from ...driver import Secrets
from .universes import LAYOUT_SETTINGS, DmxStream, Send, Universe

E131_PORT = 5568

_ROOT = struct.Struct(">HH12sHI16s")
_FRAMING = struct.Struct(">HI64sB4xH")
_DMP = struct.Struct(">HBBHHHx")
_FLAGS = 0x7000
_OPTIONS_AT, _TERMINATED = 112, 0x40
_GOODBYES = 3


class E131(DmxStream):
    """Any E1.31 (sACN) receiver, such as a Falcon, FPP, ESPixelStick or DMX gateway.

    LEDs fill universes from `universe` on, 170 RGB or 128 RGBW to each. For a controller that
    packs all 512 channels, set `universe_size` to 512. Add one device for each output of a
    controller; two devices cannot share a universe. For a DMX gateway, set the device's `max_fps`
    to 44 or less. With `multicast`, packets leave by the default route and stay on that network.

    E1.31 has no answers, so a receiver counts as connected unless the network refuses its packets.
    Off sends black. Release sends black and ends the stream, so that a source of lower `priority`
    takes over at once. After a crash the receiver times out, and then does what it is set to do.
    """

    id = "e131"
    label = "E1.31 (sACN)"
    protocol = "e131"
    checked_against = "The `sacn` library's receiver and encoder"
    settings: ClassVar[schema.Fields] = {
        schema.optional("host", "Its IP address or host name; unused with multicast"): schema.HOST,
        schema.optional("port", "Its UDP port", E131_PORT): schema.PORT,
        schema.optional("universe", "Its first universe", 1): schema.integer(1, 63999),
        **LAYOUT_SETTINGS,
        schema.optional("priority", "Its rank among sources, if not 100"): schema.integer(0, 200),
        schema.optional("multicast", "Send to each universe's multicast group"): schema.BOOLEAN,
    }
    last_universe = 63999
    header_size = _ROOT.size + _FRAMING.size + _DMP.size
    sequence_at = 111

    def __init__(self, config: Json, secrets: Secrets | None = None) -> None:
        super().__init__(config, secrets)
        self._sequence = cycle(range(256))
        self._is_multicast = config.get("multicast", False)
        # Receivers tell sources apart by this, and must not take a restart for a second source.
        self._sender_id = uuid.uuid5(uuid.NAMESPACE_DNS, f"hypercolor.{socket.gethostname()}")

    @property
    def destination(self) -> str:
        return "Multicast" if self._is_multicast else super().destination

    def declared(self) -> Hardware:
        if not self._is_multicast and "host" not in self.config:
            raise MissingArgumentError("config.host")
        return super().declared()

    def blank_packet(self, universe: Universe) -> bytearray:
        dmp_size = _DMP.size + universe.channels
        framing_size = _FRAMING.size + dmp_size
        priority = self.config.get("priority", 100)
        return bytearray(
            _ROOT.pack(16, 0, b"ASC-E1.17", _FLAGS | (22 + framing_size), 4, self._sender_id.bytes)
            + _FRAMING.pack(_FLAGS | framing_size, 2, b"Hypercolor", priority, universe.number)
            + _DMP.pack(_FLAGS | dmp_size, 2, 0xA1, 0, 1, universe.channels + 1)
            + bytes(universe.channels)
        )

    async def open_socket(self, hardware: Hardware) -> None:
        if self._is_multicast:
            self._socket = socket.socket(socket.AF_INET, socket.SOCK_DGRAM)
            self._socket.setblocking(False)
            self._send_to = self._socket.sendto
        else:
            await super().open_socket(hardware)

    def sender(self, universe: Universe) -> Send:
        if not self._is_multicast:
            return super().sender(universe)
        group = (f"239.255.{universe.number >> 8}.{universe.number & 0xFF}", self.stream_port)
        return lambda packet: self._send_to(packet, group)

    async def release(self, found: Json) -> None:
        await super().release(found)
        for packet, *_ in self._packets:
            packet[_OPTIONS_AT] = _TERMINATED
        for _ in range(_GOODBYES):
            self._send_black()
