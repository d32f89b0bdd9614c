"""Reads a server's description of one controller, in protocol versions 0 to 4.

Numbers are little-endian and 32 bits wide. Texts and lists begin with a 16-bit count.
"""

import struct
from collections.abc import Callable
from typing import NamedTuple

from ....model import schema
from ...driver import DeviceError

_PER_LED, _SAVES_ITSELF = 0x20, 0x200


class Identity(NamedTuple):
    """What stays the same when the server's list changes."""

    name: str
    vendor: str
    serial: str


class Listing(NamedTuple):
    """A controller in the server's present list. `description` is the whole reply."""

    number: int
    identity: Identity
    location: str
    description: bytes


class Mode(NamedTuple):
    """`block` is the mode as received, which is also how it is chosen."""

    name: str
    flags: int
    block: bytes

    @property
    def is_per_led(self) -> bool:
        return bool(self.flags & _PER_LED)

    @property
    def is_direct(self) -> bool:
        """Tell whether it is safe to stream to. Other modes may flicker or write to flash."""
        return self.name == "Direct" and self.is_per_led and not self.flags & _SAVES_ITSELF


class Zone(NamedTuple):
    """`cells` has the zone's own LED numbers, `width` to a row. `parts` is name, first, count."""

    name: str
    led_count: int
    width: int
    cells: tuple[int, ...]
    parts: tuple[tuple[str, int, int], ...]


class Controller(NamedTuple):
    """`colors` has four bytes for each LED."""

    firmware: str
    active_mode: int
    modes: tuple[Mode, ...]
    zones: tuple[Zone, ...]
    colors: bytes
    led_names: tuple[str, ...] = ()

    @property
    def led_count(self) -> int:
        return len(self.colors) // 4

    @property
    def direct_mode(self) -> int | None:
        return next((number for number, mode in enumerate(self.modes) if mode.is_direct), None)

    @property
    def is_in_direct_mode(self) -> bool:
        return self.active_mode == self.direct_mode


class _Reader:
    def __init__(self, data: bytes, version: int) -> None:
        self._data, self._version, self._at = data, version, 0

    def heading(self) -> tuple[Identity, str, str]:
        """Return the identity, the firmware and the location."""
        self._take(8)
        name, vendor = self._name(), self._name() if self._version >= 1 else ""
        _description, firmware, serial, location = (self._name() for _ in range(4))
        return Identity(name, vendor, serial), firmware, location

    def controller(self) -> Controller:
        _, firmware, _ = self.heading()
        mode_count, active_mode = self._number(2), self._number()
        modes = tuple(self._mode() for _ in range(mode_count))
        zones = self._list(self._zone)
        names = tuple(name for name, _value in self._list(lambda: (self._name(), self._number())))
        colors = self._take(4 * self._number(2))
        return Controller(firmware, active_mode, modes, zones, colors, names)

    def _mode(self) -> Mode:
        start = self._at
        name, _value, flags = self._name(), self._number(), self._number()
        self._take(4 * (10 if self._version >= 3 else 7))
        self._take(4 * self._number(2))
        return Mode(name, flags, self._data[start : self._at])

    def _zone(self) -> Zone:
        name, _kind_and_limits, led_count = self._name(), self._take(12), self._number()
        width, cells = 0, ()
        # The length has wrapped around if the matrix is large, so its sides are what counts.
        if self._number(2):
            height, width = self._number(), self._number()
            matrix = self._take(4 * height * width)
            cells = struct.unpack(f"<{height * width}I", matrix)
        parts = self._list(self._part) if self._version >= 4 else ()
        return Zone(name, led_count, width, cells, parts)

    def _part(self) -> tuple[str, int, int]:
        name, _kind = self._name(), self._number()
        return name, self._number(), self._number()

    def _list[T](self, read: Callable[[], T]) -> tuple[T, ...]:
        return tuple(read() for _ in range(self._number(2)))

    def _name(self) -> str:
        return schema.tidy_name(self._take(self._number(2)).decode(errors="replace"))

    def _number(self, size: int = 4) -> int:
        return int.from_bytes(self._take(size), "little")

    def _take(self, size: int) -> bytes:
        start, self._at = self._at, self._at + size
        if self._at > len(self._data):
            raise DeviceError("OpenRGB's description of it is cut short", "restart OpenRGB")
        return self._data[start : self._at]


def read_listing(number: int, description: bytes, version: int) -> Listing:
    """Read just enough to know which controller this is."""
    identity, _, location = _Reader(description, version).heading()
    return Listing(number, identity, location, description)


def read_controller(listing: Listing, version: int) -> Controller:
    """Read the rest."""
    return _Reader(listing.description, version).controller()
