import asyncio
import json
import sys
from unittest.mock import Mock

import pytest
from homeassistant.auth.models import Group
from homeassistant.setup import async_setup_component
from pytest_homeassistant_custom_component.common import CLIENT_ID, MockUser

from custom_components.hypercolor import cameras
from custom_components.hypercolor.errors import FORBIDDEN
from tests.integration.browser import Browser
from tests.integration.rig import BLUE, GREEN, RED, until
from tests.support.pictures import bands, saved
from tests.support.streams import PASSWORD, WebCamera


@pytest.fixture
async def door(hass, rig, monkeypatch):
    for name in ("PICTURE_INTERVAL_S", "STREAM_CHECK_S", "RETRY_S"):
        monkeypatch.setattr(cameras, name, 0.05)
    # Home Assistant scales JPEGs with this native library, and nothing here asks it to.
    monkeypatch.setitem(sys.modules, "turbojpeg", Mock())
    from homeassistant.components.camera import DATA_COMPONENT, Camera

    class Door(Camera):
        _attr_name = "Door"
        color, url, fetches = RED, None, 0

        async def async_camera_image(self, width=None, height=None):
            self.fetches += 1
            if self.color is None:
                raise RuntimeError(f"no answer from http://me:{PASSWORD}@door")
            return saved(bands(self.color, size=(1920, 1080)), "JPEG")

        async def stream_source(self):
            return self.url

    assert await async_setup_component(hass, "camera", {})
    await hass.data[DATA_COMPONENT].async_add_entities([camera := Door()])
    await rig.call("hypercolor.add_camera", "camera.door")
    return camera


async def shows_about(sink, color):
    def is_near(pixel):
        return all(abs(a - b) < 20 for a, b in zip(pixel, color, strict=True))

    await until(lambda: sink.pixels and all(map(is_near, sink.pixels)), 20)


async def test_pictures_are_fetched_only_while_the_camera_shows(rig, desk, door, users, caplog):
    door.url = "srt://127.0.0.1:9"
    assert door.fetches == 0
    await rig.call("hypercolor.show_asset", "light.desk", asset="Door", user=users["control"])
    await shows_about(desk, RED)
    door.color, fetches = None, door.fetches
    await until(lambda: door.fetches > fetches + 2)
    assert caplog.text.count("camera.door cannot be read") == 1
    assert PASSWORD not in caplog.text
    door.color = GREEN
    await rig.crash()
    await rig.call("hypercolor.show_asset", asset="Door")
    await shows_about(desk, GREEN)

    await rig.call("light.turn_off", "light.desk")
    await until(lambda: not rig.entry.runtime_data.output["cameras"])
    fetches = door.fetches
    await asyncio.sleep(0.3)
    assert door.fetches == fetches


async def test_a_stream_takes_over_and_its_password_is_never_stored(rig, desk, door, caplog):
    with WebCamera(BLUE) as server:
        door.url = server.url
        await rig.call("hypercolor.show_asset", asset="Door")
        await shows_about(desk, BLUE)
        await rig.engine("save_scene", name="Watch")
        said = [await rig.engine(each) for each in ("diagnose", "list_assets", "get_scene")]
        stored = (rig.data_dir / "state.json").read_text()
        assert PASSWORD not in json.dumps(said) + stored + caplog.text

        door._attr_is_on = False
        await until(lambda: not server.viewers)
        door._attr_is_on, server.is_up = True, False
        await shows_about(desk, RED)


async def test_a_user_who_may_not_read_the_camera_gets_no_picture_of_it(
    hass, rig, desk, door, users, hass_ws_client, hass_client
):
    policy = {"entities": {"all": {"control": True}, "domains": {"light": True}}}
    lodger = MockUser(groups=[Group(name="Lodgers", policy=policy)]).add_to_hass(hass)
    token = hass.auth.async_create_access_token(
        await hass.auth.async_create_refresh_token(lodger, CLIENT_ID)
    )
    browser, agent = Browser(await hass_ws_client(hass, token)), await hass_client(token)
    await browser.subscribe()
    assert (await browser.call("show_asset", asset="Door"))["error"]["code"] == FORBIDDEN
    assert (await browser.call("get_preview"))["success"]

    await rig.call("hypercolor.show_asset", asset="Door")
    await shows_about(desk, RED)
    for command in ("get_preview", "wait_for_led_colors"):
        assert (await browser.call(command))["error"]["code"] == FORBIDDEN
    assert (await agent.post("/api/hypercolor/mcp/full", json={})).status == 403
    assert (await browser.call("get_status"))["success"]

    lodger.mock_policy({"entities": {"domains": {"light": True, "camera": True}}})
    assert (await browser.call("get_preview"))["success"]
    await browser.close()
