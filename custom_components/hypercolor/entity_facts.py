"""An entity as the engine is told of it."""

import math
from collections.abc import Iterable, Mapping
from contextlib import suppress
from typing import Any

from homeassistant.const import ATTR_DEVICE_CLASS, ATTR_UNIT_OF_MEASUREMENT
from homeassistant.core import HomeAssistant, State
from homeassistant.helpers import entity_registry as er
from homeassistant.helpers.json import json_bytes
from homeassistant.helpers.translation import async_translate_state
from homeassistant.util.json import json_loads

from .client import Payload

_LARGEST_ATTRIBUTES = 32 * 1024
# These hold keys to pictures and streams, and a face's picture is open to every role.
_SECRET_PARTS = ("token", "entity_picture", "password", "secret", "media_content_id")
# Faces compare these states with Home Assistant's own words.
_UNTRANSLATED = ("media_player", "weather")
_LIVELINESS = {"playing": 3, "buffering": 2, "paused": 1}


def entity_id_of(name: str) -> str:
    """Return the entity of `sensor.washer`, or of an attribute such as `light.sofa.brightness`."""
    return ".".join(name.split(".")[:2])


def news_since[T](sent: Mapping[str, T | None], now: Mapping[str, T | None]) -> dict[str, T | None]:
    """Return what has changed. What is no longer followed is None, lest it show again, stale."""
    changed = {name: each for name, each in now.items() if name not in sent or sent[name] != each}
    return dict.fromkeys(sent.keys() - now.keys()) | changed


def best_of(states: Iterable[State]) -> State | None:
    """Return what `domain.*` means: the player that last began to play, or the first entity."""
    known = [each for each in states if each.state not in ("unavailable", "unknown")]
    if playing := [each for each in known if each.state in _LIVELINESS]:
        return max(
            playing,
            key=lambda s: (_LIVELINESS[s.state], "media_title" in s.attributes, s.last_changed),
        )
    return min(known, key=lambda each: each.entity_id, default=None)


def describe(hass: HomeAssistant, state: State, attribute: str = "") -> Payload | None:
    """Return an entity, or one of its attributes, for `set_entities`."""
    attributes = _shareable(state)
    if attribute:
        if (value := attributes.get(attribute)) is None:
            return None
        name = attribute.replace("_", " ").capitalize()
        unit = str(attributes.get(f"{attribute}_unit") or "")
        number = _number(value)
        return {"state": _written(number, None) or str(value), "name": name, "unit": unit} | {
            "value": number
        }
    entry = er.async_get(hass).async_get(state.entity_id)
    options: Mapping[str, Any] = entry.options.get("sensor", {}) if entry else {}
    digits = options.get("display_precision", options.get("suggested_display_precision"))
    number, unit = _number(state.state), str(attributes.get(ATTR_UNIT_OF_MEASUREMENT) or "")
    is_amount = bool(unit) or "." in state.state
    return {
        "state": (is_amount and _written(number, digits)) or _worded(hass, state, entry),
        "name": state.name,
        "unit": unit,
        "value": number,
        "min": _number(attributes.get("min")),
        "max": _number(attributes.get("max")),
        "attributes": attributes | {"raw_state": state.state},
    }


def _shareable(state: State) -> dict[str, Any]:
    kept, room = {}, _LARGEST_ATTRIBUTES
    for key, value in state.attributes.items():
        if not any(part in str(key).lower() for part in _SECRET_PARTS):
            with suppress(TypeError):
                if len(encoded := json_bytes(value)) <= room:
                    kept[str(key)], room = json_loads(encoded), room - len(encoded)
    return kept


def _number(value: Any) -> float | None:
    with suppress(TypeError, ValueError, OverflowError):
        if not isinstance(value, bool) and math.isfinite(number := float(value)):
            return number
    return None


def _written(number: float | None, digits: int | None) -> str:
    if number is None:
        return ""
    return f"{round(number, 2):.12g}" if digits is None else f"{number:z.{digits}f}"


def _worded(hass: HomeAssistant, state: State, entry: er.RegistryEntry | None) -> str:
    if state.domain in _UNTRANSLATED:
        return state.state
    platform, key = (entry.platform, entry.translation_key) if entry else (None, None)
    kind = state.attributes.get(ATTR_DEVICE_CLASS)
    return async_translate_state(hass, state.state, state.domain, platform, key, kind)
