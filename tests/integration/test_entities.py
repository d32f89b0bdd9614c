import asyncio
from datetime import timedelta

import pytest
from homeassistant.helpers import entity_registry as er
from homeassistant.setup import async_setup_component
from homeassistant.util import dt as dt_util
from pytest_homeassistant_custom_component.common import (
    async_capture_events,
    async_fire_time_changed,
)

from tests.integration.rig import BLACK, BLUE, GREEN, MASTER, RED, animates, shows, until
from tests.support.ddp import DdpSink
from tests.support.music import write_drums
from tests.support.pages import page

SPEED, PALETTE = "number.hypercolor_effect_speed", "select.hypercolor_effect_palette"


async def test_a_zone_has_a_light_that_follows_it(hass, rig, desk, shelf):
    await rig.engine("create_zone", name="Reading", members=[{"device": "Shelf"}])
    await rig.until_available("light.reading")
    await rig.call("light.turn_on", "light.reading", rgb_color=BLUE)
    await rig.call("light.turn_on", MASTER, rgb_color=RED)
    await shows(desk, RED)
    await shows(shelf, BLUE)
    await rig.engine("update_zone", zone="Reading", name="Nook")
    await until(lambda: rig.attribute("light.reading", "friendly_name") == "Nook", 2)
    await rig.engine("create_scene", name="Bare")
    await rig.engine("activate_scene", name="Bare")
    await rig.until_state("light.reading", "unavailable", 2)
    await rig.engine("activate_scene", name="Default")
    await rig.until_state("light.reading", "on", 2)
    await rig.call("light.turn_off", MASTER)
    await rig.call("light.turn_on", "light.reading")
    assert (rig.state("light.shelf"), rig.state("light.desk")) == ("on", "off")
    await rig.engine("delete_zone", zone="Nook")
    await rig.until_state("light.reading", None, 2)
    assert rig.state("light.shelf") == "on"


async def test_every_effect_and_preset_comes_back_from_a_real_scene(hass, rig, desk):
    assert await async_setup_component(hass, "homeassistant", {})
    await rig.engine("create_zone", name="End", members=[{"device": "Desk", "first": 4}])
    await rig.until_available("light.end")
    lights = [MASTER, "light.end", "light.desk"]

    async def looks():
        scene, view = await rig.engine("get_scene"), await rig.engine("get_lights")
        stacks = [[layer | {"id": 0} for layer in zone["layers"]] for zone in scene["zones"]]
        return stacks, view["output"]["light"], view["zones"], view["devices"]

    async def restores():
        before = await looks()
        await rig.call("scene.create", scene_id="before", snapshot_entities=lights)
        await rig.call("light.turn_on", lights, rgb_color=GREEN, brightness=9)
        await rig.call("scene.turn_on", "scene.before")
        assert await looks() == before

    for name in rig.attribute(MASTER, "effect_list"):
        if name != "Solid Color":
            await rig.call("light.turn_on", lights, effect=name)
            await restores()
    await rig.call("light.turn_on", "light.end", color_temp_kelvin=2700, brightness=40)
    await rig.call("light.turn_on", "light.desk", effect="Follow scene")
    await rig.engine("set_light", effect="plasma", controls={"speed": 0.13, "palette": "Ice"})
    await rig.engine("add_layer", zone="Primary", effect="twinkle", blend="add", opacity=0.4)
    await until(lambda: "mix" in rig.attribute(MASTER, "effect"))
    await restores()
    # Home Assistant stores no look for a light that is off.
    await rig.call("light.turn_off", "light.end")
    await rig.call("scene.create", scene_id="off", snapshot_entities=lights)
    await rig.call("light.turn_on", lights, rgb_color=GREEN)
    await rig.call("scene.turn_on", "scene.off")
    assert [rig.state(each) for each in lights] == ["on", "off", "on"]
    await until(lambda: set(desk.pixels[4:]) == {BLACK} != set(desk.pixels[:4]))


