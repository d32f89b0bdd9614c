"""What the panel and the card ask of Home Assistant's WebSocket."""

import asyncio

import psutil
import pytest
from pytest_homeassistant_custom_component.common import CLIENT_ID

from custom_components.hypercolor.viewer import MOST_CALLS_AT_ONCE
from custom_components.hypercolor.websocket_api import MOST_SUBSCRIPTIONS
from tests.integration.browser import Browser
from tests.integration.rig import MASTER, RED, engine_processes, shows, until

FORBIDDEN = -32003


@pytest.fixture
async def browse(hass, hass_ws_client, users):
    opened = []

    async def browse(role="admin"):
        refresh_token = await hass.auth.async_create_refresh_token(users[role], CLIENT_ID)
        token = hass.auth.async_create_access_token(refresh_token)
        opened.append(Browser(await hass_ws_client(hass, token)))
        return opened[-1]

    yield browse
    for browser in opened:
        await browser.close()


def engine_connections():
    (engine,) = engine_processes()
    return sum(each.status == psutil.CONN_ESTABLISHED for each in engine.net_connections("tcp"))


async def test_each_user_runs_only_the_commands_of_their_role(rig, desk, browse):
    guest, reader = await browse("control"), await browse("read")
    table = (await rig.engine("list_commands"))["commands"]
    assert {each["role"] for each in table} == {"admin", "control", "read"}

    for browser, role, barred in (
        (guest, "control", {"admin"}),
        (reader, "read", {"admin", "control"}),
    ):
        await browser.subscribe()
        assert browser.events[0]["role"] == role
        for name in (each["name"] for each in table if each["role"] in barred):
            assert (await browser.call(name))["error"]["code"] == FORBIDDEN, name
        assert (await browser.call("get_status"))["result"]["version"]

    fields = {"subscription": guest.subscription, "command": "save_scene", "role": "admin"}
    assert (await guest.send("hypercolor/call", **fields))["error"]["code"] == "invalid_format"
    assert (await guest.call("set_color", color="red"))["success"]
    await shows(desk, RED)

    admin = await (await browse()).subscribe()
    assert (await admin.call("save_scene", name="Evening"))["success"]
    await until(lambda: list(guest.view["scenes"].values()) == [{"name": "Evening"}])


async def test_mistakes_are_answered_with_their_cause(rig, browse):
    browser = await (await browse()).subscribe()

    error = (await browser.call("set_brightness", brightness="half"))["error"]
    assert (error["code"], error["details"]["parameter"]) == (-32602, "brightness")
    error = (await browser.call("set_color", color="x" * 2**20))["error"]
    assert "larger than 1 MiB" in error["message"]
    assert (await browser.call("subscribe"))["error"]["code"] == "invalid_format"
    for kind, fields in (("call", {"command": "get_status"}), ("acknowledge", {})):
        reply = await browser.send(f"hypercolor/{kind}", subscription=999, **fields)
        assert reply["error"]["code"] == "not_found"
    assert (await browser.call("get_status"))["success"]

    for _ in range(MOST_SUBSCRIPTIONS - 1):
        assert (await browser.send("hypercolor/subscribe", config_entry_id="gone"))["success"]
    assert (await browser.send("hypercolor/subscribe"))["error"]["code"] == "not_allowed"
    assert "gone" in browser.events[-1]["problem"]


async def test_a_subscription_outlasts_a_crash_and_a_reload(rig, browse):
    browser = await (await browse()).subscribe()
    await browser.call("set_brightness", brightness=40)
    assert browser.view["output"]["light"]["brightness"] == 40

    await rig.stop()
    await until(lambda: browser.view is None)
    assert (await browser.call("get_status"))["error"]["code"] == "engine_unavailable"
    await rig.start()
    await until(lambda: browser.view, 2)
    assert browser.view["output"]["light"]["brightness"] == 40

    browser.events.clear()
    await rig.crash()
    await until(lambda: browser.view, 2)
    assert "not running" in browser.events[0]["problem"]
    assert (await browser.call("get_status"))["success"]

    assert engine_connections() == 2
    await browser.send("unsubscribe_events", subscription=browser.subscription)
    await until(lambda: engine_connections() == 1)


async def test_a_stalled_page_gets_one_merged_event(rig, browse):
    browser = await browse()
    browser.acknowledges = False
    await browser.subscribe()
    await rig.call("hypercolor.save_scene", name="Evening")
    for brightness in range(1, 51):
        await rig.call("hypercolor.set_brightness", brightness=brightness)
    await asyncio.sleep(0.2)
    assert len(browser.events) == 1

    await browser.acknowledge()
    await until(lambda: len(browser.events) == 2)
    assert browser.view == await rig.engine("get_lights")

    # The changes that a page's own command made come before its reply all the same.
    await browser.call("set_brightness", brightness=70)
    assert browser.view["output"]["light"]["brightness"] == 70


async def test_waiting_calls_delay_neither_the_lights_nor_another_page(rig, desk, browse):
    busy, other = await (await browse("read")).subscribe(), await (await browse()).subscribe()
    waiting = [
        await busy.start_call("wait_for_bulb_colors", known={}) for _ in range(MOST_CALLS_AT_ONCE)
    ]
    assert "still under way" in (await busy.call("get_status"))["error"]["message"]

    async with asyncio.timeout(5):
        await rig.call("light.turn_on", MASTER, rgb_color=RED, brightness=255)
        assert (await other.call("get_status"))["success"]
    await shows(desk, RED)
    assert not any(reply.done() for reply in waiting)

    engine_processes()[0].kill()
    assert {r["error"]["code"] for r in await asyncio.gather(*waiting)} == {"engine_unavailable"}


async def test_a_page_chooses_among_engines(rig, pc, browse):
    await pc.add()
    browser = await browse("control")
    await browser.subscribe(config_entry_id=pc.entry.entry_id)
    await browser.call("set_brightness", brightness=25)
    assert (await pc.engine("get_status"))["brightness"] == 25
    assert (await rig.engine("get_status"))["brightness"] == 100

    await pc.sleep()
    await until(lambda: browser.view is None and not pc.is_connected())
    assert (await browser.send("hypercolor/engines"))["result"] == {
        "engines": [
            {"config_entry_id": rig.entry.entry_id, "title": "Hypercolor", "online": True},
            {"config_entry_id": pc.entry.entry_id, "title": pc.entry.title, "online": False},
        ],
        "role": "control",
    }
