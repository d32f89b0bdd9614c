"""Clears, when an engine returns, the alerts that were cleared while it was away.

An engine keeps its alerts across a sleep or a restart, so one without an expiry would stay.
"""

import asyncio
from contextlib import suppress

from homeassistant.core import HomeAssistant
from homeassistant.helpers.storage import Store

from .client import Client, Payload
from .const import DOMAIN
from .errors import EngineUnavailableError, RefusedError

_MOST_KEPT = 256


class MissedClears:
    """The arguments of each clear_alert that did not reach one engine."""

    def __init__(self, hass: HomeAssistant, unique_id: str | None) -> None:
        self._store = Store[list[Payload]](hass, 1, f"{DOMAIN}.missed_clears.{unique_id}")
        self._missed: list[Payload] = []

    async def async_load(self) -> None:
        self._missed = await self._store.async_load() or []

    async def async_add(self, arguments: Payload) -> None:
        if arguments not in self._missed:
            self._missed = [*self._missed, arguments][-_MOST_KEPT:]
            await self._store.async_save(self._missed)

    async def async_catch_up(self, client: Client) -> None:
        """Send all that is owed at once, ahead of any new alert."""

        async def clear(arguments: Payload) -> None:
            with suppress(EngineUnavailableError):
                with suppress(RefusedError):
                    await client.call("clear_alert", arguments)
                self._missed = [each for each in self._missed if each != arguments]

        if self._missed:
            await asyncio.gather(*map(clear, self._missed))
            await self._store.async_save(self._missed)
