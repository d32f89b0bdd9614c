"""Turns the lights, devices and areas that an action names into the engine's arguments."""

from collections import defaultdict
from typing import Any

from homeassistant.const import ATTR_ENTITY_ID, ENTITY_MATCH_ALL, Platform
from homeassistant.core import HomeAssistant
from homeassistant.exceptions import ServiceValidationError
from homeassistant.helpers import device_registry as dr
from homeassistant.helpers import entity_registry as er
from homeassistant.helpers.target import TargetSelection, async_extract_referenced_entity_ids

from .action_table import Reach
from .client import Payload
from .const import DOMAIN
from .hub import Hub, loaded_hubs
from .registry import engine_device_id, light_target

# The kinds of light that a reach cannot use. A master light has no kind.
_UNUSABLE: dict[Reach, set[str | None]] = {
    "zone": {"device"},
    "device": {"zone", None},
    "place": {"zone"},
}


def with_engine_ids(hass: HomeAssistant, data: Payload) -> tuple[Payload, str | None]:
    """Replace our entity and device IDs wherever a device is named, and say whose they are."""
    owner = None

    def engine_id(text: Any) -> Any:
        nonlocal owner
        if not isinstance(text, str):
            return text
        entity = er.async_get(hass).async_get(text)
        device = dr.async_get(hass).async_get(entity.device_id or text if entity else text)
        for entry_id, hub in loaded_hubs(hass).items():
            if isinstance(device, dr.DeviceEntry) and (found := engine_device_id(hub, device)):
                owner = entry_id
                return found
        return text

    def convert(part: Any) -> Any:
        if isinstance(part, dict) and "device" in part:
            return part | {"device": engine_id(part["device"])}
        return engine_id(part)

    arguments = dict(convert(data))
    for key in ("devices", "leds", "members"):
        if isinstance(data.get(key), list):
            arguments[key] = [convert(part) for part in data[key]]
    return arguments, owner


def aim(
    hass: HomeAssistant, target: Payload, reach: Reach, arguments: Payload, entry_id: str | None
) -> list[tuple[Hub, Payload]]:
    """Return the engine and the arguments of each command that a target stands for."""
    if reach != "cover" and (clash := arguments.keys() & {"device", "zone"}):
        raise _invalid("target_and_field", field=min(clash))
    aimed: list[tuple[Hub, Payload]] = []
    for hub, lights in _lights(hass, target, reach, entry_id).items():
        if reach == "engine" or (reach in ("cover", "step") and {} in lights):
            aimed.append((hub, arguments))
        elif reach == "cover":
            aimed.append((hub, _covering(arguments, lights)))
        else:
            master = {"zone": "Primary"} if reach == "zone" else {}
            aimed += [(hub, arguments | (light or master)) for light in lights]
    if not aimed:
        raise _invalid("no_lights")
    return aimed


def _lights(
    hass: HomeAssistant, target: Payload, reach: Reach, entry_id: str | None
) -> dict[Hub, list[dict[str, str]]]:
    """An area is gathered from, as for light.turn_on. A light that is named must be of use."""
    registry, hubs = er.async_get(hass), loaded_hubs(hass)
    selected = async_extract_referenced_entity_ids(hass, TargetSelection(target))
    named, gathered = selected.referenced, selected.indirectly_referenced
    if target.get(ATTR_ENTITY_ID) == ENTITY_MATCH_ALL:
        named, gathered = set(), set(registry.entities)
    lights: defaultdict[Hub, list[dict[str, str]]] = defaultdict(list)
    for entity_id in sorted(named | gathered):
        entity = registry.async_get(entity_id)
        hub = hubs.get(entity.config_entry_id or "") if entity else None
        if entity is None or hub is None or entity.domain != Platform.LIGHT:
            continue
        light = light_target(hub, entity)
        if next(iter(light), None) in _UNUSABLE.get(reach, ()):
            if entity_id in named:
                raise _invalid("needs_zone" if reach == "zone" else "needs_device", light=entity_id)
        elif entry_id in (None, hub.entry.entry_id) and _exists(hub, light):
            lights[hub].append(light)
    return lights


def _exists(hub: Hub, light: dict[str, str]) -> bool:
    """A zone's light outlasts its scene's turn."""
    return "zone" not in light or not hub.connected or bool(hub.zones[light["zone"]]["light"])


def _covering(arguments: Payload, lights: list[dict[str, str]]) -> Payload:
    covering = dict(arguments)
    for light in lights:
        ((kind, key),) = light.items()
        given = covering.get(f"{kind}s", [])
        covering[f"{kind}s"] = [*given, key] if isinstance(given, list) else given
    return covering


def _invalid(key: str, **placeholders: str) -> ServiceValidationError:
    return ServiceValidationError(
        translation_domain=DOMAIN, translation_key=key, translation_placeholders=placeholders
    )
