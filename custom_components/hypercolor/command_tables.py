"""Keeps each engine's table of commands, for those who must read it without waiting."""

from contextlib import suppress

from homeassistant.core import HomeAssistant, callback
from homeassistant.util.hass_dict import HassKey

from .client import Payload
from .const import DOMAIN
from .errors import EngineUnavailableError
from .hub import Hub, Update

_TABLES: HassKey[dict[Hub, dict[str, Payload]]] = HassKey(f"{DOMAIN}_command_tables")


@callback
def async_follow_commands(hass: HomeAssistant, hub: Hub) -> None:
    """Read the table on each connection, since the engine may have been upgraded."""
    table = hass.data.setdefault(_TABLES, {})[hub] = {}

    async def read() -> None:
        with suppress(EngineUnavailableError):
            commands = (await hub.call("list_commands"))["commands"]
            table.clear()
            table.update((each["name"], each) for each in commands)

    @callback
    def follow(update: Update) -> None:
        if update.whole:
            hub.entry.async_create_background_task(hass, read(), "read commands")

    @callback
    def forget() -> None:
        del hass.data[_TABLES][hub]

    hub.async_on_update(follow)
    hub.entry.async_on_unload(forget)


def commands_of(hass: HomeAssistant, hub: Hub) -> dict[str, Payload]:
    """Return a loaded entry's commands by name. There are none until its engine has answered."""
    return hass.data[_TABLES][hub]
