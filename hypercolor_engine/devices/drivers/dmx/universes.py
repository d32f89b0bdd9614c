"""What E1.31 and Art-Net share: LEDs laid out over universes, with one packet kept for each."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cached_property
from typing import ClassVar, NamedTuple

from msgspec.structs import replace

from ....model import schema
from ....model.addresses import host_and_port
from ....model.devices import Hardware
from ....model.errors import BadArgumentError, Json
from ...driver import GRID_SETTINGS, RGBW_SETTING, grid_hardware
from ...udp import UdpDriver

CHANNELS = 512
LAYOUT_SETTINGS = {
    **GRID_SETTINGS,
    **RGBW_SETTING,
    schema.optional("start_channel", "The first LED's channel, if not 1"): schema.integer(
        1, CHANNELS
    ),
    schema.optional(
        "universe_size", "Channels in a universe, such as 512; if not given, whole LEDs"
    ): schema.integer(3, CHANNELS),
}

type Send = Callable[[bytearray], object]


class Universe(NamedTuple):
    """A universe, how many of its channels come before ours, and its part of a frame."""

    number: int
    skipped: int
    part: slice

    @property
    def channels(self) -> int:
        return self.skipped + int(self.part.stop - self.part.start)


def lay_out(config: Json) -> Iterator[Universe]:
    """Spread a frame over universes. Only a stated `universe_size` may split an LED."""
    led_size = 4 if config.get("rgbw") else 3
    number, skipped = config["universe"], config.get("start_channel", 1) - 1
    start, end = 0, config["led_count"] * led_size
    while start < end:
        whole_leds = (CHANNELS - skipped) // led_size * led_size
        room = config["universe_size"] - skipped if "universe_size" in config else whole_leds
        if room <= 0:
            raise BadArgumentError("config.start_channel", "it leaves no room in the universe")
        yield Universe(number, skipped, slice(start, min(start + room, end)))
        number, skipped, start = number + 1, 0, start + room


class DmxStream(UdpDriver):
    """Subclasses give the packets' form and their sequence numbers."""

    vendor = "Generic"
    advice = "check its power, its address, and that it is set to take this protocol"
    last_universe: ClassVar[int]
    header_size: ClassVar[int]
    sequence_at: ClassVar[int]

    _sequence: Iterator[int]
    _packets: list[tuple[bytearray, memoryview, slice, Send]]
    _is_dark = False

    def blank_packet(self, universe: Universe) -> bytearray:
        """Return a whole packet with every channel at zero."""
        raise NotImplementedError

    def sender(self, universe: Universe) -> Send:
        """Return what sends this universe's packets."""
        return self.send_packet

    @property
    def destination(self) -> str:
        """Where the packets go, in words."""
        return str(self.config["host"])

    @cached_property
    def universes(self) -> list[Universe]:
        return list(lay_out(self.config))

    @property
    def address(self) -> str:
        where = host_and_port(self.destination, self.stream_port)
        return f"{where}/{self.universes[0].number}-{self.universes[-1].number}"

    @cached_property
    def claims(self) -> frozenset[str]:
        where = host_and_port(self.destination, self.stream_port)
        return frozenset(f"universe {each.number} at {where}" for each in self.universes)

    def declared(self) -> Hardware:
        if (last := self.universes[-1].number) > self.last_universe:
            reason = f"its LEDs would reach universe {last}, and the last is {self.last_universe}"
            raise BadArgumentError("config.universe", reason)
        name = f"{self.destination} universe {self.config['universe']}"
        return replace(grid_hardware(self.config), name=schema.tidy_name(name))

    async def open(self, hardware: Hardware) -> None:
        await self.open_socket(hardware)
        self._black = memoryview(bytes(hardware.frame_size))
        self._packets = []
        for universe in self.universes:
            packet = self.blank_packet(universe)
            ours = memoryview(packet)[self.header_size :][universe.skipped : universe.channels]
            self._packets.append((packet, ours, universe.part, self.sender(universe)))

    async def open_socket(self, hardware: Hardware) -> None:
        """Get ready for `sender`."""
        await super().open(hardware)

    def send(self, frame: memoryview) -> None:
        sequence, sequence_at = next(self._sequence), self.sequence_at
        for packet, channels, part, send in self._packets:
            packet[sequence_at] = sequence
            channels[:] = frame[part]
            send(packet)

    async def set_dark(self, dark: bool) -> None:
        self._is_dark = dark

    async def release(self, found: Json) -> None:
        self._send_black()

    async def close(self) -> None:
        # Many receivers hold the last frame, and a stop may have cut a fade to black short.
        if self._is_dark:
            self._send_black()
        await super().close()

    def _send_black(self) -> None:
        self._is_dark = False
        with suppress(OSError):
            self.send(self._black)