async def test_a_saved_look_is_in_the_effect_list(rig, desk):
    await rig.call("light.turn_on", MASTER, rgb_color=RED)
    await rig.call("hypercolor.save_scene", name="Evening")
    assert rig.attribute(MASTER, "effect_list")[0] == "Evening"
    await rig.call("light.turn_on", MASTER, rgb_color=BLUE)
    await rig.call("light.turn_on", MASTER, effect="Evening")
    await shows(desk, RED)
    assert rig.attribute(MASTER, "effect") == "Evening"


@pytest.mark.parametrize(("color", "pixel"), [({}, (255, 255, 255)), ({"rgb_color": BLUE}, BLUE)])
async def test_a_flash_leaves_the_light_as_it_was(rig, desk, shelf, color, pixel):
    await rig.call("light.turn_off", MASTER)
    await rig.call("light.turn_on", "light.desk", flash="short", **color)
    await shows(desk, pixel)
    await asyncio.sleep(1.2)
    assert (rig.state("light.desk"), set(desk.pixels)) == ("off", {BLACK})
    assert {each for frame in shelf.frames for each in frame} == {BLACK}


async def test_a_device_with_white_takes_rgbw(rig, desk):
    with DdpSink() as strip:
        config = {"host": strip.host, "port": strip.port, "led_count": 4, "rgbw": True}
        await rig.engine("add_device", driver="ddp", name="White", config=config)
        await rig.until_available("light.white")
        await rig.call("light.turn_on", "light.white", rgbw_color=(0, 0, 128, 128))
        await shows(strip, (0, 0, 56, 56))
        assert rig.attribute("light.white", "rgbw_color") == (0, 0, 128, 128)
        await rig.call("light.turn_on", "light.white", rgbw_color=(255, 0, 0, 0), flash="long")
        await shows(strip, (255, 0, 0, 0))
        await rig.call("light.turn_on", "light.white", color_temp_kelvin=6600, flash="long")
        await shows(strip, (0, 0, 0, 255))
    assert "rgbw" not in rig.attribute("light.desk", "supported_color_modes")


async def test_the_effect_s_controls_are_entities(rig, desk):
    assert rig.state(SPEED) == "unavailable"
    await rig.call("light.turn_on", MASTER, effect="Rainbow")
    await animates(desk)
    assert (rig.state(SPEED), rig.state(PALETTE)) == ("50", "Rainbow")
    assert rig.state("number.hypercolor_effect_intensity") == "unavailable"
    await rig.call("number.set_value", SPEED, value=20)
    await rig.engine("save_palette", name="Mine", colors=["blue", "blue"])
    await until(lambda: "Mine" in rig.attribute(PALETTE, "options"))
    await rig.call("select.select_option", PALETTE, option="Mine")
    await shows(desk, BLUE)
    assert rig.attribute(MASTER, "effect") == "Rainbow (palette=Mine, speed=0.2)"


async def test_a_page_s_own_controls_are_the_same_entities(rig):
    head = """<meta property="speed" min="10" max="210" default="60">
        <meta property="palette" type="combobox" values="Ice,Fire">
        <meta property="intensity" type="boolean">"""
    (rig.data_dir / "effects").mkdir()
    (rig.data_dir / "effects" / "tide.html").write_text(page("Tide", head=head))
    await rig.engine("rescan_effects")
    await rig.engine("set_effect", query="tide")
    await rig.until_state(SPEED, "25")
    assert (rig.state(PALETTE), rig.attribute(PALETTE, "options")) == ("Ice", ["Ice", "Fire"])
    assert rig.state("number.hypercolor_effect_intensity") == "unavailable"
    await rig.call("number.set_value", SPEED, value=50)
    await rig.call("select.select_option", PALETTE, option="Fire")
    assert rig.attribute(MASTER, "effect") == "Tide (palette=Fire, speed=110.0)"
    await rig.engine("set_effect", query="rainbow")
    await until(lambda: "Ocean" in rig.attribute(PALETTE, "options"))


