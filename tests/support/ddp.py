"""A DDP receiver, written from the receiving side: it shares nothing with the engine's encoder."""

import time
from collections import deque

from .udp import UdpListener
from .waiting import wait_until


class DdpSink(UdpListener):
    def __init__(self, host="127.0.0.1", port=0):
        super().__init__(host, port)
        self.frames, self.times = [], []
        self.packets = deque(maxlen=1000)
        self._coming = {}

    @property
    def pixels(self):
        return self.frames[-1] if self.frames else []

    def wait_for(self, predicate, timeout=5):
        def match():
            pixels = self.pixels
            return pixels if pixels and predicate(pixels) else None

        return wait_until(match, timeout, lambda: f"(the pixels begin {self.pixels[:4]})")

    def wait_for_color(self, color, timeout=5):
        return self.wait_for(lambda pixels: set(pixels) == {tuple(color)}, timeout)

    def next_frames(self, count, timeout=10):
        start = len(self.frames)
        wait_until(lambda: len(self.frames) >= start + count, timeout)
        return self.frames[start : start + count]

    def take(self, packet, _sender):
        pixels = self._coming
        self.packets.append(packet)
        channels = 4 if packet[2] >> 3 & 7 == 3 else 3
        first = int.from_bytes(packet[4:8], "big") // channels
        data = packet[10 : 10 + int.from_bytes(packet[8:10], "big")]
        pixels.update(enumerate(zip(*[iter(data)] * channels, strict=True), first))
        if packet[0] & 1:
            self.times.append(time.monotonic())
            self.frames.append([pixels.get(index) for index in range(max(pixels) + 1)])
            self._coming = {}
