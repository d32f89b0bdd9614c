"""Commands that list, add, change and remove devices."""

import asyncio
from contextlib import suppress

import msgspec
import voluptuous as vol
from msgspec.structs import replace

from ..devices.driver import DeviceError, Driver
from ..devices.drivers import DRIVERS
from ..engine import Engine
from ..model import schema
from ..model.devices import Device, Hardware
from ..model.errors import BadArgumentError, ConflictError, Json
from ..model.layout import CANVAS_HEIGHT, CANVAS_WIDTH, Placement
from ..model.schema import optional, required
from ..model.selectors import reference, select
from ..model.state import State
from .arguments import DEVICE
from .documents import placed_devices
from .table import command

# How long adding waits to hear what a device is. One that is slower joins when it answers.
FIRST_CONTACT_S = 1.5

_CONFIG_HELP = "; ".join(
    f"{key}: "
    + ", ".join(f"{s}{'' if isinstance(s, vol.Required) else '?'}" for s in driver.settings)
    for key, driver in DRIVERS.items()
)
_DRIVER_AND_CONFIG = {
    required("driver", "How to reach it"): schema.one_of(*DRIVERS),
    required("config", f"The driver's settings. {_CONFIG_HELP}"): schema.FREE_OBJECT,
}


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
        "segments": 1,
        "config": device.config,
        "rgbw": device.hardware.rgbw,
        "display": msgspec.to_builtins(device.hardware.screen),
        "problem": link.problem,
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
        | {"device_id": device.id, "led_count": device.led_count, **msgspec.to_builtins(placement)}
        for device, placement in placed_devices(engine.state)
    ]
    return {
        "layout": {
            "id": "default",
            "name": "Default",
            "description": None,
            "canvas_width": CANVAS_WIDTH,
            "canvas_height": CANVAS_HEIGHT,
            "zone_count": len(zones),
        },
        "zones": zones,
        "total_devices": len(engine.state.devices),
        "total_leds": sum(zone["led_count"] for zone in zones),
    }


def configure(driver_id: str, config: Json) -> Driver:
    """Return a driver with these settings checked and their defaults filled in."""
    family = DRIVERS[driver_id]
    return family(schema.validate(vol.Schema(dict(family.settings)), config, "config"))


@command("Probe device", _DRIVER_AND_CONFIG, mcp=None, read_only=True)
async def probe_device(_engine: Engine, driver: str, config: Json) -> Json:
    """Ask a device what it is, without adding it or changing what it shows."""
    try:
        hardware = await configure(driver, config).describe()
    except DeviceError as error:
        raise ConflictError(str(error)) from None
    keys = ("name", "hardware_id", "firmware")
    return {key: getattr(hardware, key) for key in keys} | {"led_count": hardware.shape.led_count}


@command(
    "Add device",
    {**_DRIVER_AND_CONFIG, optional("name", "Its name; a WLED has its own"): schema.NAME},
    idempotent=False,
)
async def add_device(engine: Engine, driver: str, config: Json, name: str | None = None) -> Json:
    """Add a device, place it on the canvas and join it to the primary zone.

    A device that does not answer is added too, and joins when it appears.
    """
    configured = configure(driver, config)
    hardware, answered = configured.declared(), False
    with suppress(DeviceError, TimeoutError):
        hardware, answered = await asyncio.wait_for(configured.describe(), FIRST_CONTACT_S), True
    device = Device(driver, configured.config, hardware, name)
    async with engine.edit(set_up=True) as draft:
        _refuse_twin(draft.state, device, hardware)
        draft.state = draft.state.with_hardware(device, hardware)
    if answered:
        await engine.fleet.settle([device.id])
    return _reply(engine, device)


def _reply(engine: Engine, device: Device) -> Json:
    if (stored := engine.state.devices.get(device.id)) is None:
        raise ConflictError(f"{device.name!r} was removed in the meantime")
    return {"device": device_document(engine, stored)}


def _refuse_twin(state: State, device: Device, hardware: Hardware) -> None:
    for other in state.devices.values():
        if (
            other.id != device.id
            and other.driver == device.driver
            and DRIVERS[other.driver].answers
        ):
            same_id = hardware.hardware_id and hardware.hardware_id == other.hardware.hardware_id
            if same_id or other.config == device.config:
                raise ConflictError(f"this device is already added, as {other.name!r}")


@command(
    "Update device",
    {
        **DEVICE,
        optional("name", "Its new name"): schema.NAME,
        optional("config", "The driver's settings to change"): schema.FREE_OBJECT,
        optional(
            "placement", "Any of position, size, rotation and topology, as get_layout gives them"
        ): schema.FREE_OBJECT,
        optional("released", "Hand it back to its own firmware, or take it again"): schema.BOOLEAN,
    },
)
async def update_device(
    engine: Engine,
    device: str,
    name: str | None = None,
    config: Json | None = None,
    placement: Json | None = None,
    released: bool | None = None,
) -> Json:
    """Rename, reconfigure, move or release a device. Its ID and whatever is not named stay."""
    async with engine.edit(set_up=True) as draft:
        old = select(draft.state.devices.values(), device, "device")
        driver = configure(old.driver, old.config | (config or {}))
        new = replace(
            old,
            given_name=name or old.given_name,
            config=driver.config,
            released=old.released if released is None else released,
        )
        if new.config != old.config:
            _refuse_twin(draft.state, new, Hardware())
            if engine.fleet.links[old.id].connected:  # It is handed back, and so found anew.
                new = replace(new, found_state=None)
        state = draft.state.with_hardware(
            new, old.hardware if driver.answers else driver.declared()
        )
        draft.state = state if placement is None else _move(state, state.devices[old.id], placement)
    await engine.fleet.settle([old.id])
    return _reply(engine, new)


def _move(state: State, device: Device, changes: Json) -> State:
    if device.placement is None:
        raise BadArgumentError("placement", f"{device.name!r} has no LEDs to place")
    try:
        placement = msgspec.convert(msgspec.to_builtins(device.placement) | changes, Placement)
    except msgspec.ValidationError as error:
        raise BadArgumentError("placement", str(error)) from None
    if (count := placement.topology.led_count) != device.led_count:
        reason = f"it has {count} LEDs, and {device.name!r} has {device.led_count}"
        raise BadArgumentError("placement.topology", reason)
    state = state.with_devices(replace(device, placement=placement))
    return replace(state, revision=state.revision + 1)


@command("Remove device", DEVICE, destructive=True, idempotent=False)
async def remove_device(engine: Engine, device: str) -> Json:
    """Forget a device, in every scene too, and hand it back to its own firmware."""
    async with engine.edit(set_up=True) as draft:
        chosen = select(draft.state.devices.values(), device, "device")
        draft.state = draft.state.without_device(chosen.id)
    return {"removed": True, "device": reference(chosen)}
