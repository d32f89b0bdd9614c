"""UDP sockets that stand in for a rig's DDP devices.

They are emptied on a timer and never waited on. Waking a listener would be charged to the
sender's CPU, which a real device does not do; the kernel's timestamps keep arrival times exact.
"""

import socket
import struct
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress

from benchmarks.rigs import Rig

SO_TIMESTAMPNS = 35
TIMESPEC = struct.Struct("ll")
DDP_HEADER = struct.Struct("!B3xIH")
DDP_PUSH = 0x01
BUFFER_BYTES = 4 << 20
DRAIN_INTERVAL_S = 0.02


class Sink:
    """One device. A frame counts only if all of it arrived, and is new if any LED changed."""

    def __init__(self, leds: int) -> None:
        self._socket = socket.socket(type=socket.SOCK_DGRAM)
        self._socket.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, BUFFER_BYTES)
        self._socket.setsockopt(socket.SOL_SOCKET, SO_TIMESTAMPNS, 1)
        self._socket.bind(("127.0.0.1", 0))
        self._socket.setblocking(False)
        self._partial = bytearray()
        self.port: int = self._socket.getsockname()[1]
        self.frame = bytes(leds * 3)
        self.changed_at_ns = 0
        self.frames = 0
        self.new_frames = 0

    def close(self) -> None:
        self._socket.close()

    def drain(self) -> None:
        with suppress(BlockingIOError):
            while True:
                packet, [(_, _, stamp)], _, _ = self._socket.recvmsg(65536, 64)
                flags, offset, _ = DDP_HEADER.unpack_from(packet)
                self._partial[offset:] = packet[DDP_HEADER.size :]
                if flags & DDP_PUSH:
                    self._finish_frame(*TIMESPEC.unpack(stamp))

    def _finish_frame(self, seconds: int, nanoseconds: int) -> None:
        frame, self._partial = bytes(self._partial), bytearray()
        if len(frame) != len(self.frame):
            return
        self.frames += 1
        if frame != self.frame:
            self.frame = frame
            self.new_frames += 1
            self.changed_at_ns = seconds * 10**9 + nanoseconds


@contextmanager
def open_sinks(rig: Rig) -> Iterator[list[Sink]]:
    """Open a sink for each device of the rig."""
    with ExitStack() as stack:
        yield [stack.enter_context(closing(Sink(rig.leds))) for _ in range(rig.devices)]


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
