"""The entry's diagnostics. The engine gives out no pairing key, and its token is never read."""

from typing import Any

from homeassistant.components.diagnostics import async_redact_data
from homeassistant.core import HomeAssistant

from .errors import EngineUnavailableError, RefusedError
from .hub import HypercolorConfigEntry

_REPORTS = ("get_status", "diagnose", "get_devices")
_IDENTIFYING = {"hardware_id", "serial"}


async def async_get_config_entry_diagnostics(
    hass: HomeAssistant, entry: HypercolorConfigEntry
) -> dict[str, Any]:
    """Return the engine's own reports, or why each is missing."""
    hub = entry.runtime_data
    reports: dict[str, Any] = {"connected": hub.connected, "found": list(hub.found.values())}
    for command in _REPORTS:
        try:
            reports[command] = await hub.call(command)
        except (EngineUnavailableError, RefusedError) as error:
            reports[command] = {"error": str(error)}
    return async_redact_data(reports, _IDENTIFYING)
