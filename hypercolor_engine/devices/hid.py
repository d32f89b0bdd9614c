"""The USB HID transport. Only a device in a driver's table is ever opened."""

import asyncio
import os
import re
import sys
import time
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any, ClassVar

import voluptuous as vol
from msgspec.structs import replace

from ..model import schema
from ..model.devices import Hardware
from ..model.errors import BadArgumentError
from .blocking import BlockingDriver
from .driver import TWIN_SETTING, DeviceError, Driver, Found, twin_name
from .hid_bus import BUS_LOCK, Attached, Match, find_matches, hardware_id_of, library, port_of

ANSWER_S = 1.0
TWIN_WARNING = (
    "identical devices without a serial number of their own are told apart by the order of "
    "their USB ports, so they may swap; use identify to check"
)
_UDEV_ADVICE = (
    "copy udev/70-hypercolor.rules to /etc/udev/rules.d/, run `udevadm control --reload`, "
    "and replug it"
)
# Linux keeps this many unread reports, and then drops the new ones.
_QUEUED_REPORTS = 64
_SHORTEST_SLEEP_S = 2.0

# The ports whose devices are open. It changes only under BUS_LOCK.
_claimed: set[str] = set()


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
    **TWIN_SETTING,
}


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


def _time_asleep() -> float:
    """Linux counts it. Elsewhere a step of the wall clock passes for it."""
    if sys.platform == "linux":
        return time.clock_gettime(time.CLOCK_BOOTTIME) - time.monotonic()
    return time.time() - time.monotonic()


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
        found = []
        for match in matches:
            config: dict[str, object] = {"usb_id": match.attached.usb_id}
            config |= {"serial": match.attached.serial} if match.attached.serial else {}
            config |= {"twin": match.twin} if match.twin > 1 else {}
            name = twin_name(match.model.name, match.twin)
            warning = TWIN_WARNING if match.has_twins else None
            found.append(Found(cls.id, name, match.hardware_id, config, warning))
        return found

    @classmethod
    def _matches(cls, *, named: bool) -> list[Match[M]]:
        return find_matches(partial(cls.model_of, named=named))

    @property
    def address(self) -> str:
        parts = (self.config["usb_id"], self.config.get("serial"), self._twin > 1 and self._twin)
        return "USB " + " ".join(str(part) for part in parts if part)

    @property
    def udev_advice(self) -> str:
        """How to get leave to open it on Linux."""
        return _UDEV_ADVICE

    def may_be(self, added: Driver) -> bool:
        if not isinstance(added, HidDriver):
            return False
        usb_id, serial = self.config["usb_id"], self.config.get("serial")
        if serial is None:
            return bool((usb_id, self._twin) == (added.config["usb_id"], added._twin))
        return super().may_be(added) or added.known_id == hardware_id_of(usb_id, serial, self._twin)

    @property
    def listed_model(self) -> M:
        """The row of the configured USB ID, for settings that are checked without the device."""
        for model in self.table():
            if model.usb_id == self.config["usb_id"]:
                return model
        reason = f"{self.config['usb_id']} is not a known {self.label} model"
        raise BadArgumentError("config.usb_id", reason)

    def declared(self) -> Hardware:
        name = twin_name(self.listed_model.name, self._twin) if self.table() else None
        return Hardware(name=name)

    def connect(self) -> None:
        with BUS_LOCK:
            fitting = [match for match in self._matches(named=True) if self._fits(match)]
            free = [match for match in fitting if port_of(match.attached) not in _claimed]
            if not free:
                raise DeviceError("it is already in use" if fitting else "it is not plugged in")
            self._match = free[0]
            self.attached, self.model = self._match.attached, self._match.model
            self._handle = self._open_path(self.attached.path)
            self._claim, self._slept_s = port_of(self.attached), _time_asleep()
            _claimed.add(self._claim)

    def disconnect(self) -> None:
        with BUS_LOCK:
            if self._handle:
                _claimed.discard(self._claim)
                self._handle, handle = None, self._handle
                handle.close()

    async def describe(self) -> Hardware:
        return self._identified(await super().describe())

    async def check(self, known: Hardware) -> Hardware:
        await self._connected(self._check_port)
        return self._identified(await super().check(known))

    def write(self, report: bytes, size: int) -> None:
        """Write an output report, padded with zeros to the size."""
        if self._handle.write(report.ljust(size, b"\0")) < 0:
            raise DeviceError("it did not take a report")

    def read(self, size: int, timeout_s: float) -> bytes:
        """Return the next input report, or nothing if none comes in time."""
        try:
            # To the library, a time-out of 0 means for ever.
            return bytes(self._handle.read(size, max(round(timeout_s * 1000), 1)))
        except OSError:
            raise DeviceError("it can no longer be read") from None

    def ask(self, report: bytes, size: int, is_answer: Callable[[bytes], bool]) -> bytes:
        """Write a report and return its answer, passing over stale and unrelated reports."""
        for _ in range(_QUEUED_REPORTS):
            if not self.read(size, 0):
                break
        self.write(report, size)
        problem, deadline = "it does not answer", time.monotonic() + ANSWER_S
        while (left_s := deadline - time.monotonic()) > 0 and (answer := self.read(size, left_s)):
            if is_answer(answer):
                return answer
            problem = "its answer makes no sense"
        raise DeviceError(problem)

    def write_feature(self, report: bytes, size: int) -> None:
        """Write a feature report, padded with zeros to the size."""
        if self._handle.send_feature_report(report.ljust(size, b"\0")) < 0:
            raise DeviceError("it did not take a report")

    def read_feature(self, report_id: int, size: int) -> bytes:
        """Return a feature report, with its ID first."""
        try:
            return bytes(self._handle.get_feature_report(report_id, size))
        except OSError:
            raise DeviceError("it can no longer be read") from None

    @property
    def _twin(self) -> int:
        return int(self.config.get("twin", 1))

    def _fits(self, match: Match[M]) -> bool:
        serial = match.attached.serial
        return (
            (match.attached.usb_id, match.twin) == (self.config["usb_id"], self._twin)
            and self.config.get("serial", serial) == serial
            and self.known_id in (None, match.hardware_id)
        )

    def _check_port(self) -> None:
        is_gone = sys.platform == "linux" and not Path(os.fsdecode(self.attached.path)).exists()
        if is_gone or port_of(self.attached) != self._claim:
            raise DeviceError("it was unplugged")
        if _time_asleep() - self._slept_s > _SHORTEST_SLEEP_S:
            raise DeviceError("it may have been reset while the computer slept")

    def _identified(self, hardware: Hardware) -> Hardware:
        others = [each for each in self.warnings if each != TWIN_WARNING]
        self.warnings = others + [TWIN_WARNING] * self._match.has_twins
        name = twin_name(self.model.name, self._twin)
        return replace(hardware, name=name, hardware_id=self._match.hardware_id)

    def _open_path(self, path: bytes) -> Any:
        handle = library().device()
        try:
            handle.open_path(path)
        except OSError:
            advice = self.udev_advice if sys.platform == "linux" else None
            raise DeviceError(f"{os.fsdecode(path)} may not be opened", advice) from None
        return handle
