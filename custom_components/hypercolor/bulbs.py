"""Sends the engine's colours to the lights that it has adopted, within one budget for them all.

Nothing is queued: a turn goes to the bulb that has waited longest, with its newest colour.
"""

import asyncio
import math
from collections.abc import Coroutine
from contextlib import suppress
from dataclasses import asdict
from typing import Any

from homeassistant.const import ATTR_ENTITY_ID, STATE_OFF, STATE_ON
from homeassistant.core import Event, EventStateChangedData, HomeAssistant, State, callback
from homeassistant.helpers.event import async_track_state_change_event
from homeassistant.helpers.singleton import singleton
from homeassistant.helpers.state import async_reproduce_state
from homeassistant.helpers.storage import Store

from .bulb import BLACK, DRIVER, FIRST_FADE, Bulb, why_not_drivable
from .const import DOMAIN, LOGGER
from .errors import EngineUnavailableError, RefusedError
from .hub import Hub, Update

# What a Zigbee mesh bears while it still answers a motion sensor promptly.
COMMAND_INTERVAL = 0.25
MOST_IN_FLIGHT = 2
COMMAND_TIMEOUT = 10.0
_SAVE_DELAY = 10.0
_LEFT_OFF = "someone switched it off in Home Assistant or at the lamp"


class _Budget:
    """Shared by all engines, since they share the mesh."""

    def __init__(self) -> None:
        self.slots = asyncio.Semaphore(MOST_IN_FLIGHT)
        self.turn = asyncio.Lock()


@singleton(f"{DOMAIN}_bulb_budget")
def _budget(_hass: HomeAssistant) -> _Budget:
    return _Budget()


