"""What the integration's tests do to Home Assistant and to its engine."""

import asyncio
from contextlib import suppress
from functools import partial
from pathlib import Path

import psutil
from homeassistant.core import Context
from homeassistant.helpers import area_registry as ar
from homeassistant.helpers import device_registry as dr
from homeassistant.helpers import entity_registry as er
from homeassistant.helpers import issue_registry as ir
from homeassistant.setup import async_setup_component

from tests.support.engine import Api

MASTER = "light.hypercolor"
BLACK, RED, GREEN, BLUE = (0, 0, 0), (255, 0, 0), (0, 255, 0), (0, 0, 255)


async def until(predicate, timeout=10):
    async with asyncio.timeout(timeout):
        while not predicate():
            await asyncio.sleep(0.01)


async def shows(sink, color):
    with suppress(TimeoutError):
        await until(lambda: set(sink.pixels or ()) == {color}, 5)
    assert set(sink.pixels or ()) == {color}


async def animates(sink):
    start = len(sink.frames)
    await until(lambda: len({tuple(frame) for frame in sink.frames[start:]}) > 10)
    await until(lambda: len(set(sink.pixels)) > 1)


def engine_processes():
    found = []
    for child in psutil.Process().children():
        with suppress(psutil.NoSuchProcess):
            if "--managed" in child.cmdline():
                found.append(child)
    return found


def cards(hass):
    flows = hass.config_entries.flow.async_progress_by_handler("hypercolor")
    return [flow for flow in flows if flow["context"]["source"] != "user"]


def issues(hass):
    return {key: issue for (_, key), issue in ir.async_get(hass).issues.items()}


async def finish_progress(manager, result):
    """Follow a flow's progress step to what comes after it, as the frontend does."""
    assert (result["type"], result["step_id"]) == ("progress", "install")
    flow_id = result["flow_id"]
    await until(lambda: manager.async_get(flow_id)["step_id"] != "install", 60)
    return await manager.async_configure(flow_id)


class Rig:
    def __init__(self, hass, entry):
        self.hass = hass
        self.entry = entry
        self.data_dir = Path(hass.config.path("hypercolor"))

    async def start(self):
        assert await self.hass.config_entries.async_setup(self.entry.entry_id)
        await self.until_available(MASTER)

    async def stop(self):
        assert await self.hass.config_entries.async_unload(self.entry.entry_id)

    async def restart(self):
        await self.stop()
        await self.start()

    async def crash(self):
        """Kill the engine and wait for the next one."""
        (process,) = engine_processes()
        process.kill()
        await self.until_state(MASTER, "unavailable")
        await self.until_available(MASTER)

    async def engine(self, command, /, **arguments):
        """Run a command behind Home Assistant's back, as another client would."""
        call = partial(Api.of(self.data_dir).call, command, **arguments)
        return await self.hass.async_add_executor_job(call)

    async def call(self, action, entity_id=None, *, user=None, **data):
        domain, service = action.split(".")
        return await self.hass.services.async_call(
            domain,
            service,
            data | ({"entity_id": entity_id} if entity_id else {}),
            blocking=True,
            context=Context(user_id=user and user.id),
            return_response=domain == "hypercolor",
        )

    async def automate(self, **blueprints):
        """Make an automation from each blueprint, with its inputs."""
        automations = [
            {"alias": name, "use_blueprint": {"path": f"hypercolor/{name}.yaml", "input": inputs}}
            for name, inputs in blueprints.items()
        ]
        assert await async_setup_component(self.hass, "automation", {"automation": automations})
        await self.hass.async_block_till_done()
        assert {self.state(f"automation.{name}") for name in blueprints} == {"on"}

    async def stop_automations(self):
        if self.hass.services.has_service("automation", "turn_off"):
            await self.call("automation.turn_off", "all")

    async def sense(self, entity_id, state):
        """Change another integration's entity, and let automations answer."""
        self.hass.states.async_set(entity_id, state)
        await self.hass.async_block_till_done()

    def put_in_area(self, name, *lights):
        area = ar.async_get(self.hass).async_get_or_create(name)
        for light in lights:
            dr.async_get(self.hass).async_update_device(self.device(light).id, area_id=area.id)
        return area.id

    def state(self, entity_id):
        state = self.hass.states.get(entity_id)
        return state and state.state

    def attribute(self, entity_id, name):
        return self.hass.states.get(entity_id).attributes.get(name)

    def device(self, entity_id):
        entity = er.async_get(self.hass).async_get(entity_id)
        return dr.async_get(self.hass).async_get(entity.device_id)

    async def engine_devices(self):
        devices = (await self.engine("get_lights"))["devices"]
        return {device["name"]: device for device in devices.values()}

    async def until_state(self, entity_id, state, timeout=10):
        await until(lambda: self.state(entity_id) == state, timeout)

    async def until_available(self, entity_id):
        await until(lambda: self.state(entity_id) not in (None, "unavailable"), 30)
