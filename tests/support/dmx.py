"""E1.31 and Art-Net receivers, written from the receiving side."""

from typing import NamedTuple

from .udp import UdpListener
from .waiting import wait_until


class Dmx(NamedTuple):
    universe: int
    sequence: int
    channels: bytes
    raw: bytes
    terminated: bool = False


def read_e131(raw):
    def number(at, size=2):
        return int.from_bytes(raw[at : at + size])

    assert raw[:16] == b"\x00\x10\x00\x00ASC-E1.17\x00\x00\x00"
    assert [number(at) for at in (16, 38, 115)] == [0x7000 + len(raw) - at for at in (16, 38, 115)]
    assert (number(18, 4), number(40, 4), number(109)) == (4, 2, 0)
    assert raw[117:123] == b"\x02\xa1\x00\x00\x00\x01"
    assert (number(123), raw[125]) == (len(raw) - 125, 0)
    assert raw[112] in (0, 0x40)
    assert len(raw) <= 638
    return Dmx(number(113), raw[111], raw[126:], raw, bool(raw[112]))


def read_artnet(raw):
    assert raw[:12] == b"Art-Net\x00\x00\x50\x00\x0e"
    assert int.from_bytes(raw[16:18]) == len(raw) - 18
    assert len(raw) - 18 in range(2, 513, 2)
    return Dmx(raw[14] + 256 * raw[15], raw[12], raw[18:], raw)


class DmxSink(UdpListener):
    def __init__(self, driver, host="127.0.0.1", port=0):
        super().__init__(host, port)
        self._read = {"e131": read_e131, "artnet": read_artnet}[driver]
        self.packets, self.universes = [], {}

    def take(self, raw, _sender):
        packet = self._read(raw)
        self.packets.append(packet)
        self.universes[packet.universe] = packet.channels

    def wait_for(self, universes):
        wait_until(
            lambda: self.universes == universes,
            describe=lambda: {
                key: (len(v), v[:6].hex()) for key, v in self.universes.copy().items()
            },
        )


class FakeNode(UdpListener):
    """Answers ArtPoll with these packets, to the protocol's port and not to the poll's."""

    def __init__(self, replies, host, port=6454):
        super().__init__(host, port)
        self.replies, self.answer_from = replies, self.socket

    def take(self, raw, sender):
        if raw[:10] == b"Art-Net\x00\x00\x20":
            assert raw[10:] == b"\x00\x0e\x00\x00"
            for reply in self.replies:
                self.answer_from.sendto(reply, (sender[0], self.port))


def poll_reply(name, net=0, sub_net=0, outputs=(), inputs=()):
    reply = bytearray(b"Art-Net\x00\x00\x21".ljust(239, b"\0"))
    reply[18:20] = net, sub_net
    reply[44 : 44 + len(name)] = name
    reply[173] = len(outputs) + len(inputs)
    for port, universe in enumerate(outputs):
        reply[174 + port], reply[190 + port] = 0x80, universe
    for port, universe in enumerate(inputs, len(outputs)):
        reply[174 + port], reply[186 + port] = 0x40, universe
    return bytes(reply)
