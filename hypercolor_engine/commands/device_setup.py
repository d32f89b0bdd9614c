"""Commands that add, pair, change and remove devices."""

import asyncio
from collections.abc import Awaitable
from contextlib import suppress
from itertools import permutations

import msgspec
import voluptuous as vol
from msgspec.structs import replace

from ..devices.driver import ChoiceNeededError, Driver, NotPairedError
from ..devices.drivers import DRIVERS
from ..devices.failures import explain
from ..engine import Engine
from ..model import schema
from ..model.devices import MAX_FPS, Device, Hardware, Tuning
from ..model.errors import BadArgumentError, ConflictError, Json
from ..model.layout import Matrix
from ..model.schema import optional, required
from ..model.selectors import reference
from ..model.state import State
from .arguments import DEVICE, select_device
from .devices import device_document
from .placements import with_changed_placement
from .table import command

# How long adding waits to hear what a device is. One that is slower joins when it answers.
FIRST_CONTACT_S = 1.5

_ORDERS = ["".join(order) for letters in ("RGB", "RGBW") for order in permutations(letters)]
TUNING = {
    optional("trim", "Its share of the brightness, in percent"): schema.number(1, 100),
    optional(
        "white_balance", "The share of light for red, green and blue, such as [1, 0.7, 0.9]"
    ): schema.list_of(schema.number(0, 1), 3, fewest=3),
    optional("gamma", "The curve from colour to light; 1 is none"): schema.number(1, 3),
    optional("channel_order", "The order in which its LEDs take colours"): schema.one_of(*_ORDERS),
    optional("max_amps", "Dim it to draw at most this current; 0 is no limit"): schema.number(
        0, 1000
    ),
    optional("led_milliamps", "What one LED draws at full white"): schema.number(1, 10000),
    optional("max_fps", "The most frames a second"): schema.integer(1, MAX_FPS),
    optional("reversed", "Whether its LEDs run the other way"): schema.BOOLEAN,
    optional("as_display", "For a matrix: make it a display, for faces"): schema.BOOLEAN,
    optional("face_fps", "For a display: the most frames a second of its face"): schema.integer(
        15, MAX_FPS
    ),
}
_SETTINGS = {optional("settings", "Corrections for its LEDs and wiring"): TUNING}
_CONSENT = {optional("accept_risk", "Go ahead with a driver that has a `risk`"): schema.BOOLEAN}
_DRIVER_AND_CONFIG = {
    required("driver", "How to reach it"): schema.one_of(*DRIVERS),
    required(
        "config", "The driver's settings, from list_drivers or discover_devices"
    ): schema.FREE_OBJECT,
    **_CONSENT,
}


def configure(driver_id: str, config: Json) -> Driver:
    """Return a driver with these settings checked and their defaults filled in."""
    family = DRIVERS[driver_id]
    driver = family(schema.validate(vol.Schema(dict(family.settings)), config, "config"))
    driver.declared()
    return driver


def _need_consent(driver: Driver, accept_risk: bool) -> None:
    if driver.risk and not accept_risk:
        reason = f"{driver.risk} Set accept_risk to use it anyway."
        raise ConflictError(reason, {"kind": "risk", "risk": driver.risk})


async def _contact[T](driver: Driver, exchange: Awaitable[T]) -> T:
    """Speak to a device that no link holds."""
    try:
        return await exchange
    except NotPairedError:
        details = {"kind": "pairing", "instructions": driver.pairing}
        raise ConflictError(
            f"it is not paired. {driver.pairing} Then try again.", details
        ) from None
    except ChoiceNeededError as error:
        choice = {"kind": "choice", "setting": error.setting, "choices": error.choices}
        raise ConflictError(f"{error}; {error.advice}", choice) from None
    except Exception as error:  # noqa: BLE001 - Whatever a device answers is the device's fault.
        trouble = explain(error, driver)
        raise ConflictError(f"{trouble.problem}; {trouble.advice}") from None
    finally:
        await driver.close()


@command("Probe device", _DRIVER_AND_CONFIG, mcp=None, read_only=True)
async def probe_device(
    _engine: Engine, driver: str, config: Json, accept_risk: bool = False
) -> Json:
    """Ask a device what it is, without adding it or changing what it shows."""
    configured = configure(driver, config)
    _need_consent(configured, accept_risk)
    hardware = await _contact(configured, configured.describe())
    keys = ("name", "hardware_id", "firmware")
    return {key: getattr(hardware, key) for key in keys} | {"led_count": hardware.shape.led_count}


@command(
    "Add device",
    {**_DRIVER_AND_CONFIG, optional("name", "Its name, if not its own"): schema.NAME, **_SETTINGS},
    idempotent=False,
)
async def add_device(
    engine: Engine,
    driver: str,
    config: Json,
    name: str | None = None,
    settings: Json | None = None,
    accept_risk: bool = False,
) -> Json:
    """Add a device, place it on the canvas and join it to the primary zone.

    One that does not answer is added too, and joins when it appears. One that needs pairing is
    refused, with what to press, until that has been done.
    """
    configured = configure(driver, config)
    _need_consent(configured, accept_risk)
    device = Device(driver, configured.config, configured.declared(), name)
    _refuse_twin(engine, engine.state, device)
    if configured.pairing:
        configured.secrets = await _contact(configured, configured.pair())
        device = replace(device, config=configured.config)
    hardware, answered = device.hardware, False
    with suppress(ConflictError, TimeoutError):
        describing = asyncio.wait_for(configured.describe(), FIRST_CONTACT_S)
        hardware, answered = await _contact(configured, describing), True
    device = _tuned(replace(device, hardware=hardware, secrets=dict(configured.secrets)), settings)
    async with engine.edit(set_up=True) as draft:
        _refuse_twin(engine, draft.state, device)
        draft.state = draft.state.with_hardware(device, hardware)
    if answered:
        await engine.fleet.settle([device.id])
    return _reply(engine, device)


