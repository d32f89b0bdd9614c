"""A light of lifx-emulator-core, on a loopback address of its own."""

import colorsys
import secrets
import threading

from lifx_emulator.factories import create_device
from lifx_emulator.protocol.header import LifxHeader
from lifx_emulator.protocol.packets import get_packet_class

from .appliance import Appliance, listening
from .wled import loopback_address

PORT = 56700
QUESTIONS = {2, 14, 32, 101, 502, 507, 511, 701, 707, 718}
# Colours, power and effects. Any other command could write a setting to flash.
COMMANDS = {102, 117, 501, 508, 510, 715, 719}


def rgb_of(color):
    shares = (color.hue / 65536, color.saturation / 65535, color.brightness / 65535)
    return tuple(round(each * 255) for each in colorsys.hsv_to_rgb(*shares))


class EmulatedLifx(Appliance):
    def __init__(self, product=27, **build):
        self.host = loopback_address()
        self.device = create_device(product, serial=f"d073d5{secrets.token_hex(3)}", **build)
        self.commands, self.faults = [], []
        self.mangle = lambda packet: packet
        self._lock = threading.Lock()

    def start(self, stack):
        self._udp = stack.enter_context(listening(self.host, PORT, self._receive, self.faults))

    @property
    def config(self):
        return {"host": self.host}

    @property
    def state(self):
        return self.device.state

    def announce(self):
        """Answer broadcasts too."""
        self._running.enter_context(listening("127.255.255.255", PORT, self._receive, self.faults))

    def change(self, action):
        """Act as its app does, between two packets."""
        with self._lock:
            action()

    def colors(self):
        with self._lock:
            self.device.settle()
            if self.state.has_matrix:
                return [color for tile in self.state.tile_devices for color in tile["colors"]]
            return list(self.state.zone_colors) if self.state.has_multizone else [self.state.color]

    def showing(self):
        colors = self.colors()
        return [rgb_of(color) for color in colors] if self.state.power_level else "off"

    def _receive(self, packet, sender):
        header = LifxHeader.unpack(packet)
        assert header.size == len(packet)
        assert header.pkt_type in QUESTIONS | COMMANDS
        if not header.tagged and header.target[:6].hex() != self.state.serial:
            return
        if header.pkt_type in COMMANDS:
            self.commands.append(packet)
        with self._lock:
            body = get_packet_class(header.pkt_type).unpack(packet[36:])
            replies = self.device.process_packet(header, body)
        for reply, body in replies:
            self._udp.sendto(self.mangle(reply.pack() + body.pack()), sender)
        if header.ack_required:
            target = bytes.fromhex(self.state.serial + "0000")
            ack = LifxHeader(size=36, source=header.source, target=target, pkt_type=45)
            self._udp.sendto(ack.pack(), sender)
