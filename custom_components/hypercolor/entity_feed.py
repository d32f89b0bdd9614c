"""Gives the engine the entities that its faces name, and no others.

A name is an entity, an attribute of one, or a domain's best: `media_player.*`.
"""

import asyncio
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from datetime import timedelta
from typing import Any

from homeassistant.components.weather.const import WeatherEntityFeature
from homeassistant.const import ATTR_SUPPORTED_FEATURES, Platform
from homeassistant.core import HomeAssistant, State, callback
from homeassistant.helpers.event import (
    TrackStates,
    async_track_state_change_filtered,
    async_track_time_interval,
)

from .client import Payload
from .const import LOGGER
from .cover_art import async_fetch_cover, find_player
from .entity_facts import best_of, describe, entity_id_of, news_since
from .errors import EngineUnavailableError, RefusedError
from .hub import ENTITIES, Hub, Update

PUSH_INTERVAL = 0.25
_FORECAST_LIFE = timedelta(minutes=15)
_FORECAST_DAYS = 7
_FETCH_TIMEOUT_S = 15
_COVER_EDGE = 640


class EntityFeed:
    """Follows one engine's list of entities in use."""

    def __init__(self, hass: HomeAssistant, hub: Hub) -> None:
        self._hass, self._hub = hass, hub
        self._names: set[str] = set()
        self._sent: dict[str, Payload | None] = {}
        # For each name: what its cover or forecast is for, and what has come of fetching it.
        self._extras: dict[str, tuple[object, Any]] = {}
        self._changed = asyncio.Event()
        self._tracker = async_track_state_change_filtered(
            hass, TrackStates(False, set(), set()), self._wake
        )
        hub.async_on_update(self._on_update)
        entry = hub.entry
        entry.async_on_unload(self._tracker.async_remove)
        entry.async_on_unload(
            async_track_time_interval(hass, self._wake, _FORECAST_LIFE, cancel_on_shutdown=True)
        )
        entry.async_create_background_task(hass, self._push(), "hypercolor entities")

    @callback
    def _on_update(self, update: Update) -> None:
        if update.whole:
            self._sent = {}
        if ENTITIES in update.changed:
            self._names = set(self._hub.output["entities"])
            ids = {entity_id_of(name).lower() for name in self._names}
            domains = {each.removesuffix(".*") for each in ids if each.endswith(".*")}
            entities = {each for each in ids if not each.endswith(".*")}
            self._tracker.async_update_listeners(TrackStates(False, entities, domains))
            self._wake()

    @callback
    def _wake(self, _cause: object = None) -> None:
        self._changed.set()

    async def _push(self) -> None:
        while await self._changed.wait():
            self._changed.clear()
            self._extras = {name: self._extras[name] for name in self._extras.keys() & self._names}
            now = {name: self._describe(name) for name in self._names}
            news, self._sent = news_since(self._sent, now), now
            # One at a time, since several covers would not fit a request.
            for name, facts in news.items():
                with suppress(EngineUnavailableError, RefusedError):
                    await self._hub.call("set_entities", {"entities": {name: facts}})
            if news:
                await asyncio.sleep(PUSH_INTERVAL)

    def _describe(self, name: str) -> Payload | None:
        hass, entity_id = self._hass, entity_id_of(name)
        if entity_id.endswith(".*"):
            state = best_of(hass.states.async_all(entity_id.removesuffix(".*")))
        else:
            state = hass.states.get(entity_id)
        attribute = name.removeprefix(entity_id).removeprefix(".")
        facts = describe(hass, state, attribute) if state else None
        if state is None or facts is None or attribute:
            return facts
        if (player := find_player(hass, state.entity_id)) and player.media_image_hash:
            key: object = (state.entity_id, player.media_image_hash)
            facts["picture"] = self._extra(
                name, key, lambda: async_fetch_cover(player, _COVER_EDGE)
            )
        features = state.attributes.get(ATTR_SUPPORTED_FEATURES) or 0
        if state.domain == Platform.WEATHER and features & WeatherEntityFeature.FORECAST_DAILY:
            key = (state.entity_id, time.time() // _FORECAST_LIFE.total_seconds())
            forecast = self._extra(name, key, lambda: self._forecast(state), keeps_last=True)
            facts["attributes"]["forecast"] = forecast
        return facts

    def _extra(
        self,
        name: str,
        key: object,
        fetch: Callable[[], Awaitable[Any]],
        *,
        keeps_last: bool = False,
    ) -> Any:
        """Return what has been fetched for a key. A slow fetch holds up nothing else."""

        async def run() -> None:
            try:
                async with asyncio.timeout(_FETCH_TIMEOUT_S):
                    fetched = await fetch()
            except Exception as error:  # noqa: BLE001 - It runs another integration's code.
                # The error's text may hold an address, and a token in it.
                LOGGER.debug("A face goes without part of %s: %s", name, type(error).__name__)
                fetched = None
            if self._extras.get(name, (None,))[0] == key:
                self._extras[name] = (key, fetched)
                self._wake()

        known, last = self._extras.get(name, (None, None))
        if known != key:
            self._extras[name] = (key, last if keeps_last else None)
            self._hub.entry.async_create_background_task(self._hass, run(), "hypercolor face data")
        return self._extras[name][1]

    async def _forecast(self, state: State) -> Any:
        data = {"entity_id": state.entity_id, "type": "daily"}
        reply: Any = await self._hass.services.async_call(
            Platform.WEATHER, "get_forecasts", data, blocking=True, return_response=True
        )
        return reply[state.entity_id]["forecast"][:_FORECAST_DAYS]
