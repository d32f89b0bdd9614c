"""The WebSocket commands through which the panel and the card reach an engine."""

from typing import Any

import probatio
from homeassistant.components.websocket_api import async_register_command
from homeassistant.components.websocket_api.connection import ActiveConnection
from homeassistant.components.websocket_api.const import ERR_NOT_ALLOWED, ERR_NOT_FOUND
from homeassistant.components.websocket_api.decorators import async_response, websocket_command
from homeassistant.components.websocket_api.messages import error_message
from homeassistant.const import ATTR_CONFIG_ENTRY_ID
from homeassistant.core import HomeAssistant, callback

from .client import Payload
from .const import DOMAIN, MANAGED
from .errors import FORBIDDEN, EngineUnavailableError, RefusedError
from .hub import running_hub
from .roles import role_of_user
from .viewer import Viewer
from .watching import NOT_TO_WATCH, PICTURE_COMMANDS, may_watch

MOST_SUBSCRIPTIONS = 16
_UNAVAILABLE = "engine_unavailable"

type _Message = dict[str, Any]


@callback
def async_register_websocket_api(hass: HomeAssistant) -> None:
    """Register the commands. They are open to every user, and the engine enforces the role."""
    for handler in (_engines, _subscribe, _acknowledge, _call):
        async_register_command(hass, handler)


@websocket_command({"type": f"{DOMAIN}/engines"})
@callback
def _engines(hass: HomeAssistant, connection: ActiveConnection, message: _Message) -> None:
    entries = hass.config_entries.async_entries(
        DOMAIN, include_ignore=False, include_disabled=False
    )
    engines = [
        {
            ATTR_CONFIG_ENTRY_ID: entry.entry_id,
            "title": entry.title,
            "online": running_hub(hass, str(entry.unique_id)) is not None,
        }
        for entry in sorted(entries, key=lambda entry: entry.unique_id != MANAGED)
    ]
    connection.send_result(
        message["id"], {"engines": engines, "role": role_of_user(connection.user)}
    )


@websocket_command({"type": f"{DOMAIN}/subscribe", probatio.Optional(ATTR_CONFIG_ENTRY_ID): str})
@callback
def _subscribe(hass: HomeAssistant, connection: ActiveConnection, message: _Message) -> None:
    number = message["id"]
    if sum(isinstance(s, Viewer) for s in connection.subscriptions.values()) >= MOST_SUBSCRIPTIONS:
        limit = f"A connection may have {MOST_SUBSCRIPTIONS} subscriptions to Hypercolor"
        connection.send_error(number, ERR_NOT_ALLOWED, limit)
        return

    def send(event: Payload) -> None:
        role = role_of_user(connection.user)
        connection.send_event(number, event | {"subscription": number, "role": role})

    connection.send_result(number)
    connection.subscriptions[number] = Viewer(hass, message.get(ATTR_CONFIG_ENTRY_ID), send)


@websocket_command({"type": f"{DOMAIN}/acknowledge", probatio.Required("subscription"): int})
@callback
def _acknowledge(_: HomeAssistant, connection: ActiveConnection, message: _Message) -> None:
    if viewer := _viewer(connection, message):
        connection.send_result(message["id"])
        viewer.async_acknowledge()


@websocket_command(
    {
        "type": f"{DOMAIN}/call",
        probatio.Required("subscription"): int,
        probatio.Required("command"): probatio.All(str, probatio.NotIn(["subscribe"])),
        probatio.Optional("arguments", default=dict): dict,
    }
)
@async_response
async def _call(_: HomeAssistant, connection: ActiveConnection, message: _Message) -> None:
    if (viewer := _viewer(connection, message)) is None:
        return
    number, role = message["id"], role_of_user(connection.user)
    try:
        result = await viewer.call(message["command"], message["arguments"], role)
        # Afterwards, since a camera may have begun to show while the call waited.
        if message["command"] in PICTURE_COMMANDS and not may_watch(connection.user, viewer.hub):
            raise RefusedError(FORBIDDEN, NOT_TO_WATCH)
    except EngineUnavailableError as error:
        connection.send_error(number, _UNAVAILABLE, f"The engine is unavailable: {error}")
    except RefusedError as error:
        refusal = {"code": error.code, "message": str(error), "details": error.details}
        connection.send_message(error_message(number, "", "") | {"error": refusal})
    else:
        connection.send_result(number, result)


def _viewer(connection: ActiveConnection, message: _Message) -> Viewer | None:
    """Return the message's subscription, or answer that there is none."""
    if isinstance(viewer := connection.subscriptions.get(message["subscription"]), Viewer):
        return viewer
    connection.send_error(message["id"], ERR_NOT_FOUND, "No such subscription to Hypercolor")
    return None
