"""The Distributed Display Protocol: raw pixels over UDP, with no handshake."""

import struct
from collections.abc import Callable
from typing import ClassVar

from ...model import schema
from ...model.devices import Hardware
from ..driver import GRID_SETTINGS, HOST_SETTING, RGBW_SETTING, grid_hardware
from ..udp import UdpDriver

DDP_PORT = 4048

_HEADER = struct.Struct(">BBBBIH")
_VERSION_1, _PUSH = 0x40, 0x01
_RGB, _RGBW = 0x0B, 0x1B
_DEFAULT_OUTPUT = 1
_LAST_SEQUENCE = 15
_MAX_PAYLOAD = 1440  # Whole pixels, whether they have three bytes or four.


def ddp_sender(
    send_packet: Callable[[bytearray], object], led_count: int, *, rgbw: bool, first_led: int = 0
) -> Callable[[memoryview], None]:
    """Return what sends a frame, in packets that are made once and then only refilled."""
    size, kind = (led_count * 4, _RGBW) if rgbw else (led_count * 3, _RGB)
    packets, lead = [], first_led * (4 if rgbw else 3)
    for start in range(0, size, _MAX_PAYLOAD):
        end = min(start + _MAX_PAYLOAD, size)
        flags = _VERSION_1 | (_PUSH if end == size else 0)
        header = _HEADER.pack(flags, 0, kind, _DEFAULT_OUTPUT, lead + start, end - start)
        packet = bytearray(header + bytes(end - start))
        packets.append((packet, memoryview(packet)[len(header) :], slice(start, end)))
    sequence = 0

    def send(frame: memoryview) -> None:
        nonlocal sequence
        sequence = sequence % _LAST_SEQUENCE + 1
        for packet, pixels, part in packets:
            packet[1] = sequence
            pixels[:] = frame[part]
            send_packet(packet)

    return send


class Ddp(UdpDriver):
    """Any DDP receiver, such as FPP, ESPixelStick or another Hypercolor.

    DDP has no answers, so a receiver counts as connected unless the network refuses its packets.
    Releasing it only ends the stream.
    """

    id = "ddp"
    label = "DDP"
    vendor = "Generic"
    protocol = "ddp"
    checked_against = "A receiver written from WLED's source"
    settings: ClassVar[schema.Fields] = {
        **HOST_SETTING,
        schema.optional("port", "Its UDP port", DDP_PORT): schema.PORT,
        **GRID_SETTINGS,
        **RGBW_SETTING,
    }

    def declared(self) -> Hardware:
        return grid_hardware(self.config)

    async def open(self, hardware: Hardware) -> None:
        await super().open(hardware)
        self._send = ddp_sender(self.send_packet, hardware.shape.led_count, rgbw=hardware.rgbw)

    def send(self, frame: memoryview) -> None:
        self._send(frame)
