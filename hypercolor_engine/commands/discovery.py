"""Commands that say what can be added: the drivers, and the devices that were found."""

from inspect import getdoc

import voluptuous as vol

from ..devices.driver import Driver, Found
from ..devices.drivers import DRIVERS
from ..engine import Engine
from ..model import schema
from ..model.errors import BadArgumentError, ConflictError, Json
from ..model.schema import optional
from .table import command


def _has_own_search(family: type[Driver]) -> bool:
    return any("discover" in vars(each) for each in family.__mro__ if each is not Driver)


def _driver_document(family: type[Driver]) -> Json:
    keys = ("id", "label", "vendor", "transport", "pairing", "risk")
    return {key: getattr(family, key) for key in keys} | {
        "description": " ".join((getdoc(family) or "").partition("\n\n")[0].split()),
        "lists_at_host": "host" in family.settings and _has_own_search(family),
        "config": schema.json_schema(vol.Schema(dict(family.settings))),
    }


@command("List drivers", role="read")
async def list_drivers(_engine: Engine) -> Json:
    """List the kinds of device that can be added, each with its `config` as JSON Schema."""
    return {"drivers": [_driver_document(family) for family in DRIVERS.values()]}


def _find_document(found: Found) -> Json:
    family = DRIVERS[found.driver]
    required = [str(key) for key in family.settings if isinstance(key, vol.Required)]
    return found._asdict() | {
        "family": family.label,
        "needs": [key for key in required if key not in found.config],
    }


def new_finds(engine: Engine) -> dict[str, Json]:
    """Return what was found and is not yet added. A device that never answered has no ID yet."""
    if not (finds := engine.finder.found):
        return {}
    added = {f"{d.driver}:{d.hardware.hardware_id}" for d in engine.state.devices.values()}
    unidentified = [d for d in engine.state.devices.values() if not d.hardware.hardware_id]
    return {
        key: _find_document(found)
        for key, found in finds.items()
        if key not in added
        and not any(
            device.driver == found.driver and found.config.items() <= device.config.items()
            for device in unidentified
        )
    }


@command(
    "Discover devices",
    {
        optional("driver", "Only look for this driver's"): schema.one_of(*DRIVERS),
        optional("host", "Only ask this address, such as a PC that runs OpenRGB"): schema.HOST,
        optional("port", "The port at that address"): schema.PORT,
    },
    read_only=True,
)
async def discover_devices(
    engine: Engine, driver: str | None = None, host: str | None = None, port: int | None = None
) -> Json:
    """Look for devices that are not added yet, on the network and on USB. None is changed.

    Adopt one by passing its `driver` and `config` to add_device, with any settings that it `needs`.
    """
    if host is None and port is not None:
        raise BadArgumentError("port", "it needs `host` too")
    if host is not None and driver is None:
        raise BadArgumentError("host", "it needs `driver` too")
    if host is None and not engine.discovers:
        raise ConflictError("the engine was started with --no-discovery; give `driver` and `host`")
    families = [DRIVERS[driver]] if driver else list(DRIVERS.values())
    await engine.finder.scan(families, host, port)
    return {
        "found": [
            {"id": key} | found
            for key, found in new_finds(engine).items()
            if driver in (None, found["driver"])
        ],
        "problems": {
            key: problem for key, problem in engine.finder.problems.items() if driver in (None, key)
        },
    }
