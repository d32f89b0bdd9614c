"""Commands that list the devices, their health and their places."""

import time

import msgspec

from ..devices.link import Link
from ..engine import Engine
from ..model import schema
from ..model.devices import Device
from ..model.errors import Json
from ..model.layout import CANVAS_HEIGHT, CANVAS_WIDTH
from ..model.schema import optional
from ..model.selectors import reference
from .documents import placed_devices, placement_document
from .table import command


def device_warnings(link: Link) -> list[str]:
    """Return what spoils the picture on a device that is connected."""
    rival = link.driver.rival
    return [*([rival] if rival else []), *link.driver.warnings] if link.connected else []


def device_document(engine: Engine, device: Device) -> Json:
    """Describe a device and its health."""
    link = engine.fleet.links[device.id]
    driver = link.driver
    origin = {"driver_id": driver.id, "backend_id": driver.id, "transport": driver.transport}
    return reference(device) | {
        "vendor": driver.vendor,
        "family": driver.label,
        "origin": origin | ({"protocol_id": driver.protocol} if driver.protocol else {}),
        "presentation": {"label": driver.label},
        "transport": driver.transport,
        "state": link.state,
        "led_count": device.led_count,
        "segments": len(device.segments) or 1,
        "segment_list": msgspec.to_builtins(device.segments),
        "hardware_id": device.hardware.hardware_id,
        "firmware": device.hardware.firmware,
        "config": device.config,
        "settings": msgspec.to_builtins(device.tuning),
        "rgbw": device.hardware.rgbw,
        "display": msgspec.to_builtins(device.hardware.screen),
        "problem": link.problem,
        "advice": link.trouble and link.trouble.advice,
        "warnings": device_warnings(link),
        "last_seen_s": link.last_seen and round(time.monotonic() - link.last_seen),
    }


def devices_summary(engine: Engine, devices: list[Device]) -> Json:
    """Count devices and their LEDs."""
    return {
        "total": len(devices),
        "connected": sum(_is_connected(engine, device) for device in devices),
        "total_leds": sum(device.led_count for device in devices),
    }


def _is_connected(engine: Engine, device: Device) -> bool:
    return engine.fleet.links[device.id].state in ("Connected", "Active")


@command(
    "Get devices",
    {
        optional("status", "Which to list", "all"): schema.one_of(
            "all", "connected", "disconnected"
        ),
        optional("driver_id", "Only this driver's, such as wled"): schema.TEXT,
        optional("backend_id", "Only this backend's"): schema.TEXT,
    },
    role="read",
    mcp="core",
)
async def get_devices(engine: Engine, status: str = "all", **origin: str) -> Json:
    """List the devices, with their size and whether they are connected."""
    devices = [
        device
        for device in engine.state.devices.values()
        if status in ("all", "connected" if _is_connected(engine, device) else "disconnected")
        and all(wanted.casefold() == device.driver for wanted in origin.values())
    ]
    return {
        "devices": [device_document(engine, device) for device in devices],
        "summary": devices_summary(engine, devices),
    }


@command("Get layout", role="read", mcp="core")
async def get_layout(engine: Engine) -> Json:
    """Return where each device's LEDs lie on the canvas that effects are drawn on."""
    zones = [
        reference(device)
        | {"device_id": device.id, "led_count": device.led_count, **placement_document(placement)}
        for device, placement in placed_devices(engine.state)
    ]
    return {
        "layout": {
            **reference(engine.state.layouts[engine.state.layout_id]),
            "description": None,
            "canvas_width": CANVAS_WIDTH,
            "canvas_height": CANVAS_HEIGHT,
            "zone_count": len(zones),
        },
        "zones": zones,
        "total_devices": len(engine.state.devices),
        "total_leds": sum(zone["led_count"] for zone in zones),
    }
