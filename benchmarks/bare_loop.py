"""A process that draws nothing and only sends a rig's DDP packets: the least that any can cost."""

import json
import socket
import sys
import time
from pathlib import Path

from benchmarks.programs import Program
from benchmarks.rigs import Rig
from benchmarks.sinks import DDP_HEADER, DDP_PUSH, Address

PERIOD_S = 1 / 60
_PAYLOAD = 1440


class BareLoop(Program):
    """Takes its orders from a file. It cannot show a look, and sends two greys in turn."""

    def command_line(self) -> list[str]:
        return [sys.executable, "-m", __spec__.name, str(self.folder)]

    def reconnect(self) -> None:
        """It has no server."""

    def ask_status(self) -> None:
        """It has no server."""

    def add_devices(self, rig: Rig, addresses: list[Address]) -> None:
        draft = self.folder.with_suffix(".draft")
        draft.write_text(json.dumps([rig.leds * 3, addresses]))
        draft.rename(self.folder)

    def show(self, rig: Rig) -> None:
        """It starts as soon as it has devices."""

    def set_color(self, color: str) -> None:
        raise NotImplementedError("The bare loop takes no commands")


def _packets(size: int, grey: int) -> list[bytes]:
    spans = [(start, min(size - start, _PAYLOAD)) for start in range(0, size, _PAYLOAD)]
    return [
        DDP_HEADER.pack(DDP_PUSH * (start + length == size), start, length) + bytes([grey]) * length
        for start, length in spans
    ]


def _send_for_ever(size: int, addresses: list[Address]) -> None:
    sockets = [socket.socket(type=socket.SOCK_DGRAM) for _ in addresses]
    for each, address in zip(sockets, addresses, strict=True):
        each.connect(tuple(address))
    frames = [
        [(each.send, packet) for each in sockets for packet in packets]
        for packets in (_packets(size, 100), _packets(size, 101))
    ]
    due = time.monotonic()
    while True:
        for frame in frames:
            for send, packet in frame:
                send(packet)
            due = max(due + PERIOD_S, now := time.monotonic())
            time.sleep(due - now)


if __name__ == "__main__":
    while not (orders := Path(sys.argv[1])).exists():
        time.sleep(0.05)
    _send_for_ever(*json.loads(orders.read_text()))
