"""A stand-in for a Nanoleaf controller.

    with FakeNanoleaf() as panels:
        panels.press_button()  # Until then it refuses to pair.
        engine.call("add_device", driver="nanoleaf", config=panels.config)

`tokens` holds the keys that it accepts; clear it to revoke them. Leaving the block and entering it
again is a power cut, and `host` may be changed in between.
"""

import secrets
import struct
import time

from .appliance import Appliance, announcing, listening, serving_json
from .wled import loopback_address

STREAMING = "*ExtControl*"
# ID, x, y and shape: three hexagons that rise to the right, and the controller.
HEXAGONS = [(40001, 200, 116, 7), (7, 0, 0, 7), (0, -60, 0, 12), (300, 100, 58, 7)]


class FakeNanoleaf(Appliance):
    def __init__(self, name="Shapes 4A3B", panels=HEXAGONS, model="NL42", host=None, port=0):
        """`panels` is a number for a string of LEDs, which has no layout."""
        self.name, self.panels, self.model = name, panels, model
        self.host, self.port = host or loopback_address(), port
        self.firmware, self.orientation = "9.2.4", 0
        self.scenes = ["Forest", "Nemo"]
        self.scene, self.color_mode = "Forest", "effect"
        self.state = {"on": True, "brightness": 40, "hue": 120, "sat": 80, "ct": 2700}
        self.tokens, self.issued = set(), []
        self.colors, self.times, self.writes, self.faults = {}, [], [], []
        self.garbage = None
        self._pairs_until = 0
        self._version = None

    def start(self, stack):
        if self.scene == STREAMING:
            self.scene = self.scenes[0]
        self.port = stack.enter_context(serving_json(self.host, self.port, self._answer))
        for port, version in (60221, "v1"), (60222, "v2"):

            def receive(packet, _sender, version=version):
                self._receive(packet, version)

            stack.enter_context(listening(self.host, port, receive, self.faults))

    @property
    def config(self):
        return {"host": self.host, "port": self.port}

    def press_button(self):
        self._pairs_until = time.monotonic() + 30

    def announce(self):
        properties = {"id": "5E:2E:EA:10:20:30", "md": self.model, "srcvers": self.firmware}
        service = "_nanoleafapi._tcp.local."
        self._running.enter_context(
            announcing(service, self.name, self.host, self.port, properties)
        )

    def showing(self):
        """Return "off", a scene's name, or the streamed colours by panel ID."""
        if not self.state["on"]:
            return "off"
        return dict(self.colors) if self.scene == STREAMING else self.scene

    def _receive(self, packet, version):
        self.times.append(time.monotonic())
        if self.scene != STREAMING or version != self._version:
            return
        if version == "v1":
            count, records = packet[0], list(struct.iter_unpack("7B", packet[1:]))
            assert {record[1] for record in records} == {1}
            records = [(record[0], *record[2:]) for record in records]
        else:
            count = packet[0] * 256 + packet[1]
            records = list(struct.iter_unpack(">H4BH", packet[2:]))
        assert count == len(records)
        assert {record[4:] for record in records} == {(0, 1)}
        self.colors = {record[0]: record[1:4] for record in records}

    def _answer(self, method, path, _headers, body):
        if self.garbage:
            return self.garbage
        token, _, page = path.removeprefix("/api/v1/").partition("/")
        if (method, token) == ("POST", "new"):
            if time.monotonic() > self._pairs_until:
                return 403, None
            self._pairs_until = 0
            self.issued.append(secrets.token_hex(16))
            self.tokens.add(self.issued[-1])
            return 200, {"auth_token": self.issued[-1]}
        if token not in self.tokens:
            return 401, {"error": f"unknown token {token}"}
        if method == "GET":
            pages = {"": self._info(), "length": {"numLEDs": self.panels}}
            return (200, pages[page]) if page in pages else (404, None)
        self.writes.append(body)
        return self._write(page, body)

    def _write(self, page, body):
        match page, body:
            case "state", _:
                for key, setting in body.items():
                    self.state |= {"on": True, key: setting["value"]}
                    if key in ("hue", "sat", "ct"):
                        self.scene, self.color_mode = "*Solid*", "ct" if key == "ct" else "hs"
            case "effects", {"select": scene}:
                if scene not in self.scenes:
                    return 404, None
                self.scene, self.color_mode, self.state["on"] = scene, "effect", True
            case "effects", {"write": {"command": "display", "animType": "extControl"} as write}:
                self._version = write.get("extControlVersion", "v1")
                if (self._version == "v1") != (self.model == "NL22"):
                    return 400, None
                self.scene, self.color_mode, self.state["on"] = STREAMING, "effect", True
                if self._version == "v1":
                    return 200, {"streamControlIpAddr": self.host, "streamControlPort": 60221}
            case _:
                self.faults.append(f"a write that may reach flash: {page} {body}")
        return 204, None

    def _info(self):
        state = {key: {"value": value} for key, value in self.state.items()}
        info = {
            "name": self.name,
            "serialNo": "S19124C8036",
            "manufacturer": "Nanoleaf",
            "firmwareVersion": self.firmware,
            "model": self.model,
            "state": state | {"colorMode": self.color_mode},
            "effects": {"select": self.scene, "effectsList": self.scenes},
        }
        if not isinstance(self.panels, int):
            keys = ("panelId", "x", "y", "shapeType")
            positions = [dict(zip(keys, panel, strict=True), o=0) for panel in self.panels]
            info["panelLayout"] = {
                "globalOrientation": {"value": self.orientation, "max": 360, "min": 0},
                "layout": {"numPanels": len(positions), "positionData": positions},
            }
        return info
