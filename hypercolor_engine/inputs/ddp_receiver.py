"""Takes frames that another program sends as DDP, for the effect `ddp_input`."""

import asyncio
import logging
import socket
import struct
import time
from contextlib import suppress

import numpy as np
from numpy.typing import NDArray

from ..model.state import MAX_LEDS, ReceiverChoice

_HEADER = struct.Struct(">BxBBIH")
_VERSION_MASK, _VERSION_1 = 0xC0, 0x40
_TIMECODE, _NOT_PIXELS, _PUSH = 0x10, 0x0E, 0x01
_DISPLAYS = (0, 1, 255)
_RGBW = 3
_BUFFER_BYTES = 4 * 1024 * 1024
_PACKETS_AT_ONCE = 256

_LOGGER = logging.getLogger(__name__)


def listen(choice: ReceiverChoice) -> socket.socket:
    """Return a socket on the chosen address, or raise OSError."""
    udp = socket.socket(
        socket.AF_INET6 if ":" in choice.host else socket.AF_INET, socket.SOCK_DGRAM
    )
    try:
        udp.setblocking(False)
        with suppress(OSError):
            udp.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, _BUFFER_BYTES)
        udp.bind((choice.host, choice.port))
    except OSError:
        udp.close()
        raise
    return udp


class DdpReceiver:
    """`pixels` may be read from any thread. The rest is for the event loop."""

    def __init__(self) -> None:
        self._choice: ReceiverChoice | None = None
        self._socket: socket.socket | None = None
        self._data = bytearray()
        self._end = 0
        self._sender_pushes = False
        self._pixels: NDArray[np.uint8] | None = None
        self.received_at: float | None = None
        self.problem: str | None = None

    @property
    def pixels(self) -> NDArray[np.uint8] | None:
        choice, at = self._choice, self.received_at
        if choice is None or at is None or 0 < choice.timeout_s < time.monotonic() - at:
            return None
        return self._pixels

    @property
    def port(self) -> int | None:
        return self._socket.getsockname()[1] if self._socket else None

    def follow(self, choice: ReceiverChoice | None) -> None:
        old, self._choice = self._choice, choice
        if choice and old and (choice.host, choice.port) == (old.host, old.port) and self._socket:
            return
        loop = asyncio.get_running_loop()
        if self._socket:
            loop.remove_reader(self._socket)
            self._socket.close()
        self._socket = self.received_at = None
        problem = None
        try:
            if choice:
                self._socket = listen(choice)
                loop.add_reader(self._socket, self._read, self._socket)
        except OSError as error:
            problem = f"the DDP receiver cannot listen: {error.strerror}"
            if not self.problem:
                _LOGGER.warning("%s", problem)
        self.problem = problem

    def _read(self, udp: socket.socket) -> None:
        with suppress(OSError):
            for _ in range(_PACKETS_AT_ONCE):
                packet, (sender, *_) = udp.recvfrom(65535)
                if self._choice and self._choice.sender in (None, sender):
                    self._take(packet)

    def _take(self, packet: bytes) -> None:
        if len(packet) < _HEADER.size:
            return
        flags, kind, display, start, length = _HEADER.unpack_from(packet)
        data = packet[_HEADER.size + (4 if flags & _TIMECODE else 0) :][:length]
        channels = 4 if kind >> 3 & 7 == _RGBW else 3
        is_pixels = flags & (_VERSION_MASK | _NOT_PIXELS) == _VERSION_1 and display in _DISPLAYS
        if not is_pixels or len(data) < length or start + length > MAX_LEDS * channels:
            return
        if self.pixels is None and self.received_at is not None:
            self._data, self._sender_pushes, self.received_at = bytearray(), False, None
        self._data += bytes(max(start + length - len(self._data), 0))
        self._data[start : start + length] = data
        if length:
            self._end = length if start == 0 else max(self._end, start + length)
        self._sender_pushes |= bool(flags & _PUSH)
        if (flags & _PUSH or not self._sender_pushes) and self._end >= channels:
            self._show(channels)

    def _show(self, channels: int) -> None:
        whole = bytes(self._data[: self._end - self._end % channels])
        pixels = np.frombuffer(whole, np.uint8).reshape(-1, channels)
        if channels == 4:
            pixels = np.minimum(pixels[:, :3] + pixels[:, 3:].astype(np.uint16), 255).astype(
                np.uint8
            )
        if len(pixels):
            self._pixels, self.received_at = pixels, time.monotonic()
