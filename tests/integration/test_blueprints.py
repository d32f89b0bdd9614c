import asyncio
from datetime import datetime, timedelta
from pathlib import Path
from unittest.mock import patch

import pytest
from homeassistant.components.calendar import CalendarEntity, CalendarEvent
from homeassistant.helpers.sun import get_astral_event_next
from homeassistant.setup import async_setup_component
from homeassistant.util import dt as dt_util
from pytest_homeassistant_custom_component.common import (
    async_fire_time_changed,
    setup_test_component_platform,
)

from custom_components.hypercolor.blueprint_files import async_offer_blueprints
from tests.integration.rig import BLACK, GREEN, MASTER, RED, shows, until


@pytest.fixture(autouse=True)
async def _green(rig, desk, shelf, caplog):
    await rig.call("light.turn_on", MASTER, rgb_color=GREEN)
    yield
    await rig.stop_automations()
    assert not [each for each in caplog.get_records("call") if each.levelname == "ERROR"]


async def at(hass, moment):
    with patch.object(dt_util, "now", return_value=moment):
        async_fire_time_changed(hass, moment)
        await hass.async_block_till_done()


def next_time(hour, minute=0):
    today = dt_util.now().replace(hour=hour, minute=minute, second=0, microsecond=0)
    return today if today > dt_util.now() else today + timedelta(days=1)


async def test_they_are_copied_once(hass, rig):
    folder = Path(hass.config.path("blueprints/automation/hypercolor"))
    assert len(list(folder.iterdir())) == 6
    (folder / "film_night.yaml").unlink()
    (folder / "motion_ripple.yaml").write_text("mine")
    await async_offer_blueprints(hass)
    assert len(list(folder.iterdir())) == 5
    assert (folder / "motion_ripple.yaml").read_text() == "mine"


async def test_doorbell_alert(hass, rig, desk, shelf):
    lights = {"entity_id": "light.shelf"}
    await rig.automate(doorbell_alert={"doorbell": "event.door", "lights": lights, "seconds": 1})
    await rig.call("light.turn_off", MASTER)
    for no_ring in ("2027-01-01T10:00", "unavailable", "2027-01-01T10:00"):
        await rig.sense("event.door", no_ring)
    assert not (await rig.engine("get_status"))["alerts"]
    await rig.sense("event.door", "2027-01-01T11:00")
    await until(lambda: shelf.pixels[0][2] > 100)
    await shows(desk, BLACK)
    await asyncio.sleep(1.1)
    await shows(shelf, BLACK)


async def test_sunrise_alarm(hass, rig, desk, shelf):
    await rig.call("light.turn_off", MASTER)
    await shows(desk, BLACK)
    morning, start = next_time(6, 30), len(desk.frames)
    inputs = {"lights": {"entity_id": "light.desk"}, "days": [f"{morning:%a}".lower()]}
    await rig.automate(sunrise_alarm=inputs | {"minutes": 0.5})
    await at(hass, morning)
    await until(lambda: max(pixel[0] for pixel in desk.pixels) > 1)
    reds = [max(pixel[0] for pixel in frame) for frame in desk.frames[start:]]
    assert reds == sorted(reds)
    assert rig.attribute("light.desk", "effect") == "Sunrise (minutes=0.5)"
    assert set(shelf.pixels) == {BLACK}


@pytest.mark.parametrize(("empty", "full", "quarter"), [(0, 100, "25"), (80, 0, "60")])
async def test_progress_bar(hass, rig, desk, empty, full, quarter):
    inputs = {"sensor": "sensor.washer", "strip": "light.desk", "first": 4, "count": 4}
    await rig.automate(progress_bar=inputs | {"empty": empty, "full": full})

    def is_a_quarter():
        return desk.pixels[:4] == [GREEN] * 4 and sum(desk.pixels[4]) > 10 * sum(desk.pixels[6])

    await rig.sense("sensor.washer", quarter)
    await until(is_a_quarter)
    await rig.sense("sensor.washer", "unavailable")
    await until(lambda: desk.pixels[5][2] > 0 and desk.pixels[6] == BLACK)
    await at(hass, dt_util.now() + timedelta(minutes=31))
    await shows(desk, GREEN)
    await rig.sense("sensor.washer", quarter)
    await until(is_a_quarter)
    await rig.sense("sensor.washer", str(full))
    await shows(desk, GREEN)


async def test_a_progress_bar_joins_a_run_and_ends_without_its_automation(hass, rig, desk):
    await rig.sense("sensor.washer", "25")
    await rig.automate(progress_bar={"sensor": "sensor.washer", "strip": "light.desk"})
    await at(hass, dt_util.now() + timedelta(minutes=6))
    (alert,) = (await rig.engine("get_status"))["alerts"]
    assert alert["remaining_s"] <= 40 * 60


