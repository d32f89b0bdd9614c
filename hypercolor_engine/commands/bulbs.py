"""The commands through which the integration drives the lights of the driver `ha_light`."""

import asyncio
from contextlib import suppress
from functools import partial

from ..devices.drivers import ha_light
from ..engine import Engine
from ..model import schema
from ..model.errors import Json
from ..model.schema import optional, required
from ..model.state import MAX_DEVICES
from .table import command

_LONGEST_WAIT_S = 20.0


def _bulbs(engine: Engine) -> dict[str, ha_light.HaLight]:
    drivers = {key: link.driver for key, link in engine.fleet.links.items()}
    return {key: each for key, each in drivers.items() if isinstance(each, ha_light.HaLight)}


def _colors(engine: Engine) -> Json:
    return {key: bulb.color for key, bulb in _bulbs(engine).items() if bulb.color}


@command(
    "Wait for bulb colors",
    {optional("known", "The `colors` of the last reply"): schema.FREE_OBJECT},
    role="read",
    mcp=None,
)
async def wait_for_bulb_colors(engine: Engine, known: Json | None = None) -> Json:
    """Return each adopted bulb's newest colour by device ID, once one differs, or after 20 s."""
    changed = asyncio.Event()
    listener = partial(asyncio.get_running_loop().call_soon_threadsafe, changed.set)
    ha_light.listeners.add(listener)
    try:
        if _colors(engine) == known:
            with suppress(TimeoutError):
                await asyncio.wait_for(changed.wait(), _LONGEST_WAIT_S)
    finally:
        ha_light.listeners.discard(listener)
    return {"colors": _colors(engine)}


@command(
    "Report bulbs",
    {
        required("bulbs", "What Home Assistant knows of each"): schema.list_of(
            {
                required("device", "The device's ID"): schema.TEXT,
                optional("problem", "Why it cannot be driven"): schema.TEXT,
                optional("rival", "Who has taken it"): schema.TEXT,
            },
            MAX_DEVICES,
        )
    },
    mcp=None,
)
async def report_bulbs(engine: Engine, bulbs: list[Json]) -> Json:
    """Tell the engine how its adopted bulbs are."""
    async with engine.edit():  # Nothing stored changes, but subscribers must hear of it.
        drivers = _bulbs(engine)
        for report in bulbs:
            if driver := drivers.get(report["device"]):
                driver.report(report.get("problem"), report.get("rival"))
    return {}
