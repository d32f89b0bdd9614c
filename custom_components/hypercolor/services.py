"""Actions: each passes its data to the engine command of the same name."""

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
from homeassistant.helpers import device_registry as dr
from homeassistant.helpers import entity_registry as er

from .const import DOMAIN
from .errors import translated_errors
from .hub import Hub, loaded_hub
from .registry import engine_device_id
from .roles import async_role_of_context

QUERIES = (
    "diagnose",
    "get_audio_state",
    "get_devices",
    "get_layout",
    "get_sensor_data",
    "get_status",
    "list_effects",
    "list_scenes",
)
CHANGES = (
    "activate_scene",
    "adjust_controls",
    "clear_zone",
    "create_scene",
    "save_scene",
    "set_brightness",
    "set_color",
    "set_display_face",
    "set_effect",
    "set_output_power",
)

# The engine validates the rest.
_SCHEMA = probatio.Schema(
    {probatio.Optional(ATTR_CONFIG_ENTRY_ID): cv.string}, extra=probatio.ALLOW_EXTRA
)


@callback
def async_setup_services(hass: HomeAssistant) -> None:
    """Register the actions."""
    for names, response in ((QUERIES, SupportsResponse.ONLY), (CHANGES, SupportsResponse.OPTIONAL)):
        for name in names:
            hass.services.async_register(DOMAIN, name, _run, _SCHEMA, response)


async def _run(call: ServiceCall) -> ServiceResponse:
    arguments = dict(call.data)
    hub = loaded_hub(call.hass, arguments.pop(ATTR_CONFIG_ENTRY_ID, None))
    if isinstance(device := arguments.get("device"), str):
        arguments["device"] = _device_selector(call.hass, hub, device)
    role = await async_role_of_context(call.hass, call.context)
    with translated_errors(call.context):
        payload = await hub.call(call.service, arguments, role)
    return payload if call.return_response else None


def _device_selector(hass: HomeAssistant, hub: Hub, text: str) -> str:
    """Turn one of our entity or device IDs into the engine's. Other text is for the engine."""
    entity = er.async_get(hass).async_get(text)
    device = dr.async_get(hass).async_get(entity.device_id or text if entity else text)
    if isinstance(device, dr.DeviceEntry):
        return engine_device_id(hub, device) or text
    return text
