"""The USB HID transport. Only a device in a driver's table is ever opened.

A device is known by its USB ID and serial number, never by its path, which changes with the port
and the boot. Twins that share both are told apart by the order of their ports, and flagged.
"""

import asyncio
import os
import re
import sys
import threading
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path
from typing import Any, ClassVar, NamedTuple

import voluptuous as vol
from msgspec.structs import replace

from ..model import schema
from ..model.devices import Hardware
from ..model.errors import BadArgumentError
from .blocking import BlockingDriver
from .driver import DeviceError, Found

# Changes whenever a device is plugged in or out.
DEVICE_FOLDER = Path("/dev")
TWIN_WARNING = (
    "identical devices without a serial number of their own are told apart by the order of "
    "their USB ports, so they may swap; use identify to check"
)
_UDEV_ADVICE = (
    "copy udev/70-hypercolor.rules to /etc/udev/rules.d/, run `udevadm control --reload`, "
    "and replug it"
)

_claimed: set[bytes] = set()
# The library keeps global state, and the claims must change together with it.
_bus_lock = threading.RLock()


def _usb_id(value: object) -> str:
    text: str = schema.TEXT(value).strip().lower()
    if not re.fullmatch("[0-9a-f]{4}:[0-9a-f]{4}", text):
        raise vol.Invalid(f"expected a USB ID such as 1532:0203, got {text[:40]!r}")
    return text


USB_SETTINGS = {
    schema.required("usb_id", "Its vendor and product ID, such as 1532:0203"): schema.Check(
        {"type": "string"}, _usb_id
    ),
    schema.optional("serial", "Its serial number, to tell it from others"): schema.TEXT,
    schema.optional("twin", "Which of several identical ones, from 1"): schema.integer(1, 64),
}


class Attached(NamedTuple):
    """One usage of one interface of a device on the bus."""

    usb_id: str
    serial: str
    product: str
    interface: int
    usage: tuple[int, int]
    path: bytes


@dataclass(frozen=True)
class UsbModel:
    """A row of a driver's table. `interface` and `usage` (page, usage) match any if None."""

    usb_id: str
    name: str
    interface: int | None = None
    usage: tuple[int, int] | None = None

    @property
    def lights(self) -> str:
        """What it has, in a few words for the manual, such as "6 by 22 keys"."""
        raise NotImplementedError


def _library() -> Any:
    # On Linux the libusb flavour would detach the kernel's driver, and silence a keyboard.
    return import_module("hidraw" if sys.platform == "linux" else "hid")


def _attached() -> list[Attached]:
    with _bus_lock:
        entries = _library().enumerate()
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
    return sorted(found, key=_port)


def _port(attached: Attached) -> str:
    """Return a key that follows the socket, where Linux's hidraw numbers follow chance."""
    return os.path.realpath(Path("/sys/class/hidraw", Path(os.fsdecode(attached.path)).name))


def _hardware_id(attached: Attached, twin: int) -> str:
    return f"{attached.usb_id}:{attached.serial}".rstrip(":") + (f"#{twin}" if twin > 1 else "")


