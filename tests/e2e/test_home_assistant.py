"""The main job: the release zip in a real Home Assistant, lighting a fake WLED."""

import math
import re
import socket
import sys
from contextlib import asynccontextmanager

import httpx2
import psutil
import pytest
from mcp import Client
from mcp.client.streamable_http import streamable_http_client

from scripts.lib.home_assistant import TOOLS, HomeAssistant
from tests.support.engine import Api
from tests.support.waiting import wait_until
from tests.support.wled import FakeWled

MASTER = "light.hypercolor"
STRIP = "light.desk"
SCENE = "scene.hypercolor_evening"
LEDS = 30
ENGINE_PORT = 9420


@pytest.fixture
def wled():
    with FakeWled(name="Desk", led_count=LEDS) as wled:
        yield wled


@pytest.fixture
def home(isolated, release_zip, tmp_path, wled):
    """Set up as a user would, with another program on the engine's usual port."""
    home = HomeAssistant(tmp_path, 8123)
    home.install(release_zip)
    with socket.create_server(("127.0.0.1", ENGINE_PORT)):
        try:
            home.start()
            home.add_integration()
            home.configure("add_wled", host=f"{wled.host}:{wled.port}")
            wait_for_state(home, STRIP)
            yield home
        finally:
            home.stop()
            sys.stdout.write(home.log_file.read_text())


def act(home, action, **data):
    home.request("POST", f"/api/services/{action.replace('.', '/')}", json=data)


def states(home):
    return {state["entity_id"]: state for state in home.request("GET", "/api/states")}


def our_entity_ids(home):
    return {entity_id for entity_id in states(home) if entity_id.startswith(("light.", "scene."))}


def wait_for_state(home, entity_id, **expected):
    def matches():
        entity = states(home).get(entity_id, {"state": "unavailable", "attributes": {}})
        actual = entity["attributes"] | {"state": entity["state"]}
        return actual["state"] != "unavailable" and expected.items() <= actual.items()

    wait_until(matches, timeout=10)


def wait_for_strip(wled, color):
    wait_until(lambda: wled.showing() == [color] * LEDS, timeout=10)


def engine_of(home):
    [engine] = [
        child
        for child in psutil.Process(home.process.pid).children()
        if "hypercolor_engine" in child.cmdline()
    ]
    return engine


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def complaints(home):
    """Warnings and errors that name us, which covers deprecations and blocking calls."""
    records = re.split(r"^(?=\d{4}-\d\d-\d\d )", home.log_file.read_text(), flags=re.MULTILINE)
    return [
        record
        for record in records
        if re.search(r"WARNING|ERROR|CRITICAL|Warning", record)
        and "hypercolor" in record.replace(str(TOOLS), "").lower()
        # Home Assistant says this of every custom integration.
        and "has not been tested by Home Assistant" not in record
    ]


@asynccontextmanager
async def agent(home):
    headers = {"Authorization": f"Bearer {home.token}"}
    async with (
        httpx2.AsyncClient(headers=headers, trust_env=False) as http,
        Client(streamable_http_client(f"{home.url}/api/hypercolor/mcp", http_client=http)) as mcp,
    ):
        yield mcp


async def test_lights_scenes_and_an_agent_drive_the_strip(home, wled):
    assert httpx2.URL(Api.of(home.folder / "hypercolor").url).port != ENGINE_PORT

    act(home, "light.turn_on", entity_id=MASTER, rgb_color=[255, 128, 0], brightness=255)
    wait_for_strip(wled, (255, 56, 0))
    act(home, "hypercolor.save_scene", name="Evening")
    wait_for_state(home, SCENE)

    act(home, "light.turn_on", entity_id=STRIP, effect="Rainbow")
    wait_for_state(home, STRIP, state="on", effect="Rainbow")
    first = wled.sink.wait_for(lambda pixels: len(set(pixels)) > LEDS / 2)
    wled.sink.wait_for(lambda pixels: math.dist(pixels[0], first[0]) > 100, timeout=15)
    assert len({tuple(frame) for frame in wled.sink.next_frames(20)}) > 10

    act(home, "scene.turn_on", entity_id=SCENE)
    wait_for_strip(wled, (255, 56, 0))
    wait_for_state(home, STRIP, effect="Follow scene")

    async with agent(home) as mcp:
        assert len((await mcp.list_tools()).tools) == 17
        # A saved scene is never edited by accident, so the agent is refused until we leave it.
        assert (await mcp.call_tool("set_color", {"color": "#0000ff"})).is_error
        act(home, "light.turn_on", entity_id=MASTER, rgb_color=[0, 255, 0])

        assert not (await mcp.call_tool("set_color", {"color": "#0000ff"})).is_error
        wait_for_strip(wled, (0, 0, 255))
        wait_for_state(home, MASTER, state="on", rgb_color=[0, 0, 255], effect="off")

        assert not (await mcp.call_tool("set_effect", {"query": "plasma"})).is_error
        wait_for_state(home, MASTER, effect="Plasma")
        wled.sink.wait_for(lambda pixels: len(set(pixels)) > 3)

    for headers in ({}, {"Authorization": "Bearer wrong"}):
        url = f"{home.url}/api/hypercolor/mcp"
        assert httpx2.post(url, json={}, headers=headers, trust_env=False).status_code == 401

    engine = engine_of(home)
    home.stop()
    assert has_ended(engine)
    # The two refused requests are logged as failed logins.
    assert [record for record in complaints(home) if "http.ban" not in record] == []


def test_a_restart_changes_nothing_and_a_kill_leaves_no_engine(home, wled):
    act(home, "light.turn_on", entity_id=MASTER, effect="Plasma", brightness=255)
    act(home, "hypercolor.save_scene", name="Evening")
    act(home, "light.turn_on", entity_id=STRIP, rgb_color=[128, 0, 255])
    wait_for_strip(wled, (56, 0, 255))
    wait_for_state(home, SCENE)
    entity_ids = our_entity_ids(home)
    assert entity_ids == {MASTER, STRIP, SCENE}

    home.stop()
    wled.sink.frames.clear()
    home.start()

    wait_for_state(home, MASTER, state="on", effect="Plasma")
    wait_for_state(home, STRIP, state="on", rgb_color=[128, 0, 255])
    wait_until(lambda: wled.sink.frames)
    assert {pixel for frame in wled.sink.frames for pixel in frame} == {(56, 0, 255)}
    assert our_entity_ids(home) == entity_ids
    assert complaints(home) == []

    engine = engine_of(home)
    home.process.kill()
    wait_until(lambda: has_ended(engine), timeout=10)
