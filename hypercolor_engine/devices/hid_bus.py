"""Lists the USB HID devices that are plugged in, and tells them apart.

A device is known by its USB ID and serial number, never by its path, which changes with the port
and the boot. Twins that share both are numbered in the order of their ports, and flagged. Each
keeps its number while it stays plugged in, so that none takes the place of one that has left.
"""

import os
import sys
import threading
from collections import defaultdict
from collections.abc import Callable
from importlib import import_module
from itertools import count
from pathlib import Path
from typing import Any, NamedTuple

from ..model import schema

# Changes whenever a device is plugged in or out.
DEVICE_FOLDER = Path("/dev")
# By `port_of`.
_twin_numbers: dict[str, int] = {}
# The library keeps global state, and the drivers' claims must change together with it.
BUS_LOCK = threading.RLock()


class Attached(NamedTuple):
    """One usage of one interface of a device on the bus."""

    usb_id: str
    serial: str
    product: str
    interface: int
    usage: tuple[int, int]
    path: bytes


class Match[M](NamedTuple):
    """An attached device, its row in a driver's table, and its number among its twins."""

    attached: Attached
    model: M
    twin: int
    has_twins: bool

    @property
    def hardware_id(self) -> str:
        return hardware_id_of(self.attached.usb_id, self.attached.serial, self.twin)


def library() -> Any:
    """Return hidapi's module for this system."""
    # On Linux the libusb flavour would detach the kernel's driver, and silence a keyboard.
    return import_module("hidraw" if sys.platform == "linux" else "hid")


def _attached() -> list[Attached]:
    with BUS_LOCK:
        entries = library().enumerate()
    found = [
        Attached(
            f"{entry['vendor_id']:04x}:{entry['product_id']:04x}",
            schema.tidy_name(entry["serial_number"] or ""),
            schema.tidy_name(entry["product_string"] or ""),
            entry["interface_number"],
            (entry["usage_page"], entry["usage"]),
            entry["path"],
        )
        for entry in entries
    ]
    return sorted(found, key=port_of)


def port_of(attached: Attached) -> str:
    """Return a key that sorts by socket and, on Linux, is new each time a device is plugged in.

    The hidraw numbers follow chance, and are used again.
    """
    path = os.fsdecode(attached.path)
    if sys.platform == "linux":
        path = os.path.realpath(Path("/sys/class/hidraw", Path(path).name))
    return path


def _number_twins(twins: list[Attached]) -> list[int]:
    ports = [port_of(each) for each in twins]
    taken = {_twin_numbers.get(port) for port in ports}
    free = (number for number in count(1) if number not in taken)
    _twin_numbers.update({port: next(free) for port in ports if port not in _twin_numbers})
    return [_twin_numbers[port] for port in ports]


def hardware_id_of(usb_id: str, serial: str, twin: int) -> str:
    """Return the ID by which a device is known again."""
    return usb_id + (f":{serial}" if serial else "") + (f"#{twin}" if twin > 1 else "")


def find_matches[M](model_of: Callable[[Attached], M | None]) -> list[Match[M]]:
    """Return each attached device for which `model_of` has a model."""
    alike: defaultdict[tuple[str, str], dict[bytes, tuple[Attached, M]]] = defaultdict(dict)
    matches = []
    with BUS_LOCK:
        attached = _attached()
        for port in _twin_numbers.keys() - set(map(port_of, attached)):
            del _twin_numbers[port]
        for each in attached:
            if model := model_of(each):
                # One interface is listed once for each of its usages.
                alike[each.usb_id, each.serial][each.path] = each, model
        for group in alike.values():
            # A device's further interfaces are not its twins.
            first = min(each.interface for each, _ in group.values())
            twins = [pair for pair in group.values() if pair[0].interface == first]
            numbers = _number_twins([each for each, _ in twins])
            matches += [
                Match(each, model, number, len(twins) > 1 or number > 1)
                for (each, model), number in zip(twins, numbers, strict=True)
            ]
    return matches
