"""Clears, when an engine returns, the alerts that were cleared while it was away.

An engine keeps its alerts across a sleep or a restart, so one without an expiry would stay.
"""

import asyncio
from contextlib import suppress

from homeassistant.core import HomeAssistant, callback
from homeassistant.helpers.storage import Store
from homeassistant.util.hass_dict import HassEntryKey

from .client import Payload
from .const import DOMAIN
from .errors import EngineUnavailableError, RefusedError
from .hub import Hub, Update

_MOST_KEPT = 256
_MISSED: HassEntryKey[tuple[Store[list[Payload]], list[Payload]]] = HassEntryKey(f"{DOMAIN}_missed")


async def async_follow_missed_clears(hass: HomeAssistant, hub: Hub) -> None:
    """Send what is owed at each new connection, ahead of any new alert."""
    store = Store[list[Payload]](hass, 1, f"{DOMAIN}.missed_clears.{hub.entry.unique_id}")
    missed = await store.async_load() or []
    engines = hass.data.setdefault(_MISSED, {})
    engines[hub.entry.entry_id] = store, missed

    async def clear(arguments: Payload) -> None:
        with suppress(EngineUnavailableError):
            with suppress(RefusedError):
                await hub.call("clear_alert", arguments)
            missed[:] = [each for each in missed if each != arguments]

    async def catch_up() -> None:
        await asyncio.gather(*map(clear, missed))
        await store.async_save(missed)

    @callback
    def on_update(update: Update) -> None:
        if update.whole and missed:
            hub.entry.async_create_background_task(hass, catch_up(), "hypercolor missed clears")

    @callback
    def forget() -> None:
        del engines[hub.entry.entry_id]

    hub.async_on_update(on_update)
    hub.entry.async_on_unload(forget)


async def async_clear_later(hass: HomeAssistant, hub: Hub, arguments: Payload) -> None:
    """Remember the arguments of a clear_alert that did not reach its engine."""
    if hub.connected or hub.entry.entry_id not in hass.data[_MISSED]:
        return
    store, missed = hass.data[_MISSED][hub.entry.entry_id]
    if arguments not in missed:
        missed[:] = [*missed, arguments][-_MOST_KEPT:]
        await store.async_save(missed)