class BulbDriver:
    """One engine's bulbs, by entity ID. What release needs is stored, to outlast a restart."""

    def __init__(self, hass: HomeAssistant, hub: Hub) -> None:
        self._hass, self._hub = hass, hub
        self._store = Store[dict[str, Any]](hass, 1, f"{DOMAIN}.bulbs.{hub.entry.unique_id}")
        self._bulbs: dict[str, Bulb] = {}
        self._device_ids: dict[str, str] = {}
        self._switched_on: set[str] = set()
        self._colors: dict[str, list[int]] = {}
        self._reported: object = None
        self._work, self._news, self._has_bulbs = asyncio.Event(), asyncio.Event(), asyncio.Event()
        self._untrack = async_track_state_change_event(hass, [], self._on_state)

    async def async_start(self) -> None:
        stored = await self._store.async_load() or {}
        self._bulbs = {key: Bulb(**fields) for key, fields in stored.items()}
        self._hub.async_on_update(self._on_update)
        self._hub.entry.async_on_unload(self._stop)
        for work in (self._follow_colors(), self._take_turns(), self._report()):
            self._start(work)

    async def _stop(self) -> None:
        self._untrack()
        if self._bulbs:
            await self._store.async_save(self._stored())

    def _start(self, work: Coroutine[None, None, None]) -> None:
        self._hub.entry.async_create_background_task(self._hass, work, "hypercolor bulbs")

    def _stored(self) -> dict[str, Any]:
        return {key: asdict(bulb) for key, bulb in self._bulbs.items()}

    def _changed(self, *, is_stored: bool) -> None:
        if is_stored:
            self._store.async_delay_save(self._stored, _SAVE_DELAY)
        self._work.set()
        self._news.set()

    @callback
    def _on_update(self, update: Update) -> None:
        held = {
            device["config"][ATTR_ENTITY_ID]: (key, device["light"]["on"])
            for key, device in self._hub.devices.items()
            if device["driver"] == DRIVER and not device["released"]
        }
        if not held and not self._bulbs:
            return
        was_on, self._switched_on = self._switched_on, {key for key, (_, on) in held.items() if on}
        for entity_id in held:
            bulb = self._bulbs.setdefault(entity_id, Bulb(entity_id))
            if update.whole:  # It may have been switched off while nobody was watching.
                self._reported = None
                is_off = self._hass.states.is_state(entity_id, STATE_OFF)
                bulb.is_left_off |= bool(bulb.is_lit) and is_off
            elif bulb.is_left_off and entity_id in self._switched_on - was_on:
                bulb.is_left_off, bulb.sent = False, None
        device_ids = {entity_id: key for entity_id, (key, _) in held.items()}
        if is_new := device_ids != self._device_ids:
            self._device_ids = device_ids
            self._untrack()
            self._untrack = async_track_state_change_event(self._hass, self._bulbs, self._on_state)
        (self._has_bulbs.set if held else self._has_bulbs.clear)()
        self._changed(is_stored=is_new)

    @callback
    def _on_state(self, event: Event[EventStateChangedData]) -> None:
        old, new = (
            each and each.state for each in (event.data["old_state"], event.data["new_state"])
        )
        if old != new and (bulb := self._bulbs.get(event.data["entity_id"])):
            was_left_off = bulb.is_left_off
            bulb.notice(old or None, new or None)
            self._changed(is_stored=bulb.is_left_off != was_left_off)

    async def _follow_colors(self) -> None:
        while await self._has_bulbs.wait():
            with suppress(EngineUnavailableError, RefusedError):
                reply = await self._hub.call("wait_for_bulb_colors", {"known": self._colors})
                self._colors = reply["colors"]
                self._work.set()
            await asyncio.sleep(COMMAND_INTERVAL / 2 if self._hub.connected else 1)

    async def _report(self) -> None:
        while await self._news.wait():
            self._news.clear()
            reports = [self._report_of(self._bulbs[key], i) for key, i in self._device_ids.items()]
            if reports != self._reported:
                self._reported = reports
                with suppress(EngineUnavailableError, RefusedError):
                    await self._hub.call("report_bulbs", {"bulbs": reports})

    def _report_of(self, bulb: Bulb, device_id: str) -> dict[str, str]:
        report = {
            "device": device_id,
            "problem": why_not_drivable(self._hass, bulb.entity_id),
            "rival": _LEFT_OFF if bulb.is_left_off else bulb.failure,
        }
        return {key: text for key, text in report.items() if text}

    def _due_at(self, bulb: Bulb) -> float:
        if bulb.is_busy or why_not_drivable(self._hass, bulb.entity_id):
            return math.inf
        if (device_id := self._device_ids.get(bulb.entity_id)) is None:
            return -math.inf if self._hub.connected else math.inf
        return bulb.due_at(wanted) if (wanted := self._colors.get(device_id)) else math.inf

    async def _take_turns(self) -> None:
        budget, loop = _budget(self._hass), self._hass.loop
        while True:
            self._work.clear()
            wait_s = min(map(self._due_at, self._bulbs.values()), default=math.inf) - loop.time()
            if wait_s > 0:
                with suppress(TimeoutError):
                    await asyncio.wait_for(
                        self._work.wait(), None if wait_s == math.inf else wait_s
                    )
                continue
            async with budget.turn:
                await budget.slots.acquire()
                bulb = min(
                    self._bulbs.values(), key=lambda each: (self._due_at(each), each.sent_at)
                )
                if self._due_at(bulb) > loop.time():
                    budget.slots.release()
                    continue
                self._start(self._serve(bulb, budget))
                await asyncio.sleep(COMMAND_INTERVAL)

    async def _serve(self, bulb: Bulb, budget: _Budget) -> None:
        bulb.is_busy, before = True, asdict(bulb)
        try:
            async with asyncio.timeout(COMMAND_TIMEOUT):
                device_id = self._device_ids.get(bulb.entity_id)
                await (
                    self._paint(bulb, self._colors[device_id]) if device_id else self._restore(bulb)
                )
            bulb.failure = None
        except Exception as error:  # noqa: BLE001 - Any integration's fault ends up here.
            if bulb.failure is None:
                LOGGER.warning("%s did not take a command: %r", bulb.entity_id, error)
            bulb.failure, bulb.sent = "it does not take commands", None
        finally:
            bulb.is_busy = False
            budget.slots.release()
            self._changed(is_stored=asdict(bulb) != before or bulb.entity_id not in self._bulbs)

    async def _paint(self, bulb: Bulb, color: list[int]) -> None:
        bulb.take(self._hass)
        now, level = self._hass.loop.time(), max(color)
        fade_s = bulb.fade_s(now, len(self._device_ids) * COMMAND_INTERVAL)
        bulb.sent, bulb.sent_at, bulb.is_lit = color, now, color != BLACK
        if not level:
            bulb.awaits_our_off = self._hass.states.is_state(bulb.entity_id, STATE_ON)
            await self._call("turn_off", bulb, transition=FIRST_FADE)
            return
        rgb = [round(channel * 255 / level) for channel in color]
        await self._call("turn_on", bulb, rgb_color=rgb, brightness=level, transition=fade_s)
        bulb.awaits_our_off = False
        if bulb.is_left_off:  # It was switched off while this command was on its way.
            await self._call("turn_off", bulb)

    async def _restore(self, bulb: Bulb) -> None:
        del self._bulbs[bulb.entity_id]
        if bulb.before and not bulb.is_left_off:
            state = State(bulb.entity_id, bulb.before["state"], bulb.before["attributes"])
            await async_reproduce_state(self._hass, state)

    async def _call(self, action: str, bulb: Bulb, **data: object) -> None:
        data[ATTR_ENTITY_ID] = bulb.entity_id
        await self._hass.services.async_call("light", action, data, blocking=True)
