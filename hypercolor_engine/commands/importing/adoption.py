"""Adds a file's devices, or finds them among those that are here. No device is contacted."""

from collections.abc import Callable

from msgspec.structs import replace

from ...devices.driver import Driver
from ...devices.drivers import DRIVERS
from ...imports.bundle import counted
from ...model.devices import Device
from ...model.errors import CommandError, Json
from ...model.placing import with_moved
from ...model.scenes import DeviceLight
from ...model.schema import tidy_name
from ...model.state import State
from ..device_setup import configure
from .report import KEPT, Report

_STREAMS_TO_WLED = {"wled", "ddp", "e131", "artnet"}

type _Known = tuple[Device, Driver]


class Adopter:
    """`ids` gives the ID here of each of the file's devices that carries over."""

    def __init__(self, state: State, choices: Json, report: Report) -> None:
        self.state, self._choices, self._report = state, choices, report
        self.ids: dict[str, str] = {}
        self._known = [(each, DRIVERS[each.driver](each.config)) for each in state.devices.values()]

    def adopt(self, devices: list[Device]) -> None:
        usable = [found for device in devices if (found := self._configured(device))]
        twins: dict[str, tuple[Device, str]] = {}
        # A name is weak evidence, so it counts only for devices that nothing better has claimed.
        for is_twin, how in _EVIDENCE:
            claimed = {twin.id for twin, _ in twins.values()}
            known = [
                k for k in self._known if is_twin is not _is_namesake or k[0].id not in claimed
            ]
            for new in (each for each in usable if each[0].id not in twins):
                if twin := next((old for old in known if is_twin(new, old)), None):
                    twins[new[0].id] = twin[0], how
                    known = [k for k in known if is_twin is not _is_namesake or k is not twin]
        for device, driver in usable:
            if device.id in twins:
                self._match(device, *twins[device.id])
            else:
                self._add(device, driver)

    def _configured(self, device: Device) -> _Known | None:
        if device.driver not in DRIVERS:
            self._skip(device, "Its driver needs a newer Hypercolor.")
            return None
        try:
            driver = configure(device.driver, device.config)
        except CommandError as error:
            # The error itself quotes the value, which may hold a password.
            setting = str((error.details or {}).get("parameter")).removeprefix("config.")
            self._skip(device, f"Its {setting} is missing or cannot be used.")
            return None
        hardware = device.hardware if driver.answers else driver.declared()
        return replace(device, config=driver.config, hardware=hardware), driver

    def _skip(self, device: Device, reason: str) -> None:
        self._report.add("device", device.name, "skip", reason)

    def _match(self, device: Device, twin: Device, how: str) -> None:
        self.ids[device.id] = twin.id
        detail = f"It is your {twin.name}{how}."
        is_placeable = device.placement and device.led_count == twin.led_count
        wanted = replace(
            twin,
            given_name=device.given_name or twin.given_name,
            tuning=device.tuning,
            placement=device.placement if is_placeable else twin.placement,
        )
        if not device.placement or wanted == twin:
            self._report.add("device", device.name, "same", detail)
        elif self._choices.get("overwrite"):
            self.state = with_moved(self.state, [wanted])
            detail += " It takes the file's name, settings and place."
            self._report.add("device", device.name, "replace", detail)
        else:
            self._report.add("device", device.name, "keep", f"{detail} {KEPT}")

    def _add(self, device: Device, driver: Driver) -> None:
        if driver.risk:
            self._report.options["accept_risk"] = self._choices.get("accept_risk", False)
            if not self._choices.get("accept_risk"):
                return self._skip(device, f"It needs your consent. {driver.risk}")
        for other, held in self._known:
            if driver.answers and _is_at_its_address((device, driver), (other, held)):
                return self._match(replace(device, placement=None), other, ", at the same address")
            if taken := driver.claims & held.claims:
                return self._skip(device, f"{other.name} already uses {min(taken)}.")
        is_real, takes_over = driver.transport != "virtual", self._choices.get("take_over", False)
        device = replace(
            device, light=DeviceLight(), found_state=None, released=is_real and not takes_over
        )
        self.state = self.state.with_hardware(device, device.hardware)
        self.ids[device.id] = device.id
        self._known.append((device, driver))
        where = device.config.get("host") or device.config.get("path")
        detail = driver.label + (f" at {tidy_name(where)}" if where else "")
        detail += f", with {counted(device.led_count, 'LED')}." if device.led_count else "."
        if driver.pairing and not device.secrets:
            detail += " It needs pairing again."
        if is_real and "take_over" not in self._report.options:
            self._report.options["take_over"] = takes_over
            self._report.notes.append(
                "New devices join the running look at once. Stop whatever else lights them."
                if takes_over
                else "New devices come released, so no light changes until you take them over."
            )
        return self._report.add("device", device.name, "add", detail)


def _is_itself(new: _Known, old: _Known) -> bool:
    (device, _), (other, _) = new, old
    identity = device.hardware.hardware_id
    is_same = identity and (device.driver, identity) == (other.driver, other.hardware.hardware_id)
    return device.id == other.id or bool(is_same)


def _may_be(device: Device, other: Device) -> bool:
    return len({device.hardware.hardware_id, other.hardware.hardware_id} - {None}) < 2


def _is_at_its_address(new: _Known, old: _Known) -> bool:
    (device, driver), (other, held) = new, old
    drivers, host = {device.driver, other.driver}, device.config.get("host")
    if len(drivers) == 1 and not _may_be(device, other):
        return False
    # One WLED takes all of these protocols. A file without hardware IDs has no HTTP ports either.
    is_wled = "wled" in drivers and drivers <= _STREAMS_TO_WLED and not device.hardware.hardware_id
    if is_wled and host and host == other.config.get("host"):
        return True
    return len(drivers) == 1 and bool(driver.address) and driver.may_be(held)


def _is_namesake(new: _Known, old: _Known) -> bool:
    (device, _), (other, _) = new, old
    if (device.driver, device.led_count) != (other.driver, other.led_count):
        return False
    return device.name.casefold() == other.name.casefold() and _may_be(device, other)


_EVIDENCE: list[tuple[Callable[[_Known, _Known], bool], str]] = [
    (_is_itself, ""),
    (_is_at_its_address, ", at the same address"),
    (_is_namesake, ", which has the same name, driver and LED count"),
]
