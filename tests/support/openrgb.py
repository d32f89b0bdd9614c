"""An OpenRGB SDK server on loopback, written from the SDK's document."""

import socket
import struct
import threading
from contextlib import suppress
from typing import NamedTuple

GAP = 0xFFFFFFFF
PER_LED, SAVES_ITSELF = 0x20, 0x200


def _text(text):
    encoded = text.encode() + b"\0"
    return struct.pack("<H", len(encoded)) + encoded


def _counted(items):
    return struct.pack("<H", len(items)) + b"".join(items)


class Zone(NamedTuple):
    name: str
    leds: int
    matrix: list | None = None
    segments: tuple = ()

    def pack(self, version):
        data = _text(self.name) + struct.pack("<4I", 2 if self.matrix else 1, 0, 500, self.leds)
        if self.matrix:
            cells = [cell for row in self.matrix for cell in row]
            sides = len(self.matrix), len(self.matrix[0])
            data += struct.pack(f"<H2I{len(cells)}I", 8 + 4 * len(cells), *sides, *cells)
        else:
            data += b"\0\0"
        if version >= 4:
            data += _counted([_text(n) + struct.pack("<3I", 1, *run) for n, *run in self.segments])
        return data


class Controller:
    """It starts in its first mode, and shows colours only once it has been put in Direct mode."""

    def __init__(self, name, *zones, vendor="Acme", serial="", location="HID: 1", modes=None):
        self.name, self.vendor, self.serial, self.location = name, vendor, serial, location
        self.modes = modes or {"Rainbow": 0x01, "Static": PER_LED | SAVES_ITSELF, "Direct": PER_LED}
        self.mode, self.is_applied = next(iter(self.modes)), False
        self.resize(*zones or [Zone("Strip", 8)])
        self.frames = 0
        self.mangle = lambda description: description

    def resize(self, *zones):
        self.zones, self.colors = zones, [(1, 2, 3)] * sum(zone.leds for zone in zones)

    @property
    def shown(self):
        return self.colors if self.mode == "Direct" and self.is_applied else self.mode

    def pack_mode(self, name, version):
        flags = self.modes[name]
        numbers = [len(name), flags, 1, 9, *[0, 100] * (version >= 3), 0, 0]
        numbers += [5, *[100] * (version >= 3), 0, 1 if flags & PER_LED else 0]
        if not flags & 0x01:
            numbers[2:4], numbers[8 if version >= 3 else 6] = [0, 0], 0
        if version >= 3:
            numbers[1] |= 0x10
        return _text(name) + struct.pack(f"<{len(numbers)}I", *numbers) + _counted([])

    def pack(self, version):
        texts = [self.name, *[self.vendor] * (version >= 1), "A fake", "1.2", self.serial]
        data = struct.pack("<I", 4) + b"".join(map(_text, [*texts, self.location]))
        data += struct.pack("<HI", len(self.modes), list(self.modes).index(self.mode))
        data += b"".join(self.pack_mode(name, version) for name in self.modes)
        data += _counted([zone.pack(version) for zone in self.zones])
        data += _counted([_text(f"LED {n}") + bytes(4) for n in range(len(self.colors))])
        data += _counted([bytes([*color, 0]) for color in self.colors])
        return self.mangle(struct.pack("<I", len(data) + 4) + data)

    def take_colors(self, payload):
        size, count = struct.unpack_from("<IH", payload)
        assert size == len(payload) == 6 + 4 * count
        assert self.mode != "Static", "that writes to flash"
        if count == len(self.colors):
            self.colors = list(struct.iter_unpack("3Bx", payload[6:]))
            self.frames += 1

    def take_mode(self, payload, version):
        size, number = struct.unpack_from("<2I", payload)
        name = list(self.modes)[number]
        assert (size, payload[8:]) == (len(payload), self.pack_mode(name, version))
        self.mode, self.is_applied = name, True


class FakeOpenRgb:
    """`writes` has each message that changes something. A failed check fails the test on exit."""

    def __init__(self, *controllers, version=4, port=0):
        self.controllers, self.version = list(controllers), version
        self.writes, self.faults, self.connections = [], [], []
        self.tells_version = version > 0
        self.accepted = 0
        self.stalled = self.trickles = False
        self.raw_reply = None
        self.before_describing = lambda _number: None
        self._lock = threading.RLock()
        self._listener = socket.create_server(("127.0.0.1", port))
        self.port = self._listener.getsockname()[1]

    def __enter__(self):
        self._accepting = threading.Thread(target=self._accept, daemon=True)
        self._accepting.start()
        return self

    def __exit__(self, *_error):
        self.stop_listening()
        self.hang_up()
        if self.faults:
            raise self.faults[0]

    def stop_listening(self):
        with suppress(OSError):
            self._listener.shutdown(socket.SHUT_RDWR)
        self._accepting.join()
        self._listener.close()

    def hang_up(self):
        for connection in list(self.connections):
            with suppress(OSError):
                connection.shutdown(socket.SHUT_RDWR)

    def change_list(self, *controllers):
        with self._lock:
            self.controllers = list(controllers)
            for connection in list(self.connections):
                with suppress(OSError):
                    self._reply(connection, 0, 100, b"")

    def _accept(self):
        with suppress(OSError):
            while True:
                connection, _ = self._listener.accept()
                connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
                self.connections.append(connection)
                self.accepted += 1
                threading.Thread(target=self._serve, args=(connection,), daemon=True).start()

    def _serve(self, connection):
        client = {"version": 0}
        with connection, connection.makefile("rb") as stream, suppress(OSError):
            while len(header := stream.read(16)) == 16:
                magic, number, kind, size = struct.unpack("<4sIII", header)
                payload = stream.read(size)
                try:
                    assert magic == b"ORGB"
                    with self._lock:
                        if self.raw_reply:
                            connection.sendall(self.raw_reply)
                        elif not self.stalled and len(payload) == size:
                            self._obey(connection, client, number, kind, payload)
                except (AssertionError, IndexError, struct.error) as fault:
                    self.faults.append(fault)
        self.connections.remove(connection)

    def _obey(self, connection, client, number, kind, payload):
        if kind == 1:
            self.before_describing(number)
        controller = self.controllers[number] if number < len(self.controllers) else None
        if kind == 40 and self.tells_version:
            client["version"] = min(*struct.unpack("<I", payload), self.version)
            self._reply(connection, 0, 40, struct.pack("<I", self.version))
        elif kind == 0:
            self._reply(connection, 0, 0, struct.pack("<I", len(self.controllers)))
        elif kind == 1 and controller:
            assert int.from_bytes(payload, "little") == client["version"]
            self._reply(connection, number, 1, controller.pack(client["version"]))
        elif kind in (150, 200):  # No profiles and no plugins.
            self._reply(connection, 0, kind, struct.pack("<IH", 6, 0))
        elif kind == 1050 and controller:
            self.writes.append((number, kind, payload))
            controller.take_colors(payload)
        elif kind == 1101 and controller:
            self.writes.append((number, kind, payload))
            controller.take_mode(payload, client["version"])
        else:
            assert kind in (1, 40, 50, 1050, 1101), f"message {kind} may save or resize"

    def _reply(self, connection, number, kind, payload):
        message = b"ORGB" + struct.pack("<3I", number, kind, len(payload)) + payload
        step = 3 if self.trickles else len(message)
        for start in range(0, len(message), step):
            connection.sendall(message[start : start + step])
