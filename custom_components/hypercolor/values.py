"""Gives the engine the states of the entities that its showing layers are bound to, and no others.

A binding names an entity, such as `sensor.washer`, or an attribute: `light.sofa.brightness`.
"""

import asyncio
import math
from contextlib import suppress

from homeassistant.core import (
    Event,
    EventStateChangedData,
    HomeAssistant,
    State,
    callback,
    valid_entity_id,
)
from homeassistant.helpers.event import async_track_state_change_event
from homeassistant.helpers.state import state_as_number

from .entity_facts import entity_id_of, news_since
from .errors import EngineUnavailableError, RefusedError
from .hub import SENSORS, Hub, Update

# A sensor that changes many times a second is sent at this pace, with its newest value.
PUSH_INTERVAL = 0.1
_ACTIVE = frozenset({"playing", "heat", "cool", "cleaning", "active", "opening", "triggered"})
_RESTING = frozenset({"paused", "idle", "standby", "docked", "closing"})


def _reading(state: State | None, name: str) -> float | None:
    """Return None for what is unavailable or no number, which must not look like zero."""
    if state is None or state.state in ("unavailable", "unknown"):
        return None
    with suppress(TypeError, ValueError, KeyError):
        if attribute := name.removeprefix(state.entity_id).removeprefix("."):
            number = float(state.attributes[attribute])
        elif state.state in _ACTIVE | _RESTING:
            number = float(state.state in _ACTIVE)
        else:
            number = state_as_number(state)
        return number if math.isfinite(number) else None
    return None


class ValueFeed:
    """Follows one engine's list of sensors in use."""

    def __init__(self, hass: HomeAssistant, hub: Hub) -> None:
        self._hass, self._hub = hass, hub
        self._names: set[str] = set()
        self._sent: dict[str, float | None] = {}
        self._changed = asyncio.Event()
        self._untrack = async_track_state_change_event(hass, [], self._on_state)
        hub.async_on_update(self._on_update)
        hub.entry.async_on_unload(lambda: self._untrack())
        hub.entry.async_create_background_task(hass, self._push(), "hypercolor values")

    @callback
    def _on_update(self, update: Update) -> None:
        if update.whole:
            self._sent = {}
        if SENSORS in update.changed:
            self._names = {
                n for n in self._hub.output["sensors"] if valid_entity_id(entity_id_of(n))
            }
            self._untrack()
            entities = {entity_id_of(name) for name in self._names}
            self._untrack = async_track_state_change_event(self._hass, entities, self._on_state)
            self._changed.set()

    @callback
    def _on_state(self, _event: Event[EventStateChangedData]) -> None:
        self._changed.set()

    async def _push(self) -> None:
        while await self._changed.wait():
            self._changed.clear()
            states = self._hass.states
            values = {name: _reading(states.get(entity_id_of(name)), name) for name in self._names}
            news, self._sent = news_since(self._sent, values), values
            if news:
                with suppress(EngineUnavailableError, RefusedError):
                    await self._hub.call("set_values", {"values": news})
                await asyncio.sleep(PUSH_INTERVAL)