class HidDriver[M: UsbModel](BlockingDriver):
    """A family of HID devices. In the buffers that are written, byte 0 is the report ID."""

    transport = "usb"
    answers = True
    check_s = 5.0
    advice = "check that it is plugged in, and that no other lighting program is using it"
    settings: ClassVar[schema.Fields] = USB_SETTINGS

    model: M
    attached: Attached
    _handle: Any = None

    @classmethod
    def model_of(cls, attached: Attached, *, named: bool) -> M | None:
        """Return the row that allows this interface. `named`: the user gave its USB ID."""
        for model in cls.table():
            if (
                model.usb_id == attached.usb_id
                and model.interface in (None, attached.interface)
                and model.usage in (None, attached.usage)
            ):
                return model
        return None

    @classmethod
    def table(cls) -> Sequence[M]:
        """Return every model. A family that is known by other marks than its IDs has none."""
        return ()

    @classmethod
    async def discover(cls, host: str | None, port: int | None) -> Iterable[Found]:
        matches = [] if host else await asyncio.to_thread(cls._matches, named=False)
        totals = Counter((each.usb_id, each.serial) for each, _ in matches)
        seen: Counter[tuple[str, str]] = Counter()
        found = []
        for each, model in matches:
            seen[each.usb_id, each.serial] += 1
            twin, has_twins = seen[each.usb_id, each.serial], totals[each.usb_id, each.serial] > 1
            config: dict[str, object] = {"usb_id": each.usb_id}
            config |= {"serial": each.serial} if each.serial else {}
            config |= {"twin": twin} if twin > 1 else {}
            warning = TWIN_WARNING if has_twins else None
            found.append(
                Found(cls.id, _numbered(model, twin), _hardware_id(each, twin), config, warning)
            )
        return found

    @classmethod
    def _matches(cls, *, named: bool) -> list[tuple[Attached, M]]:
        # One interface is listed once for each of its usages.
        by_path = {
            each.path: (each, model)
            for each in _attached()
            if (model := cls.model_of(each, named=named))
        }
        return list(by_path.values())

    @property
    def address(self) -> str:
        parts = (self.config["usb_id"], self.config.get("serial"), self._twin > 1 and self._twin)
        return "USB " + " ".join(str(part) for part in parts if part)

    @property
    def listed_model(self) -> M:
        """The row of the configured USB ID, for settings that are checked without the device."""
        for model in self.table():
            if model.usb_id == self.config["usb_id"]:
                return model
        reason = f"{self.config['usb_id']} is not a known {self.label} model"
        raise BadArgumentError("config.usb_id", reason)

    def declared(self) -> Hardware:
        return Hardware(name=_numbered(self.listed_model, self._twin) if self.table() else None)

    def connect(self) -> None:
        with _bus_lock:
            twins = self._twins()
            # The remaining twin keeps its device while the other is unplugged and comes back.
            in_order = twins[self._twin - 1 :] + twins[: self._twin - 1]
            free = [match for match in in_order if match[0].path not in _claimed]
            if not free or len(twins) < self._twin:
                raise DeviceError("it is not plugged in" if not twins else "it is already in use")
            self.attached, self.model = free[0]
            self._handle = self._open_path(self.attached.path)
            _claimed.add(self.attached.path)

    def disconnect(self) -> None:
        with _bus_lock:
            if self._handle:
                _claimed.discard(self.attached.path)
                self._handle, handle = None, self._handle
                handle.close()

    def verify(self, known: Hardware) -> Hardware:
        if not Path(os.fsdecode(self.attached.path)).exists() and sys.platform == "linux":
            raise DeviceError("it was unplugged")
        return known

    async def describe(self) -> Hardware:
        hardware = await super().describe()
        twins = await asyncio.to_thread(self._twins)
        self.warnings = [each for each in self.warnings if each != TWIN_WARNING]
        self.warnings += [TWIN_WARNING] * (len(twins) > 1)
        name, identity = _numbered(self.model, self._twin), _hardware_id(self.attached, self._twin)
        return replace(hardware, name=name, hardware_id=identity)

    def write(self, report: bytes, size: int) -> None:
        """Write an output report, padded with zeros to the size."""
        if self._handle.write(report.ljust(size, b"\0")) < 0:
            raise DeviceError("it did not take a report")

    def read(self, size: int, timeout_s: float) -> bytes:
        """Return the next input report, or nothing if none comes in time."""
        return bytes(self._handle.read(size, max(round(timeout_s * 1000), 1)))

    def write_feature(self, report: bytes, size: int) -> None:
        """Write a feature report, padded with zeros to the size."""
        if self._handle.send_feature_report(report.ljust(size, b"\0")) < 0:
            raise DeviceError("it did not take a report")

    def read_feature(self, report_id: int, size: int) -> bytes:
        """Return a feature report, with its ID first."""
        return bytes(self._handle.get_feature_report(report_id, size))

    @property
    def _twin(self) -> int:
        return int(self.config.get("twin", 1))

    def _twins(self) -> list[tuple[Attached, M]]:
        return [
            (each, model)
            for each, model in self._matches(named=True)
            if each.usb_id == self.config["usb_id"]
            and self.config.get("serial", each.serial) == each.serial
        ]

    def _open_path(self, path: bytes) -> Any:
        handle = _library().device()
        try:
            handle.open_path(path)
        except OSError:
            advice = _UDEV_ADVICE if sys.platform == "linux" else None
            raise DeviceError(f"{os.fsdecode(path)} may not be opened", advice) from None
        return handle


def _numbered(model: UsbModel, twin: int) -> str:
    return model.name if twin == 1 else f"{model.name} {twin}"
