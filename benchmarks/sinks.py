"""UDP sockets that stand in for a rig's devices.

They are emptied on a timer and never waited on. Waking a listener would be charged to the
sender's CPU, which a real device does not do; the kernel's timestamps keep arrival times exact.
"""

import socket
import struct
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress

from benchmarks.rigs import Protocol, Rig

SO_TIMESTAMPNS = 35
TIMESPEC = struct.Struct("ll")
DDP_HEADER = struct.Struct("!B3xIH")
DDP_PUSH = 0x01
BUFFER_BYTES = 4 << 20
DRAIN_INTERVAL_S = 0.02
E131_PORT = 5568
E131_DATA = b"\0\0\0\4"
ARTNET_DATA = b"\0\x50"
FIRST_UNIVERSE = 1
UNIVERSE_BYTES = 510

type Address = tuple[str, int]
# Where in the frame a packet's bytes go, those bytes, and whether they end the frame.
type Piece = tuple[int, bytes, bool]


def _read_ddp(packet: bytes, _size: int) -> Piece:
    flags, offset, _ = DDP_HEADER.unpack_from(packet)
    return offset, packet[DDP_HEADER.size :], bool(flags & DDP_PUSH)


def _read_e131(packet: bytes, size: int) -> Piece | None:
    if packet[18:22] != E131_DATA:
        return None
    return _in_universe(int.from_bytes(packet[113:115], "big"), packet[126:], size)


def _read_artnet(packet: bytes, size: int) -> Piece | None:
    if packet[8:10] != ARTNET_DATA:
        return None
    return _in_universe(int.from_bytes(packet[14:16], "little"), packet[18:], size)


def _in_universe(universe: int, channels: bytes, size: int) -> Piece:
    offset = (universe - FIRST_UNIVERSE) * UNIVERSE_BYTES
    end = min(offset + UNIVERSE_BYTES, size)
    return offset, channels[: end - offset], end == size


READERS: dict[Protocol, Callable[[bytes, int], Piece | None]] = {
    "ddp": _read_ddp,
    "e131": _read_e131,
    "artnet": _read_artnet,
}


class Sink:
    """One device. A frame counts only if all of it arrived, and is new if any LED changed."""

    def __init__(self, rig: Rig, number: int) -> None:
        # Each DMX controller has a host of its own, as LedFx sends E1.31 to one port only.
        host = "127.0.0.1" if rig.protocol == "ddp" else f"127.0.1.{number + 1}"
        self._read = READERS[rig.protocol]
        self._socket = socket.socket(type=socket.SOCK_DGRAM)
        self._socket.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, BUFFER_BYTES)
        self._socket.setsockopt(socket.SOL_SOCKET, SO_TIMESTAMPNS, 1)
        self._socket.bind((host, E131_PORT if rig.protocol == "e131" else 0))
        self._socket.setblocking(False)
        self._partial = bytearray()
        self.address: Address = self._socket.getsockname()
        self.frame = bytes(rig.leds * 3)
        self.changed_at_ns = 0
        self.arrivals_ns: list[int] = []
        self.frames = 0
        self.new_frames = 0

    def close(self) -> None:
        self._socket.close()

    def drain(self) -> None:
        with suppress(BlockingIOError):
            while True:
                packet, [(_, _, stamp)], _, _ = self._socket.recvmsg(65536, 64)
                if piece := self._read(packet, len(self.frame)):
                    offset, data, is_last = piece
                    self._partial[offset:] = data
                    if is_last:
                        self._finish_frame(*TIMESPEC.unpack(stamp))

    def _finish_frame(self, seconds: int, nanoseconds: int) -> None:
        frame, self._partial = bytes(self._partial), bytearray()
        if len(frame) != len(self.frame):
            return
        self.frames += 1
        self.arrivals_ns.append(seconds * 10**9 + nanoseconds)
        if frame != self.frame:
            self.frame = frame
            self.new_frames += 1
            self.changed_at_ns = self.arrivals_ns[-1]


@contextmanager
def open_sinks(rig: Rig) -> Iterator[list[Sink]]:
    """Open a sink for each device of the rig."""
    with ExitStack() as stack:
        yield [stack.enter_context(closing(Sink(rig, number))) for number in range(rig.devices)]


def receive(sinks: list[Sink], seconds: float, until: Callable[[], bool] = lambda: False) -> bool:
    """Take in frames for that long, or until the condition holds. Return whether it did."""
    deadline = time.monotonic() + seconds
    while time.monotonic() < deadline:
        time.sleep(DRAIN_INTERVAL_S)
        for sink in sinks:
            sink.drain()
        if until():
            return True
    return False
