"""Art-Net: ArtDmx for frames, and ArtPoll to find nodes.

Some receivers drop a packet whose sequence number seems old. A stream therefore starts with 0,
which means "not numbered", so that it is heard at once after a restart.
"""

import struct
from collections.abc import Iterator
from itertools import chain, cycle
from typing import ClassVar

from ....model import schema
from ....model.errors import Json
from ...driver import HOST_SETTING, Found, Secrets
from ...udp import broadcast_addresses, canvass
from .universes import LAYOUT_SETTINGS, DmxStream, Universe

ARTNET_PORT = 6454

_MAGIC, _VERSION = b"Art-Net\0", b"\x00\x0e"
_DMX = _MAGIC + b"\x00\x50" + _VERSION
_POLL = _MAGIC + b"\x00\x20" + _VERSION + bytes(2)
_POLL_REPLY = _MAGIC + b"\x00\x21"
# Net, sub-net, short name, long name, and the type and universe of each of four ports.
_REPLY = struct.Struct("18xBB6x18s64s66x4s12x4s")
_IS_OUTPUT = 0x80


def _outputs(reply: bytes) -> Iterator[tuple[int, str]]:
    """Yield each universe that an ArtPollReply offers to output, with the node's name."""
    if reply.startswith(_POLL_REPLY) and len(reply) >= _REPLY.size:
        net, sub_net, short_name, long_name, kinds, universes = _REPLY.unpack_from(reply)
        name = long_name.partition(b"\0")[0] or short_name.partition(b"\0")[0]
        first = (net & 0x7F) << 8 | (sub_net & 0x0F) << 4
        for kind, universe in zip(kinds, universes, strict=True):
            if kind & _IS_OUTPUT:
                yield first | (universe & 0x0F), name.decode(errors="replace")


class ArtNet(DmxStream):
    """Any Art-Net node or pixel controller.

    Universes count from 0, though some controllers show that one as 1. LEDs fill them as for
    E1.31, and two devices cannot share one. Discovery lists each node with its first universe; you
    give the number of LEDs. `host` may be a broadcast address. For a DMX gateway, set the device's
    `max_fps` to 44 or less.

    A node counts as connected unless the network refuses its packets, so give it a fixed address.
    Off sends black, and release ends with black. Art-Net has no time-out: after a crash, many
    nodes hold the last frame.
    """

    id = "artnet"
    label = "Art-Net"
    protocol = "artnet"
    checked_against = "The `stupidArtnet` library's receiver; poll replies as in WLED's source"
    settings: ClassVar[schema.Fields] = {
        **HOST_SETTING,
        schema.optional("port", "Its UDP port", ARTNET_PORT): schema.PORT,
        schema.optional("universe", "Its first universe, from 0", 0): schema.integer(0, 32767),
        **LAYOUT_SETTINGS,
    }
    may_broadcast = True
    last_universe = 32767
    header_size = 18
    sequence_at = 12

    def __init__(self, config: Json, secrets: Secrets | None = None) -> None:
        super().__init__(config, secrets)
        self._sequence = chain([0], cycle(range(1, 256)))

    @classmethod
    async def discover(cls, host: str | None, port: int | None) -> list[Found]:
        port = port or ARTNET_PORT
        # Nodes answer to the protocol's port, whichever port the poll came from.
        hosts = [host] if host else broadcast_addresses()
        replies = await canvass(_POLL, hosts, port, local_port=port)
        outputs = [(node, *output) for reply, node in replies for output in _outputs(reply)]
        lowest = {node: (universe, name) for node, universe, name in sorted(outputs, reverse=True)}
        return [
            Found(cls.id, name, node, {"host": node, "port": port, "universe": universe})
            for node, (universe, name) in lowest.items()
        ]

    def blank_packet(self, universe: Universe) -> bytearray:
        length = universe.channels + universe.channels % 2
        header = _DMX + struct.pack("<2xH", universe.number) + struct.pack(">H", length)
        return bytearray(header + bytes(length))
