"""A stand-in for a Hue bridge, with real HTTPS and DTLS.

It takes the worst view of what is not known: when a stream ends, lights go back to the state that
they had before it, and `deaf_while_streaming` makes them ignore requests during one. Leaving the
block and entering it again is a restart, and `host` may be changed in between.
"""

import datetime
import secrets
import ssl
import struct
import tempfile
import time
import uuid
from functools import cache

from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec

from .appliance import Appliance, announcing, listening, serving_json
from .dtls import DtlsSession
from .wled import loopback_address

SOFA = [(-1, 0.8, -0.5), (0, 1, 1), (0.5, -1, 0)]
WARM = {"on": {"on": True}, "dimming": {"brightness": 40}, "color_temperature": {"mirek": 366}}


@cache
def _tls():
    key = ec.generate_private_key(ec.SECP256R1())
    name, now = x509.Name.from_rfc4514_string("CN=bridge"), datetime.datetime.now(datetime.UTC)
    certificate = x509.CertificateBuilder(
        name, name, key.public_key(), 1, now, now + datetime.timedelta(1)
    ).sign(key, hashes.SHA256())
    pem, context = serialization.Encoding.PEM, ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    with tempfile.NamedTemporaryFile(buffering=0) as file:
        file.write(certificate.public_bytes(pem))
        file.write(
            key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
        )
        context.load_cert_chain(file.name)
    return context


def _application_id(username):
    return str(uuid.uuid5(uuid.NAMESPACE_OID, username))


