"""Sends the light calls of one event-loop turn to the engine as one command."""

import asyncio
from dataclasses import dataclass

from homeassistant.core import Context, HomeAssistant

from .client import Payload
from .hub import Hub
from .roles import Role


@dataclass
class _Batch:
    lights: list[Payload]
    sending: asyncio.Task[None]


class LightBatcher:
    """Lets the engine see a whole scene restore at once, so that entity order cannot matter.

    A batch is all or nothing, so each caller's context has its own.
    """

    def __init__(self, hass: HomeAssistant, hub: Hub) -> None:
        self._hass = hass
        self._hub = hub
        self._open: dict[str | None, _Batch] = {}

    async def async_set(self, context: Context | None, arguments: Payload) -> None:
        """Add a light to its caller's batch, and wait for the engine's answer."""
        caller = context.id if context else None
        if caller not in self._open:
            # Not eager: it starts after the calls that are already waiting for their turn.
            sending = self._hass.async_create_task(self._send(caller), eager_start=False)
            self._open[caller] = _Batch([], sending)
        batch = self._open[caller]
        batch.lights.append(arguments)
        await asyncio.shield(batch.sending)

    async def _send(self, caller: str | None) -> None:
        # Home Assistant has already checked the caller's entity permissions.
        await self._hub.call("set_lights", {"lights": self._open.pop(caller).lights}, Role.CONTROL)
