"""One blocking connection to an OpenRGB server.

A message is `ORGB`, a controller's number, a message ID, a length and so many bytes. At any time
the server may say that its list has changed, which voids every number. Message 1100, which falls
back to modes that write flash, and 1102, which saves, are never sent.
"""

import socket
import struct
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from ...driver import DeviceError
from .controller import Listing, Mode, read_listing

# Version 5 adds nothing of use, and 6 changes how controllers are addressed.
NEWEST_VERSION = 4
PATIENCE_S = 3.0
MAX_REPLY_BYTES = 4 << 20
MAX_CONTROLLERS = 256

_HEADER = struct.Struct("<4s3I")
_MAGIC = b"ORGB"
_COUNT, _DESCRIBE, _VERSION, _CLIENT_NAME, _LIST_CHANGED = 0, 1, 40, 50, 100
_SET_COLORS, _SET_MODE = 1050, 1101
_LISTING_S = 10.0
# Frames that cannot be sent should be dropped by us, and not grow stale in the kernel.
_SEND_BUFFER_BYTES = 16384


def _message(number: int, kind: int, payload: bytes = b"") -> bytes:
    return _HEADER.pack(_MAGIC, number, kind, len(payload)) + payload


def _sized(payload: bytes) -> bytes:
    return struct.pack("<I", len(payload) + 4) + payload


def _colors_message(number: int, colors: bytes) -> bytes:
    return _message(number, _SET_COLORS, _sized(struct.pack("<H", len(colors) // 4) + colors))


def encode_frame(number: int, frame: bytes) -> bytes:
    """Return the message that shows an RGB frame on a controller."""
    colors = bytearray(len(frame) // 3 * 4)
    colors[0::4], colors[1::4], colors[2::4] = frame[0::3], frame[1::3], frame[2::3]
    return _colors_message(number, bytes(colors))


@contextmanager
def _in_plain_words() -> Iterator[None]:
    try:
        yield
    except TimeoutError:
        raise DeviceError("OpenRGB does not answer") from None
    except ConnectionRefusedError:
        raise DeviceError("no OpenRGB server listens there") from None
    except ConnectionError:
        raise DeviceError("OpenRGB closed the connection") from None


class Client:
    """Connects at once. While `is_stale`, the numbers of the last listing mean nothing."""

    def __init__(self, host: str, port: int) -> None:
        with _in_plain_words():
            self._socket = socket.create_connection((host, port), PATIENCE_S)
        self._socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self._socket.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, _SEND_BUFFER_BYTES)
        self._is_introduced = False
        self.version = 0
        self.is_stale = True

    def close(self) -> None:
        self._socket.close()

    def controllers(self) -> list[Listing]:
        """Return a list that did not change while it was read, without any that are garbled."""
        deadline = time.monotonic() + _LISTING_S
        while time.monotonic() < deadline:
            self.is_stale = False
            count, listings = self.count(), []
            for number in range(count):
                if time.monotonic() > deadline or (description := self.describe(number)) is None:
                    break
                with suppress(DeviceError):
                    listings.append(read_listing(number, description, self.version))
            else:
                if not self.is_stale:
                    return listings
        self.is_stale = True
        raise DeviceError("OpenRGB's list of devices will not settle", "wait for its scan to end")

    def count(self) -> int:
        """Ask how many controllers there are. All that was sent before has then arrived."""
        if not self._is_introduced:
            # Version 0 does not answer this. Answers come in order, so there is no need to wait.
            self.send(_message(0, _VERSION, struct.pack("<I", NEWEST_VERSION)))
            self.send(_message(0, _CLIENT_NAME, b"Hypercolor\0"))
            self._is_introduced = True
        self.send(_message(0, _COUNT))
        payload = next(payload for _, kind, payload in self._replies() if kind == _COUNT)
        if (count := int.from_bytes(payload[:4], "little")) > MAX_CONTROLLERS:
            raise DeviceError(f"OpenRGB reports {count} devices; the most is {MAX_CONTROLLERS}")
        return count

    def describe(self, number: int) -> bytes | None:
        """Return a controller's description, or None if the list has changed."""
        if self.is_stale:
            return None
        version = struct.pack("<I", self.version) if self.version else b""
        self.send(_message(number, _DESCRIBE, version))
        # A number that is no longer in the list gets no answer.
        return next(
            None if self.is_stale else payload
            for subject, kind, payload in self._replies()
            if self.is_stale or (subject, kind) == (number, _DESCRIBE)
        )

    def catch_up(self) -> None:
        """Read what the server has said unasked."""
        replies = self._replies()
        while self._has_news():
            next(replies)

    def set_mode(self, number: int, mode_number: int, mode: Mode) -> None:
        self.send(_message(number, _SET_MODE, _sized(struct.pack("<I", mode_number) + mode.block)))

    def set_colors(self, number: int, colors: bytes) -> None:
        """Send colours in the form in which a description has them."""
        self.send(_colors_message(number, colors))

    def send(self, message: bytes) -> None:
        self._socket.settimeout(PATIENCE_S)
        with _in_plain_words():
            self._socket.sendall(message)

    def _has_news(self) -> bool:
        self._socket.settimeout(0)
        try:
            with _in_plain_words():
                self._socket.recv(1, socket.MSG_PEEK)
        except BlockingIOError:
            return False
        return True

    def _replies(self) -> Iterator[tuple[int, int, bytes]]:
        """Yield messages until patience runs out, and then raise."""
        deadline = time.monotonic() + PATIENCE_S
        while True:
            magic, number, kind, size = _HEADER.unpack(self._read(_HEADER.size, deadline))
            if magic != _MAGIC:
                raise DeviceError("what answers there is not OpenRGB", "check the port")
            if size > MAX_REPLY_BYTES:
                raise DeviceError(
                    f"OpenRGB's reply has {size} bytes; the most is {MAX_REPLY_BYTES}"
                )
            payload = self._read(size, deadline)
            if kind == _VERSION:
                self.version = min(int.from_bytes(payload[:4], "little"), NEWEST_VERSION)
            self.is_stale |= kind == _LIST_CHANGED
            yield number, kind, payload

    def _read(self, size: int, deadline: float) -> bytes:
        data = bytearray()
        with _in_plain_words():
            while len(data) < size:
                if (left_s := deadline - time.monotonic()) <= 0:
                    raise TimeoutError
                self._socket.settimeout(left_s)
                if not (part := self._socket.recv(size - len(data))):
                    raise ConnectionError
                data += part
        return bytes(data)
