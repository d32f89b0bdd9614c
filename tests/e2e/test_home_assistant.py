"""The main job: the release zip in a real Home Assistant, lighting a fake WLED."""

import json
import math
import re
import socket
import sys
import time
from contextlib import asynccontextmanager, suppress

import httpx2
import psutil
import pytest
from mcp import Client
from mcp.client.streamable_http import streamable_http_client
from websockets import ConnectionClosed
from websockets.sync.client import connect

from hypercolor_engine.store.saver import COALESCE_S
from scripts.lib.home_assistant import TOOLS, HomeAssistant
from tests.e2e.releases import on_each_release
from tests.support.engine import Api
from tests.support.nanoleaf import FakeNanoleaf
from tests.support.processes import has_ended
from tests.support.waiting import wait_until
from tests.support.wled import FakeWled

MASTER = "light.hypercolor"
STRIP = "light.desk"
SCENE = "scene.hypercolor_evening"
LEDS = 30
ENGINE_PORT = 9420
FLOWS = "/api/config/config_entries/flow"


@pytest.fixture
def wled():
    with FakeWled(name="Desk", led_count=LEDS) as wled:
        yield wled


@pytest.fixture
def empty_home(isolated, release, release_zip, tmp_path):
    """Set up as a user would, with another program on the engine's usual port."""
    home = HomeAssistant(tmp_path, 8123, release)
    home.install(release_zip)
    with socket.create_server(("127.0.0.1", ENGINE_PORT)):
        try:
            home.start()
            home.add_integration()
            yield home
        finally:
            home.stop()
            sys.stdout.write(home.log_file.read_text())


@pytest.fixture
def home(empty_home, wled):
    flow = empty_home.request("POST", FLOWS, json={"handler": "hypercolor"})
    answers = [{"next_step_id": "pick_driver"}, {"driver": "wled"}]
    for answer in (*answers, {"setting_1": f"{wled.host}:{wled.port}"}):
        empty_home.request("POST", f"{FLOWS}/{flow['flow_id']}", json=answer)
    wait_for_state(empty_home, STRIP)
    return empty_home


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


def check_actions_and_blueprints(home, wled):
    def sense(entity_id, state):
        home.request("POST", f"/api/states/{entity_id}", json={"state": state})

    described = command(home, "get_services")["hypercolor"]
    assert all("config_entry_id" in action["fields"] for action in described.values())
    act(home, "hypercolor.show_alert", entity_id=STRIP, id="leak", color="red", until_cleared=True)
    wait_for_strip(wled, (255, 0, 0))
    act(home, "hypercolor.clear_alert", entity_id="all", id="leak")

    lights = {"lights": {"entity_id": STRIP}}
    blueprints = {
        "doorbell_alert": lights | {"doorbell": "binary_sensor.bell"},
        "film_night": {"player": "media_player.tv", "lights": [STRIP], "seconds": 0},
        "holiday_calendar": {"calendar": "calendar.holidays", "lights": [STRIP]},
        "motion_ripple": lights | {"motion": "binary_sensor.bell", "origin": STRIP},
        "progress_bar": {"sensor": "sensor.washer", "strip": STRIP},
        "sunrise_alarm": lights,
    }
    automations = [
        {"alias": name, "use_blueprint": {"path": f"hypercolor/{name}.yaml", "input": inputs}}
        for name, inputs in blueprints.items()
    ]
    with (home.folder / "configuration.yaml").open("a") as configuration:
        configuration.write(f"automation: {json.dumps(automations)}\n")
    act(home, "automation.reload")
    assert {states(home)[f"automation.{name}"]["state"] for name in blueprints} == {"on"}

    sense("media_player.tv", "playing")
    wait_for_state(home, STRIP, brightness=13)
    sense("media_player.tv", "off")
    wait_for_state(home, STRIP, brightness=255, effect="Follow scene")
    act(home, "automation.trigger", entity_id="automation.sunrise_alarm")
    wait_for_state(home, STRIP, effect="Sunrise")
    sense("binary_sensor.bell", "off")
    sense("binary_sensor.bell", "on")
    sense("sensor.washer", "25")
    engine = Api.of(home.folder / "hypercolor")
    wait_until(lambda: len(engine.call("get_status")["alerts"]) == 3)
    assert not re.search(r"(WARNING|ERROR).*components\.automation", home.log_file.read_text())


@on_each_release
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

    check_actions_and_blueprints(home, wled)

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