async def test_film_night_leaves_off_what_was_switched_off(hass, rig, desk, shelf):
    assert await async_setup_component(hass, "homeassistant", {})
    await rig.automate(film_night={"player": "media_player.tv", "lights": [MASTER], "seconds": 0})
    await rig.sense("media_player.tv", "playing")
    assert rig.attribute(MASTER, "brightness") == 13
    await rig.sense("media_player.tv", "paused")
    await rig.call("light.turn_off", MASTER)
    await rig.sense("media_player.tv", "off")
    await rig.sense("media_player.tv", "playing")
    assert rig.state(MASTER) == "off"


async def test_film_night_restores_only_the_lights_that_are_still_on(hass, rig, desk, shelf):
    assert await async_setup_component(hass, "homeassistant", {})
    lights = ["light.desk", "light.shelf"]
    await rig.automate(film_night={"player": "media_player.tv", "lights": lights, "seconds": 0})
    await rig.sense("media_player.tv", "playing")
    await rig.call("light.turn_off", "light.desk")
    await rig.sense("media_player.tv", "off")
    await shows(shelf, GREEN)
    assert rig.state("light.desk") == "off"
    assert not hass.states.async_entity_ids("scene")


async def test_film_night_on_the_master_keeps_own_looks(hass, rig, desk, shelf):
    assert await async_setup_component(hass, "homeassistant", {})
    await rig.call("light.turn_on", "light.desk", rgb_color=RED)
    await rig.automate(film_night={"player": "media_player.tv", "lights": [MASTER], "seconds": 0})
    await rig.sense("media_player.tv", "playing")
    await until(lambda: max(*desk.pixels[0], *shelf.pixels[0]) < 5)
    await rig.sense("media_player.tv", "off")
    await shows(desk, RED)
    await shows(shelf, GREEN)


async def test_film_night_on_the_master_wakes_no_device(hass, rig, desk, shelf):
    assert await async_setup_component(hass, "homeassistant", {})
    await rig.call("light.turn_off", MASTER)
    await rig.call("light.turn_on", "light.desk")
    await rig.automate(film_night={"player": "media_player.tv", "lights": [MASTER], "seconds": 0})
    for state in ("playing", "off"):
        await rig.sense("media_player.tv", state)
        assert rig.state("light.shelf") == "off"
    await shows(desk, GREEN)


class Holidays(CalendarEntity):
    _attr_name, _attr_should_poll, event = "Holidays", False, None

    def __init__(self, events):
        self.events = events

    async def async_get_events(self, hass, start, end):
        found = self.events
        return [e for e in found if e.start_datetime_local < end and e.end_datetime_local > start]


async def holidays(rig, day, summary, bedtime):
    events = [CalendarEvent(day, day + timedelta(days=1), summary)] if summary else []
    setup_test_component_platform(rig.hass, "calendar", [Holidays(events)])
    assert await async_setup_component(rig.hass, "calendar", {"calendar": {"platform": "test"}})
    await rig.hass.async_block_till_done()
    inputs = {"calendar": "calendar.holidays", "lights": [MASTER], "bedtime": bedtime}
    await rig.automate(holiday_calendar=inputs)


@pytest.mark.parametrize(
    ("summary", "effect"), [("Ruby", "Ruby"), ("Midwinter", "Holiday Lights"), (None, "off")]
)
async def test_holiday_calendar(hass, rig, desk, summary, effect):
    await rig.call("light.turn_on", MASTER, rgb_color=RED)
    await rig.call("hypercolor.save_scene", name="Ruby")
    await rig.call("light.turn_on", MASTER, rgb_color=GREEN)
    sunset = dt_util.as_local(get_astral_event_next(hass, "sunset")) + timedelta(seconds=1)
    morrow = sunset.date() + timedelta(days=1)
    await holidays(rig, sunset.date(), summary, "01:00:00")
    await at(hass, sunset)
    assert rig.attribute(MASTER, "effect") == effect
    await at(hass, datetime(morrow.year, morrow.month, morrow.day, 1, tzinfo=sunset.tzinfo))
    assert rig.state(MASTER) == ("off" if summary else "on")


async def test_a_sunset_after_bedtime_lights_nothing(hass, rig):
    await rig.call("light.turn_off", MASTER)
    sunset = dt_util.as_local(get_astral_event_next(hass, "sunset")) + timedelta(seconds=1)
    bedtime = f"{sunset - timedelta(minutes=10):%H:%M:%S}"
    await holidays(rig, sunset.date(), "Midsummer", bedtime)
    await at(hass, sunset)
    assert rig.state(MASTER) == "off"


async def test_motion_ripple(rig, desk, shelf):
    inputs = {"motion": "binary_sensor.hall", "origin": "light.desk", "seconds": 1}
    await rig.sense("binary_sensor.hall", "off")
    await rig.automate(motion_ripple=inputs | {"lights": {"entity_id": MASTER}})
    await rig.sense("binary_sensor.hall", "on")
    await until(lambda: max(pixel[2] for frame in shelf.frames for pixel in frame) > 150)
    await shows(desk, GREEN)
    await shows(shelf, GREEN)
