"""One browser's subscription to one engine.

Each has a connection of its own to the engine. The engine limits the calls that one connection
has under way, so a page full of waiting calls delays neither the lights nor another page.
"""

import asyncio
from collections.abc import Callable
from contextlib import suppress

from homeassistant.config_entries import SIGNAL_CONFIG_ENTRY_CHANGED
from homeassistant.core import HomeAssistant, callback
from homeassistant.exceptions import HomeAssistantError
from homeassistant.helpers.aiohttp_client import async_get_clientsession
from homeassistant.helpers.dispatcher import async_dispatcher_connect

from .client import Client, Payload
from .connection import ENGINE_CAME_OR_WENT
from .errors import CONFLICT, EngineUnavailableError, RefusedError, translated_errors
from .hub import Hub, loaded_hub
from .roles import Role

MOST_CALLS_AT_ONCE = 256
RETRY_DELAY = 5.0


class Viewer:
    """Follows the engine across restarts and reloads, until it is called.

    The browser acknowledges each event. Until then changes are merged, so none queue up.
    """

    def __init__(
        self, hass: HomeAssistant, entry_id: str | None, send: Callable[[Payload], None]
    ) -> None:
        self._hass, self._entry_id, self._send = hass, entry_id, send
        self._client: Client | None = None
        self._calls = 0
        self._unsent: Payload | None = None
        self._awaits_acknowledgement = False
        self._came_or_went = asyncio.Event()
        self._listeners = (
            async_dispatcher_connect(hass, ENGINE_CAME_OR_WENT, self._wake),
            async_dispatcher_connect(hass, SIGNAL_CONFIG_ENTRY_CHANGED, self._wake),
        )
        self._task = hass.async_create_background_task(self._run(), "hypercolor viewer")

    def __call__(self) -> None:
        """End the subscription, as the WebSocket API does with any other."""
        for remove in self._listeners:
            remove()
        self._task.cancel()

    @property
    def hub(self) -> Hub:
        try:
            return loaded_hub(self._hass, self._entry_id)
        except HomeAssistantError:
            raise EngineUnavailableError("it is not running") from None

    async def call(self, command: str, arguments: Payload, role: Role) -> Payload:
        """Run a command. The changes that it made are sent by the time this returns."""
        if self._client is None:
            raise EngineUnavailableError("it is not running")
        if self._calls >= MOST_CALLS_AT_ONCE:
            raise RefusedError(CONFLICT, f"{MOST_CALLS_AT_ONCE} calls are still under way")
        self._calls += 1
        try:
            return await self._client.call(command, arguments, role)
        finally:
            self._calls -= 1
            self._flush()

    @callback
    def async_acknowledge(self) -> None:
        self._awaits_acknowledgement = False
        self._flush()

    @callback
    def _wake(self, *_: object) -> None:
        self._came_or_went.set()

    async def _run(self) -> None:
        told = None
        while True:
            self._came_or_went.clear()
            try:
                with translated_errors():
                    await self._follow()
            except HomeAssistantError as error:
                if self._client or str(error) != told:
                    self._offer({"problem": (told := str(error))})
            self._client = None
            with suppress(TimeoutError):
                await asyncio.wait_for(self._came_or_went.wait(), RETRY_DELAY)

    async def _follow(self) -> None:
        """Relay the engine's state for as long as its hub has it. This only ends by raising."""
        hub = loaded_hub(self._hass, self._entry_id)
        watched = hub.client
        client = await Client.connect(async_get_clientsession(self._hass), watched.endpoint)

        def on_changes(changes: Payload) -> None:
            if self._client is not client:
                self._client = client
                self._offer({"whole": True, "changes": changes})
            elif self._unsent is None:
                self._offer({"whole": False, "changes": changes})
            else:
                for section, entries in changes.items():
                    self._unsent["changes"].setdefault(section, {}).update(entries)

        try:
            async with asyncio.TaskGroup() as tasks:
                # At once, because a task that is cancelled unstarted would not close the socket.
                tasks.create_task(client.listen(on_changes), eager_start=True)
                tasks.create_task(client.call("subscribe"))
                # The hub checks the engine's health for everyone.
                while hub.client is watched:
                    await self._came_or_went.wait()
                    self._came_or_went.clear()
                raise EngineUnavailableError("it was replaced")
        except* EngineUnavailableError as failures:
            raise failures.exceptions[0] from None

    def _offer(self, event: Payload) -> None:
        self._unsent = event
        if not self._awaits_acknowledgement:
            self._flush()

    def _flush(self) -> None:
        if event := self._unsent:
            self._unsent, self._awaits_acknowledgement = None, True
            self._send(event)
