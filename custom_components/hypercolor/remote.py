"""Keeps an entry connected to an engine on another machine, which may sleep or move.

The token only ever goes to a machine that has just proved that it holds the token already.
"""

import asyncio
from contextlib import suppress

from homeassistant.config_entries import SOURCE_REAUTH, ConfigEntry
from homeassistant.const import CONF_HOST, CONF_PORT, CONF_TOKEN
from homeassistant.core import HomeAssistant, callback
from homeassistant.helpers import issue_registry as ir
from homeassistant.helpers.dispatcher import async_dispatcher_connect, async_dispatcher_send

from .client import Endpoint
from .connection import async_follow
from .const import DOMAIN, LOGGER
from .errors import EngineUnavailableError, RefusedError
from .hub import Hub
from .identity import async_identify, engine_url

# A machine that is awake answers well within this, and one that sleeps must not delay start-up.
SETUP_WAIT = 2.0
RETRY_DELAYS = (1.0, 2.0, 4.0, 8.0, 15.0, 30.0)

_VERSION_MISMATCH = "version_mismatch"


def _signal(entry: ConfigEntry) -> str:
    return f"{DOMAIN}_announced_{entry.entry_id}"


async def async_follow_announcement(
    hass: HomeAssistant, entry: ConfigEntry, hosts: list[str], port: int
) -> None:
    """Try again at once, at an announced address if the engine has left its old one."""

    async def is_at(host: str, port: int, *, directly: bool) -> bool:
        with suppress(EngineUnavailableError):
            found = await async_identify(hass, host, port)
            is_ours = found.unique_id == entry.unique_id and found.holds(entry.data[CONF_TOKEN])
            # Anyone can announce, and could pass our challenge on to the real engine.
            return is_ours and (not directly or (found.host, found.port) == (host, port))
        return False

    if not await is_at(entry.data[CONF_HOST], entry.data[CONF_PORT], directly=False):
        for host in hosts:
            if await is_at(host, port, directly=True):
                moved = {**entry.data, CONF_HOST: host, CONF_PORT: port}
                hass.config_entries.async_update_entry(entry, data=moved)
                break
    async_dispatcher_send(hass, _signal(entry))


class RemoteLink:
    """Connects again and again until the entry unloads, and logs an outage once."""

    def __init__(self, hass: HomeAssistant, hub: Hub) -> None:
        self._hass, self._hub, self._entry = hass, hub, hub.entry
        self._issue_id = f"{_VERSION_MISMATCH}_{hub.entry.entry_id}"
        self._failures = 0
        self._settled, self._announced = asyncio.Event(), asyncio.Event()

    async def async_start(self) -> None:
        """Begin, and wait a little for the first try."""
        hass, entry = self._hass, self._entry

        @callback
        def wake() -> None:
            self._announced.set()

        entry.async_on_unload(async_dispatcher_connect(hass, _signal(entry), wake))
        entry.async_on_unload(self._clear_issue)
        entry.async_create_background_task(hass, self._keep_connected(), "hypercolor remote")
        with suppress(TimeoutError):
            await asyncio.wait_for(self._settled.wait(), SETUP_WAIT)

    async def _keep_connected(self) -> None:
        while True:
            self._announced.clear()
            try:
                await async_follow(self._hass, self._hub, await self._proven(), self._on_attached)
            except* (EngineUnavailableError, RefusedError, OSError) as failures:
                if not self._failures:
                    LOGGER.info("%s is unavailable: %s", self._entry.title, failures.exceptions[0])
            except* Exception:  # noqa: BLE001
                # A fault of ours must not end the reconnecting.
                LOGGER.exception("Unexpected error while following %s", self._entry.title)
            self._settled.set()
            delay = RETRY_DELAYS[min(self._failures, len(RETRY_DELAYS) - 1)]
            self._failures += 1
            with suppress(TimeoutError):
                await asyncio.wait_for(self._announced.wait(), delay)

    async def _proven(self) -> Endpoint:
        """Return the entry's endpoint, if its engine is there and fit to talk to."""
        entry = self._entry
        host, port, token = (entry.data[key] for key in (CONF_HOST, CONF_PORT, CONF_TOKEN))
        found = await async_identify(self._hass, host, port)
        if found.unique_id != entry.unique_id:
            raise EngineUnavailableError("a different engine answers at its address")
        if not found.is_compatible:
            ir.async_create_issue(
                self._hass,
                DOMAIN,
                self._issue_id,
                is_fixable=False,
                severity=ir.IssueSeverity.ERROR,
                translation_key=_VERSION_MISMATCH,
                translation_placeholders={"title": entry.title} | found.version_words,
            )
            raise EngineUnavailableError(f"it speaks version {found.api} of the API")
        self._clear_issue()
        if not found.holds(token):
            entry.async_start_reauth(self._hass)
            raise EngineUnavailableError("it has a new token")
        return Endpoint(engine_url(host, port), token)

    def _on_attached(self) -> None:
        if self._failures:
            LOGGER.info("%s is back", self._entry.title)
        self._failures = 0
        self._settled.set()
        for flow in list(self._entry.async_get_active_flows(self._hass, {SOURCE_REAUTH})):
            self._hass.config_entries.flow.async_abort(flow["flow_id"])

    def _clear_issue(self) -> None:
        ir.async_delete_issue(self._hass, DOMAIN, self._issue_id)
