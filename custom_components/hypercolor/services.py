"""Actions: each passes its data to the engine command of the same name."""

import asyncio

import probatio
from homeassistant.const import ATTR_CONFIG_ENTRY_ID
from homeassistant.core import (
    HomeAssistant,
    ServiceCall,
    ServiceResponse,
    SupportsResponse,
    callback,
)
from homeassistant.helpers import config_validation as cv

from .action_table import ACTIONS
from .client import Payload
from .const import DOMAIN
from .errors import EngineUnavailableError, translated_errors
from .hub import Hub, loaded_hub
from .roles import Role, async_role_of_context
from .targets import aim, with_engine_ids

_SCHEMA = probatio.Schema(
    {probatio.Optional(ATTR_CONFIG_ENTRY_ID): cv.string}, extra=probatio.ALLOW_EXTRA
)
_TARGET_KEYS = [str(key) for key in cv.TARGET_SERVICE_FIELDS]


@callback
def async_setup_services(hass: HomeAssistant) -> None:
    """Register the actions. The engine validates all but their entry and target."""
    for name, action in ACTIONS.items():
        schema = _SCHEMA.extend(cv.TARGET_SERVICE_FIELDS) if action.reach else _SCHEMA
        response = SupportsResponse.ONLY if action.is_query else SupportsResponse.OPTIONAL
        hass.services.async_register(DOMAIN, name, _run, schema, response)


async def _run(call: ServiceCall) -> ServiceResponse:
    hass, reach, data = call.hass, ACTIONS[call.service].reach, dict(call.data)
    entry_id = data.pop(ATTR_CONFIG_ENTRY_ID, None)
    target = {key: data.pop(key) for key in _TARGET_KEYS if reach and key in data}
    arguments, owner = with_engine_ids(hass, data)
    role = await async_role_of_context(hass, call.context)
    payload: Payload | None
    with translated_errors(call.context):
        if reach and target:
            aimed = aim(hass, target, reach, arguments, entry_id)
            # A machine that sleeps must not keep the doorbell from the others.
            is_any_running = any(hub.connected for hub, _ in aimed)
            outcomes = await asyncio.gather(
                *(_send(call, hub, each, role, may_miss=is_any_running) for hub, each in aimed),
                return_exceptions=True,
            )
            for outcome in outcomes:
                if isinstance(outcome, BaseException):
                    raise outcome
            payload = {"replies": [each for each in outcomes if each is not None]}
        else:
            payload = await _send(call, loaded_hub(hass, entry_id or owner), arguments, role)
    return payload if call.return_response else None


async def _send(
    call: ServiceCall, hub: Hub, arguments: Payload, role: Role, *, may_miss: bool = False
) -> Payload | None:
    taken = hub.commands.get(call.service, {}).get("input_schema", {}).get("properties", ())
    if "brief" in taken and not call.return_response:
        arguments = arguments | {"brief": True}
    try:
        return await hub.call(call.service, arguments, role)
    except EngineUnavailableError:
        if call.service == "clear_alert" and role != Role.READ and not hub.connected:
            await hub.missed_clears.async_add(arguments)
        if may_miss and not hub.connected:
            return None
        raise
