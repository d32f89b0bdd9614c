"""Keeps a hub attached to an engine for as long as that answers, wherever it runs."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from homeassistant.core import HomeAssistant
from homeassistant.helpers.aiohttp_client import async_get_clientsession

from .client import Client, Endpoint
from .errors import EngineUnavailableError, RefusedError
from .hub import Hub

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
            await client.call("subscribe")
            on_attached()
            await _watch_health(client)
    finally:
        hub.async_detach()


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
