"""The parts of the docs, and the udev rules, that come from the drivers' tables."""

from collections.abc import Iterator, Sequence
from inspect import getdoc

from msgspec import to_builtins

from hypercolor_engine.commands.device_setup import TUNING
from hypercolor_engine.devices.driver import Driver
from hypercolor_engine.devices.drivers import DRIVERS
from hypercolor_engine.devices.hid import HidDriver, UsbModel
from hypercolor_engine.model.devices import Tuning
from hypercolor_engine.model.schema import json_schema
from scripts.lib.markdown import argument_table, table

_TRANSPORTS = ("network", "bridge", "serial", "usb", "virtual")
_ADMIT = 'MODE="0660", GROUP="plugdev", TAG+="uaccess"'


def _in_order() -> list[type[Driver]]:
    return sorted(DRIVERS.values(), key=lambda each: _TRANSPORTS.index(each.transport))


def _usb_tables() -> Iterator[tuple[type[Driver], Sequence[UsbModel]]]:
    for family in DRIVERS.values():
        if issubclass(family, HidDriver) and (rows := family.table()):
            yield family, rows


def drivers() -> str:
    """One row for each driver."""
    rows = [
        [
            f"[`{each.id}`](#{each.id})",
            each.label + (" (opt-in)" if each.risk else ""),
            each.transport.replace("usb", "USB"),
            each.checked_against or "",
        ]
        for each in _in_order()
    ]
    return table(["Driver", "For", "Over", "Checked against"], rows)


def driver_notes() -> str:
    """One section for each driver."""
    sections = []
    for each in _in_order():
        parts = [
            f"### {each.id}",
            getdoc(each),
            each.risk and f"**Opt-in.** {each.risk}",
            each.pairing and f"**Pairing.** {each.pairing}",
            argument_table("Setting", json_schema(dict(each.settings))).rstrip(),
        ]
        sections.append("\n\n".join(filter(None, parts)) + "\n")
    return "\n".join(sections)


def tuning() -> str:
    """The settings that all drivers share."""
    schema = json_schema(TUNING)
    for key, default in to_builtins(Tuning()).items():
        schema["properties"][key]["default"] = default
    order = schema["properties"]["channel_order"]
    order["type"] = f"any order of RGB or RGBW, such as `{order.pop('enum')[2]}`"
    return argument_table("Setting", schema)


def models() -> str:
    """One table for each USB family."""
    total = len({row.usb_id for _, rows in _usb_tables() for row in rows})
    sections = [
        f"There are {total} USB IDs. Some products have one for the cable and one for radio.\n"
    ]
    for family, rows in _usb_tables():
        cells = sorted({(row.name, f"`{row.usb_id}`", row.lights) for row in rows})
        sections.append(f"## {family.label}\n\n{table(['Model', 'USB ID', 'Lights'], cells)}")
    return "\n".join(sections)


def udev_rules() -> str:
    """Rules that let a user open each device."""
    lines = ["# Lets Hypercolor open its USB devices. Written by scripts/update-docs."]
    for family, rows in _usb_tables():
        lines += ["", f"# {family.label}"]
        for vendor, product in sorted({tuple(row.usb_id.split(":")) for row in rows}):
            ids = f'ATTRS{{idVendor}}=="{vendor}", ATTRS{{idProduct}}=="{product}"'
            lines.append(f'KERNEL=="hidraw*", {ids}, {_ADMIT}')
    for family in DRIVERS.values():
        if mark := getattr(family, "serial_mark", None):
            lines += [
                "",
                f"# {family.label}",
                f'KERNEL=="hidraw*", ATTRS{{serial}}=="*{mark}*", {_ADMIT}',
            ]
    return "\n".join(lines) + "\n"
