import base64
import io
import json
from datetime import timedelta

import pytest
from homeassistant.components.media_player import DATA_COMPONENT as PLAYERS
from homeassistant.components.weather import DATA_COMPONENT as WEATHER
from homeassistant.components.weather import WeatherEntity, WeatherEntityFeature
from homeassistant.setup import async_setup_component
from homeassistant.util import dt as dt_util
from PIL import Image
from pytest_homeassistant_custom_component.common import (
    async_capture_events,
    async_fire_time_changed,
)

from custom_components.hypercolor import entity_feed
from custom_components.hypercolor.hub import Hub
from tests.integration.dialog import change
from tests.integration.rig import BLUE, RED, until
from tests.integration.test_cover_art import Speaker, cover

FACE, PICTURE = "select.lcd_face", "image.lcd_picture"


class Sky(WeatherEntity):
    _attr_name = "Sky"
    _attr_condition = "rainy"
    _attr_native_temperature, _attr_native_temperature_unit = 12.0, "°C"
    _attr_supported_features = WeatherEntityFeature.FORECAST_DAILY

    async def async_forecast_daily(self):
        return [{"datetime": "2030-01-01T12:00:00+00:00", "native_temperature": 9.0}]


@pytest.fixture
async def lcd(rig):
    config = {"width": 200, "height": 200}
    await rig.engine("add_device", driver="virtual_display", name="LCD", config=config)
    await rig.engine("set_color", color="blue")
    await rig.until_available(PICTURE)


@pytest.fixture
def told(monkeypatch):
    """What the engine has accepted of each entity."""
    entities, call = {}, Hub.call

    async def noting(hub, command, arguments=None, *role):
        reply = await call(hub, command, arguments, *role)
        entities.update(arguments["entities"] if command == "set_entities" else {})
        return reply

    monkeypatch.setattr(Hub, "call", noting)
    monkeypatch.setattr(entity_feed, "PUSH_INTERVAL", 0)
    return entities


async def choose(rig, option):
    await rig.call("select.select_option", FACE, option=option)
    assert rig.state(FACE) == option


async def test_the_selector_and_the_picture(hass, rig, lcd, hass_client, hass_client_no_auth):
    assert rig.state(FACE) == "No face"
    assert {"Clock", "Weather", "Photo"} < set(rig.attribute(FACE, "options"))
    address = f"/api/image_proxy/{PICTURE}"
    assert (await (await hass_client_no_auth()).get(address)).status == 403
    client = await hass_client()

    async def corner():
        return Image.open(io.BytesIO(await (await client.get(address)).read())).getpixel((3, 3))

    assert await corner() == pytest.approx(BLUE, abs=3)
    face = {"device": "LCD", "effect_id": "clock-face"}
    await rig.engine("set_display_face", **face, controls={"backdrop": 1})
    await choose(rig, "Weather")
    await choose(rig, "Clock")
    assert max(await corner()) < 3

    # A scene's own face is shown, and choosing another leaves that scene as it was.
    await rig.engine("create_scene", name="Party")
    await rig.engine("activate_scene", name="Party")
    await rig.engine("set_display_face", device="LCD", effect_id="spectrum-face", scope="scene")
    await rig.until_state(FACE, "Spectrum Analyser")
    assert rig.attribute(FACE, "scope") == "scene"
    await choose(rig, "Photo")
    await rig.engine("activate_scene", name="Party")
    await rig.until_state(FACE, "Spectrum Analyser")

    # The picture's state moves on once after a look, and then rests.
    changes = async_capture_events(hass, "state_changed")
    await rig.engine("set_effect", query="plasma")
    await rig.engine("set_brightness", brightness=30)
    for minutes in (1, 2, 3):
        async_fire_time_changed(hass, dt_util.utcnow() + timedelta(minutes=minutes))
        await hass.async_block_till_done()
    assert [each.data["entity_id"] for each in changes].count(PICTURE) == 1


async def test_the_face_s_rate_is_an_option_of_a_display(rig, lcd):
    assert (await change(rig, "LCD")).menu == ["edit_device", "tune_display", "release"]
    form = await change(rig, "LCD", "tune_display")
    assert form.values == {"Face frame rate": 30}
    await form.walk({"Face frame rate": 14})
    assert "15" in form.error
    await form.walk({"Face frame rate": 20})
    assert (await rig.engine_devices())["LCD"]["settings"]["face_fps"] == 20


async def test_a_matrix_becomes_a_display_and_back(rig):
    await rig.engine(
        "add_device", driver="virtual", name="LCD", config={"led_count": 64, "rows": 8}
    )
    await rig.until_available("light.lcd")
    assert rig.state(FACE) is None
    await rig.engine("update_device", device="LCD", settings={"as_display": True})
    await rig.until_available(FACE)
    await rig.engine("update_device", device="LCD", settings={"as_display": False})
    await until(lambda: (rig.state(FACE), rig.state(PICTURE)) == (None, None))


async def test_faces_are_told_of_their_entities_alone(hass, rig, lcd, told):
    assert await async_setup_component(hass, "binary_sensor", {})
    hass.states.async_set("sensor.other", "1")
    hass.states.async_set("sensor.room", "21.456", {"unit_of_measurement": "°C"})
    hass.states.async_set("binary_sensor.door", "on", {"device_class": "door"})
    hass.states.async_set("camera.porch", "idle", {"access_token": "k3y", "entity_picture": "k3y"})
    names = ["sensor.room", "binary_sensor.door", "camera.porch", "binary_sensor.door.device_class"]
    tiles = {f"entity_{number}": name for number, name in enumerate(names, 1)}
    await rig.engine("set_display_face", device="LCD", effect_id="tiles-face", controls=tiles)
    await until(lambda: told.keys() == set(names))
    assert [told[name]["state"] for name in names] == ["21.46", "Open", "idle", "door"]
    assert "k3y" not in json.dumps(told)
    hass.states.async_set("sensor.room", "unavailable")
    await until(lambda: told["sensor.room"]["value"] is None)

    assert await async_setup_component(hass, "weather", {})
    await hass.data[WEATHER].async_add_entities([Sky()])
    await choose(rig, "Weather")
    await until(lambda: told.get("weather.*") and told["weather.*"]["attributes"]["forecast"])
    assert told["weather.*"]["attributes"]["forecast"][0]["temperature"] == 9
    assert [told[name] for name in names] == [None] * 4

    await choose(rig, "Now Playing")
    assert await async_setup_component(hass, "media_player", {})
    hass.states.async_set("media_player.asleep", "off")
    await hass.data[PLAYERS].async_add_entities([speaker := Speaker()])
    speaker._attr_media_title = "Song"
    speaker.play(cover("red", 1500))
    await until(lambda: (told.get("media_player.*") or {}).get("picture"))
    data = (await rig.engine("get_preview", device="LCD"))["data"]
    shown = Image.open(io.BytesIO(base64.b64decode(data)))
    assert shown.getpixel((100, 40)) == pytest.approx(RED, abs=20)