def test_a_nanoleaf_is_found_paired_and_lit(empty_home):
    home = empty_home
    path = f"{FLOWS}/{home.request('POST', FLOWS, json={'handler': 'hypercolor'})['flow_id']}"

    def after_progress():
        deadline = time.monotonic() + 30
        while (step := home.request("GET", path))["type"] == "progress":
            assert time.monotonic() < deadline
            time.sleep(0.1)
        return step

    with FakeNanoleaf() as panels:
        panels.announce()
        home.request("POST", path, json={"next_step_id": "scan"})
        (field,) = after_progress()["data_schema"]
        (option,) = field["selector"]["select"]["options"]
        assert option["label"].startswith("Shapes 4A3B (Nanoleaf at ")
        home.request("POST", path, json={"devices": [option["value"]]})
        assert home.request("POST", path, json={"name": "Hall"})["progress_action"] == "pair"
        assert (panels.writes, panels.showing()) == ([], "Forest")

        panels.press_button()
        assert after_progress()["reason"] == "added"
        wait_for_state(home, "light.hall")
        act(home, "light.turn_on", entity_id="light.hall", rgb_color=[255, 0, 0], brightness=255)
        wait_until(lambda: panels.showing() == dict.fromkeys((7, 300, 40001), (255, 0, 0)))

        diagnostics = f"/api/diagnostics/config_entry/{home.entry()['entry_id']}"
        report = json.dumps(home.request("GET", diagnostics))
        assert "Hall" in report
        home.stop()
    stored = [file.read_text() for file in (home.folder / ".storage").iterdir() if file.is_file()]
    (key,) = panels.issued
    assert not any(key in text for text in (report, home.log_file.read_text(), *stored))
    assert complaints(home) == []


def command(home, kind, **fields):
    with connect(f"ws://127.0.0.1:{home.port}/api/websocket", proxy=None) as socket:
        for message in (
            {"type": "auth", "access_token": home.token},
            {"id": 1, "type": kind} | fields,
        ):
            socket.recv()
            socket.send(json.dumps(message))
        reply = json.loads(socket.recv())
    assert reply["success"], reply
    return reply["result"]


@pytest.mark.long
def test_a_backup_brings_everything_back_and_removal_leaves_no_engine(home, wled, tmp_path_factory):
    def engine(name, /, **arguments):
        return Api.of(home.folder / "hypercolor").call(name, **arguments)

    engine("create_layout", name="Upstairs")
    engine("add_demo_room")
    act(home, "light.turn_on", entity_id=MASTER, effect="Plasma", brightness=255)
    act(home, "hypercolor.save_scene", name="Evening")
    wait_for_state(home, SCENE)
    renamed = "scene.dusk"
    command(home, "config/entity_registry/update", entity_id=SCENE, new_entity_id=renamed)
    # Home Assistant writes its registry after a delay, also before a backup.
    registry = home.folder / ".storage/core.entity_registry"
    wait_until(lambda: registry.exists() and renamed in registry.read_text(), timeout=30)
    layout, entity_ids = engine("get_layout"), our_entity_ids(home)
    act(home, "light.turn_on", entity_id=STRIP, rgb_color=[128, 0, 255])
    time.sleep(2 * COALESCE_S)
    act(home, "backup.create")
    (backup,) = command(home, "backup/info")["backups"]

    act(home, "light.turn_on", entity_id=MASTER, rgb_color=[255, 0, 0])
    engine("delete_scene", scene="Evening")
    engine("delete_layout", layout="Upstairs")
    engine("remove_device", device="Desk")
    wait_until(lambda: not {STRIP, renamed} & our_entity_ids(home))

    with suppress(ConnectionClosed):
        command(home, "backup/restore", backup_id=backup["backup_id"], agent_id="backup.local")
    home.process.wait(60)
    # A restore empties the folder that the log is in.
    home.log_file = tmp_path_factory.mktemp("log") / "output.log"
    # The first start only unpacks the backup, and asks for another.
    with pytest.raises(RuntimeError):
        home.start()
    assert not (home.folder / ".cache/hypercolor").exists()
    home.start()

    wait_until(lambda: states(home)[MASTER]["state"] == "on", timeout=120)
    wait_for_state(home, MASTER, effect="Plasma")
    wait_for_state(home, STRIP, rgb_color=[128, 0, 255])
    wait_for_state(home, renamed)
    wait_for_strip(wled, (56, 0, 255))
    assert (engine("get_layout"), our_entity_ids(home)) == (layout, entity_ids)

    process = engine_of(home)
    family = [process, *process.children(recursive=True)]
    home.request("DELETE", f"/api/config/config_entries/entry/{home.entry()['entry_id']}")
    assert all(map(has_ended, family))
    assert not (home.folder / ".cache/hypercolor/environments").exists()