async def test_release_and_health(rig, wled):
    await rig.engine("add_device", driver="wled", config=wled.config)
    await rig.until_state("sensor.porch_health", "ok")
    await rig.call("switch.turn_on", "switch.porch_released")
    assert (rig.state("sensor.porch_health"), rig.state("light.porch")) == (
        "released",
        "unavailable",
    )
    await until(lambda: wled.showing() == "preset")
    wled.garbage = b"<html>"
    await rig.call("switch.turn_off", "switch.porch_released")
    await rig.until_state("sensor.porch_health", "unreachable")
    assert "power" in rig.attribute("sensor.porch_health", "advice")


async def test_music_writes_no_state_and_meters_once_a_minute(hass, rig, desk, tmp_path):
    meters = [f"sensor.hypercolor_{key}" for key in ("frame_rate", "audio_level", "tempo")]
    assert [rig.state(each) for each in meters] == [None] * 3
    for entity_id in meters:
        er.async_get(hass).async_update_entity(entity_id, disabled_by=None)
    async_fire_time_changed(hass, dt_util.utcnow() + timedelta(seconds=31))  # It reloads by itself.
    await rig.until_available(meters[0])
    await rig.until_available(MASTER)
    await rig.engine("set_audio_source", kind="file", path=str(write_drums(tmp_path / "a.wav")))

    async def pass_minutes(count):
        for _ in range(count):
            async_fire_time_changed(hass, dt_util.utcnow() + timedelta(seconds=61))
            await asyncio.sleep(0.4)

    await pass_minutes(1)
    assert (await rig.engine("get_status"))["inputs"]["sources"][0]["state"] == "stopped"
    await rig.call("light.turn_on", MASTER, effect="Spectrum")
    await animates(desk)
    rows = async_capture_events(hass, "state_changed")
    await asyncio.sleep(2)
    assert rows == []
    await pass_minutes(10)
    assert 0 < len(rows) <= 30
    assert float(rig.state(meters[0])) > 10
    assert 0 <= float(rig.state(meters[1])) <= 100


async def test_only_bound_entities_are_pushed_and_unavailable_is_not_zero(hass, rig, desk):
    pushed, hub = [], rig.entry.runtime_data
    call = hub.call

    async def spy(command, arguments=None, *role):
        pushed.extend(arguments["values"].items() if command == "set_values" else ())
        return await call(command, arguments, *role)

    hub.call = spy
    hass.states.async_set("sensor.washer", "50")
    hass.states.async_set("sensor.other", "1")
    bind = {"control": "value", "sensor": "sensor.washer"}
    controls = {"track": 0, "one_color": True}
    await rig.engine(
        "show_alert", id="w", effect="gauge", controls=controls, bind=bind, until_cleared=True
    )

    def lit():
        return [pixel != BLACK for pixel in desk.pixels]

    await until(lambda: lit()[:3] == [True] * 3 and lit()[5:] == [False] * 3)
    hass.states.async_set("sensor.washer", "0")
    await shows(desk, BLACK)
    for state in ("unavailable", "drying", "nan"):
        hass.states.async_set("sensor.washer", state)
        await until(lambda: lit() == [True, True, False, False] * 2)
        hass.states.async_set("sensor.washer", "100")
        await until(lambda: all(lit()))
    await asyncio.sleep(1.5)  # An alert reaches the disk within two seconds.
    await rig.crash()
    await until(lambda: pushed[-2:] == [("sensor.washer", 100)] * 2)

    hass.states.async_set("media_player.tv", "playing", {"volume_level": 0.25})
    for sensor, value in (("media_player.tv", 1), ("media_player.tv.volume_level", 0.25)):
        await rig.engine("show_alert", id="w", effect="gauge", bind=bind | {"sensor": sensor})
        await until(lambda sensor=sensor, value=value: (sensor, value) in pushed)
    assert [value for name, value in pushed if name == "sensor.washer"][-1] is None
    assert "sensor.other" not in dict(pushed)
