"""A stand-in for a Govee lamp with LAN Control. Leaving and entering the block is a power cut."""

import base64
import json
import secrets
import socket
from functools import reduce
from operator import xor

from .appliance import Appliance, listening
from .wled import loopback_address

SCAN_GROUP = "239.255.255.250"


class FakeGovee(Appliance):
    def __init__(self, reports_status=True):
        self.host, self.device = loopback_address(), secrets.token_bytes(8).hex(":").upper()
        self.reports_status = reports_status
        self.on, self.brightness, self.color, self.kelvin = True, 30, (0, 0, 0), 2700
        self.commands, self.faults = [], []
        self.garbage = self.stretch = None

    def start(self, stack):
        self.on, self.takes_segments, self.segments = True, False, None
        self._udp = stack.enter_context(listening(self.host, 4001, self._scan, self.faults))
        stack.enter_context(listening(self.host, 4003, self._command, self.faults))

    @property
    def config(self):
        return {"host": self.host}

    def announce(self):
        """Answer scans of the whole network too."""
        udp = self._running.enter_context(listening(SCAN_GROUP, 4001, self._scan, self.faults))
        membership = socket.inet_aton(SCAN_GROUP) + socket.inet_aton("127.0.0.1")
        udp.setsockopt(socket.IPPROTO_IP, socket.IP_ADD_MEMBERSHIP, membership)

    def showing(self):
        """Return "off", the segments' colours, a colour, or a white in kelvin."""
        if not self.on:
            return "off"
        return self.segments or self.kelvin or self.color

    def _answer(self, command, data, asker):
        packet = json.dumps({"msg": {"cmd": command, "data": data}}).encode()
        # A multicast on loopback has no source address.
        self._udp.sendto(self.garbage or packet, (asker.replace("0.0.0.0", "127.0.0.1"), 4002))

    def _scan(self, packet, sender):
        assert json.loads(packet) == {"msg": {"cmd": "scan", "data": {"account_topic": "reserve"}}}
        identity = {"device": self.device, "sku": "H619A", "wifiVersionSoft": "1.02.11"}
        self._answer("scan", identity, sender[0])

    def _command(self, packet, sender):
        command = json.loads(packet)["msg"]
        self.commands.append(command["cmd"])
        match command["cmd"], command["data"]:
            case "devStatus", {}:
                color = dict(zip("rgb", self.color, strict=True))
                status = {"onOff": int(self.on), "brightness": self.brightness, "color": color}
                if self.reports_status:
                    self._answer("devStatus", status | {"colorTemInKelvin": self.kelvin}, sender[0])
            case "turn", {"value": 0 | 1 as on}:
                self.on = bool(on)
            case "brightness", {"value": int(percent)} if 1 <= percent <= 100:
                self.brightness, self.on = percent, True
            case "colorwc", {"color": {"r": r, "g": g, "b": b}, "colorTemInKelvin": kelvin}:
                self.color, self.kelvin, self.on = (r, g, b), kelvin, True
            case "razer", {"pt": text}:
                self._razer(base64.b64decode(text, validate=True))
            case _:
                raise AssertionError(command)

    def _razer(self, packet):
        magic, high, low, opcode, *data, _ = packet
        assert (magic, high * 256 + low, reduce(xor, packet)) == (0xBB, len(data), 0)
        if opcode == 0xB1:
            (self.takes_segments,) = data
            self.segments = self.segments if self.takes_segments else None
            return
        self.stretch, count, *channels = data
        assert (opcode, len(channels)) == (0xB0, count * 3)
        if self.takes_segments:
            self.segments = list(zip(*[iter(channels)] * 3, strict=True))