@command("Pair device", DEVICE, idempotent=False)
async def pair_device(engine: Engine, device: str) -> Json:
    """Get a new key from a device that no longer takes its old one."""
    chosen = select_device(engine.state, device)
    driver = configure(chosen.driver, chosen.config)
    if not driver.pairing:
        raise BadArgumentError("device", f"{chosen.name!r} needs no pairing")
    secrets = await _contact(driver, driver.pair())
    async with engine.edit(set_up=True) as draft:
        if stored := draft.state.devices.get(chosen.id):
            draft.state = draft.state.with_devices(replace(stored, secrets=secrets))
    await engine.fleet.settle([chosen.id])
    return _reply(engine, chosen)


def _reply(engine: Engine, device: Device) -> Json:
    if (stored := engine.state.devices.get(device.id)) is None:
        raise ConflictError(f"{device.name!r} was removed in the meantime")
    return {"device": device_document(engine, stored)}


def _refuse_twin(engine: Engine, state: State, device: Device) -> None:
    driver, identity = DRIVERS[device.driver](device.config), device.hardware.hardware_id
    # Several streams may go to one receiver that never answers, and nothing else can be shared.
    address = driver.address if driver.answers or not driver.connectionless else None
    for other in state.devices.values():
        is_same = identity and (other.driver, other.hardware.hardware_id) == (driver.id, identity)
        is_there = address and driver.may_be(engine.fleet.links[other.id].driver)
        if other.id != device.id and (is_same or is_there):
            raise ConflictError(f"this device is already added, as {other.name!r}")
        taken = driver.claims and driver.claims & engine.fleet.links[other.id].driver.claims
        if other.id != device.id and taken:
            raise ConflictError(f"{min(taken)} is already used by {other.name!r}")


def _tuned(device: Device, settings: Json | None) -> Device:
    tuning = msgspec.convert(msgspec.to_builtins(device.tuning) | (settings or {}), Tuning)
    has_no_white = device.led_count and not device.hardware.rgbw
    if "W" in (settings or {}).get("channel_order", "") and has_no_white:
        raise BadArgumentError("settings.channel_order", f"{device.name!r} has no white channel")
    if 0 < tuning.max_amps * 1000 <= device.led_count and "max_amps" in (settings or {}):
        reason = f"{device.led_count} LEDs draw about {device.led_count / 1000:g} A when dark"
        raise BadArgumentError("settings.max_amps", reason)
    shape = device.placement.topology if device.placement else device.hardware.shape
    is_new = tuning.as_display > device.tuning.as_display
    if is_new and device.led_count and not isinstance(shape, Matrix):
        reason = f"{device.name!r} is not a matrix; give it rows, or a matrix topology, first"
        raise BadArgumentError("settings.as_display", reason)
    return replace(device, tuning=tuning)


@command(
    "Update device",
    {
        **DEVICE,
        optional("name", "Its new name"): schema.NAME,
        optional("config", "The driver's settings to change; null drops one"): schema.FREE_OBJECT,
        **_SETTINGS,
        optional(
            "placement", "Any of position, size, rotation and topology, as get_layout gives them"
        ): schema.FREE_OBJECT,
        optional("released", "Hand it back to its own firmware, or take it again"): schema.BOOLEAN,
        optional("replaced", "Accept the other hardware that is at its address"): schema.BOOLEAN,
        **_CONSENT,
    },
)
async def update_device(
    engine: Engine,
    device: str,
    name: str | None = None,
    config: Json | None = None,
    settings: Json | None = None,
    placement: Json | None = None,
    released: bool | None = None,
    replaced: bool = False,
    accept_risk: bool = False,
) -> Json:
    """Rename, reconfigure, tune, move or release a device. Its ID and what is not named stay."""
    async with engine.edit(set_up=True) as draft:
        old = select_device(draft.state, device)
        link, merged = engine.fleet.links[old.id], old.config | (config or {})
        driver = configure(old.driver, {k: v for k, v in merged.items() if v is not None})
        _need_consent(driver, accept_risk or driver.risk == link.driver.risk)
        new = replace(
            old,
            given_name=name or old.given_name,
            config=driver.config,
            released=old.released if released is None else released,
        )
        hardware = old.hardware if driver.answers else driver.declared()
        if has_moved := driver.address != link.driver.address:
            _refuse_twin(engine, draft.state, replace(new, hardware=Hardware()))
        if has_moved or replaced:
            hardware = replace(hardware, hardware_id=None)
        # A connected device is handed back when its settings change, and so is found anew.
        if replaced or (new.config != old.config and link.connected):
            new = replace(new, found_state=None)
        state = draft.state.with_hardware(new, hardware)
        state = state.with_devices(_tuned(state.devices[old.id], settings))
        if placement is not None:
            state = with_changed_placement(state, state.devices[old.id], placement)
        draft.state = state
    await engine.fleet.settle([old.id])
    return _reply(engine, new)


@command("Remove device", DEVICE, destructive=True, idempotent=False)
async def remove_device(engine: Engine, device: str) -> Json:
    """Forget a device, in every scene too, and hand it back to its own firmware."""
    async with engine.edit(set_up=True) as draft:
        chosen = select_device(draft.state, device)
        draft.state = await asyncio.to_thread(draft.state.without_device, chosen.id)
    return {"removed": True, "device": reference(chosen)}