class FakeBridge(Appliance):
    def __init__(self, name="Lounge", places=SOFA, kind="screen"):
        self.host, self.port = loopback_address(), 0
        self.bridge_id, self.firmware = f"001788FFFE{secrets.token_hex(3).upper()}", "1967054020"
        self.areas, self.lights = [], {}
        self.area = self.add_area(name, places, kind)
        # Client keys by user name; clear it to revoke them.
        self.tokens, self.issued = {}, []
        self.identity_is_username, self.alerts, self.deaf_while_streaming = True, True, False
        self.colors, self.times, self.writes, self.faults = {}, [], [], []
        self.garbage, self.looks = None, 0
        self._pairs_until = 0
        self.end_stream()

    def start(self, stack):
        self.end_stream()
        https = serving_json(self.host, self.port, self._answer, _tls())
        self.port = stack.enter_context(https)
        self._udp = stack.enter_context(listening(self.host, 2100, self._receive, self.faults))

    @property
    def config(self):
        return {"host": self.host, "port": self.port}

    @property
    def name(self):
        return self.area["name"]

    @name.setter
    def name(self, name):
        self.area["name"] = name

    def add_area(self, name, places, kind="music"):
        lights = [str(uuid.uuid4()) for _ in places]
        self.lights |= dict.fromkeys(lights, WARM)
        area = {"id": str(uuid.uuid4()), "name": name, "kind": kind}
        self.areas.append(area | {"places": places, "lights": lights})
        return self.areas[-1]

    def press_button(self):
        self._pairs_until = time.monotonic() + 30

    def announce(self):
        properties = {"bridgeid": self.bridge_id.lower(), "modelid": "BSB002"}
        name = f"Hue Bridge - {self.bridge_id[-6:]}"
        self._running.enter_context(
            announcing("_hue._tcp.local.", name, self.host, self.port, properties)
        )

    def sync_with_another_app(self, area):
        self.end_stream()
        self.streaming = (area["id"], "another app")

    def end_stream(self):
        """As the Hue app does, or the bridge 10 s after the last packet."""
        self.streaming, self._sessions, self.colors = None, {}, {}

    def showing(self, area=None):
        """Return "off", "scene", or the streamed colours by channel."""
        area = area or self.area
        if self.streaming and self.streaming[0] == area["id"] and self.colors:
            return dict(self.colors)
        return "scene" if any(self.lights[key]["on"]["on"] for key in area["lights"]) else "off"

    def _receive(self, datagram, sender):
        if not self.streaming:
            return
        if sender not in self._sessions and datagram[0] == 22 and not self._sessions:
            self._sessions[sender] = DtlsSession(
                lambda reply: self._udp.sendto(reply, sender),
                self._key_for,
                self._show,
                self.alerts,
            )
        if session := self._sessions.get(sender):
            session.receive(datagram)

    def _key_for(self, identity):
        for username, key in self.tokens.items():
            if identity == (username if self.identity_is_username else _application_id(username)):
                return bytes.fromhex(key)
        return None

    def _show(self, message):
        magic, version, space, area_id = struct.unpack_from("9s2s3xBx36s", message)
        assert (magic, version, space) == (b"HueStream", b"\2\0", 0)
        channels = list(struct.iter_unpack(">B3H", message[52:]))
        assert 0 < len(channels) <= 20
        if (streaming := self.streaming) and streaming[0] == area_id.decode():
            self.times.append(time.monotonic())
            self.colors |= {key: tuple(each / 257 for each in rgb) for key, *rgb in channels}

    def _answer(self, method, path, headers, body):
        if self.garbage:
            return self.garbage
        if path == "/api/config":
            return 200, {"name": "Hue", "bridgeid": self.bridge_id, "swversion": self.firmware}
        if (method, path) == ("POST", "/api"):
            return 200, [self._pair(body)]
        if (username := headers["hue-application-key"]) not in self.tokens:
            return 403, {"errors": [{"description": f"unknown user {username}"}]}
        if path == "/auth/v1":
            return 200, None, {"hue-application-id": _application_id(username)}
        kind, _, key = path.removeprefix("/clip/v2/resource/").partition("/")
        if method == "GET":
            return 200, {"errors": [], "data": getattr(self, f"_list_{kind}")()}
        self.writes.append(body)
        status = self._write(kind, key, body, _application_id(username))
        return status, {"errors": [], "data": []}

    def _pair(self, body):
        if time.monotonic() > self._pairs_until:
            return {"error": {"type": 101, "address": "", "description": "link button not pressed"}}
        assert body["generateclientkey"]
        self._pairs_until = 0
        username, key = secrets.token_urlsafe(30), secrets.token_hex(16).upper()
        self.tokens[username] = key
        self.issued += [username, key]
        return {"success": {"username": username, "clientkey": key}}

    def _write(self, kind, key, body, application):
        match kind, body:
            case "entertainment_configuration", {"action": "start"}:
                if self.streaming:
                    return 403
                self.streaming = (key, application)
            case "entertainment_configuration", {"action": "stop"}:
                if self.streaming and self.streaming[1] != application:
                    self.faults.append("it stopped another app's stream")
                self.end_stream()
            case "light", _:
                if key not in self.lights:
                    return 404
                if not (self.streaming and self.deaf_while_streaming):
                    kept = self.lights[key].copy()
                    if "color" in body:
                        kept.pop("color_temperature", None)
                    self.lights[key] = kept | body
            case _:
                self.faults.append(f"a write to {kind}: {body}")
        return 200

    def _list_entertainment_configuration(self):
        self.looks += 1
        streamed, streamer = self.streaming or (None, None)
        active = {"status": "active", "active_streamer": {"rid": streamer, "rtype": "auth_v1"}}
        return [
            {
                "id": area["id"],
                "metadata": {"name": area["name"]},
                "configuration_type": area["kind"],
                "channels": [
                    {
                        "channel_id": index,
                        "position": dict(zip("xyz", place, strict=True)),
                        "members": [{"service": {"rid": f"renderer-{light}"}, "index": 0}],
                    }
                    for index, (place, light) in enumerate(
                        zip(area["places"], area["lights"], strict=False)
                    )
                ],
            }
            | (active if area["id"] == streamed else {"status": "inactive"})
            for area in self.areas
        ]

    def _list_entertainment(self):
        # Every other one is as old firmware has it.
        return [
            {"id": f"renderer-{key}", "owner": {"rid": f"device-{key}"}}
            | ({"renderer_reference": {"rid": key}} if index % 2 else {})
            for index, key in enumerate(self.lights)
        ]

    def _list_light(self):
        return [
            {"id": key, "owner": {"rid": f"device-{key}"}, "color": {"xy": {"x": 0.46, "y": 0.41}}}
            | state
            | {
                "color_temperature": {
                    "mirek": state.get("color_temperature", {}).get("mirek"),
                    "mirek_valid": "color_temperature" in state,
                }
            }
            for key, state in self.lights.items()
        ]
