"""Keeps a hub attached to an engine for as long as that answers, wherever it runs."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from homeassistant.core import HomeAssistant
from homeassistant.helpers.aiohttp_client import async_get_clientsession
from homeassistant.helpers.dispatcher import async_dispatcher_send
from homeassistant.util.signal_type import SignalType

from .client import Client, Endpoint
from .const import DOMAIN
from .errors import EngineUnavailableError, RefusedError
from .hub import Hub

ENGINE_CAME_OR_WENT = SignalType[()](f"{DOMAIN}_came_or_went")
HEALTH_INTERVAL = 5.0
HEALTH_TIMEOUT = 5.0
# One miss may be a stall of Home Assistant's own event loop.
HEALTH_MISSES = 2


async def async_follow(
    hass: HomeAssistant, hub: Hub, endpoint: Endpoint, on_attached: Callable[[], None]
) -> None:
    """Connect and follow the engine's state. This only ends by raising."""
    client = await Client.connect(async_get_clientsession(hass), endpoint)
    try:
        async with asyncio.TaskGroup() as tasks:
            tasks.create_task(client.listen(partial(hub.async_receive, client)))
            # The engine may have been upgraded since the last connection.
            table = await client.call("list_commands")
            hub.commands = {each["name"]: each for each in table["commands"]}
            await client.call("subscribe")
            on_attached()
            async_dispatcher_send(hass, ENGINE_CAME_OR_WENT)
            await _watch_health(client)
    finally:
        hub.async_detach()
        async_dispatcher_send(hass, ENGINE_CAME_OR_WENT)


async def _watch_health(client: Client) -> None:
    misses = 0
    while misses < HEALTH_MISSES:
        await asyncio.sleep(0 if misses else HEALTH_INTERVAL)
        try:
            # A refusal is an answer too.
            with suppress(RefusedError):
                async with asyncio.timeout(HEALTH_TIMEOUT):
                    await client.call("get_status")
            misses = 0
        except TimeoutError:
            misses += 1
    raise EngineUnavailableError("it stopped answering")
