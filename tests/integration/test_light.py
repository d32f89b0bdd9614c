import asyncio
from unittest.mock import patch

import pytest
from homeassistant.const import EVENT_STATE_CHANGED, EVENT_STATE_REPORTED
from homeassistant.core import callback
from homeassistant.exceptions import ServiceValidationError, Unauthorized
from homeassistant.setup import async_setup_component
from pytest_homeassistant_custom_component.common import async_capture_events

from tests.integration.rig import BLACK, BLUE, GREEN, MASTER, RED, animates, shows, until
from tests.support.engine import Api
from tests.support.pictures import add_asset, bands
from tests.support.pictures import saved as as_file

DESK, SHELF = "light.desk", "light.shelf"


async def test_the_master_colours_dims_and_switches_everything(rig, desk, shelf):
    await rig.call("light.turn_on", MASTER, rgb_color=RED)
    assert rig.attribute(MASTER, "rgb_color") == RED
    assert rig.attribute(MASTER, "effect") == "off"
    assert rig.attribute(DESK, "effect") == "Follow scene"
    await shows(desk, RED)
    await rig.call("light.turn_on", MASTER, brightness=128)
    await shows(shelf, (56, 0, 0))
    await rig.call("light.turn_off", MASTER)
    assert [rig.state(each) for each in (MASTER, DESK, SHELF)] == ["off"] * 3
    assert (await rig.engine("get_status"))["paused"]
    await shows(desk, BLACK)
    await rig.call("light.turn_on", MASTER)
    await shows(desk, (56, 0, 0))


async def test_brightness_and_kelvin_read_back_as_set(rig, desk):
    for entity_id in (MASTER, DESK):
        for brightness in (1, 2, 127, 254, 255):
            await rig.call("light.turn_on", entity_id, brightness=brightness)
            assert rig.attribute(entity_id, "brightness") == brightness
        await rig.call("light.turn_on", entity_id, color_temp_kelvin=2700)
        assert rig.attribute(entity_id, "color_mode") == "color_temp"
        assert rig.attribute(entity_id, "color_temp_kelvin") == 2700
    await until(lambda: desk.pixels and desk.pixels[0][0] > desk.pixels[0][1] > desk.pixels[0][2])


async def test_an_effect_from_the_list_animates(rig, desk):
    effects = rig.attribute(MASTER, "effect_list")
    assert "Rainbow" in effects
    assert rig.attribute(DESK, "effect_list") == ["Follow scene", *effects]
    await rig.call("light.turn_on", MASTER, effect="Rainbow")
    assert rig.attribute(MASTER, "effect") == "Rainbow"
    assert rig.attribute(MASTER, "rgb_color") is not None
    await animates(desk)


async def test_a_transition_fades(rig, desk):
    await rig.call("light.turn_on", MASTER, rgb_color=RED)
    await shows(desk, RED)
    start = len(desk.frames)
    await rig.call("light.turn_off", MASTER, transition=1)
    await shows(desk, BLACK)
    assert len({frame[0] for frame in desk.frames[start:]}) > 4


async def test_a_device_has_its_own_look_until_it_follows_the_scene(rig, desk, shelf):
    await rig.call("light.turn_on", MASTER, rgb_color=RED)
    await rig.call("light.turn_on", DESK, rgb_color=BLUE, brightness=128)
    await shows(desk, (0, 0, 56))
    await shows(shelf, RED)
    await rig.call("light.turn_off", SHELF)
    await shows(shelf, BLACK)
    assert rig.state(MASTER) == "on"
    await rig.call("light.turn_on", DESK, effect="Follow scene", brightness=255)
    await shows(desk, RED)


async def test_one_device_turned_on_in_the_dark_lights_alone(rig, desk, shelf):
    await rig.call("light.turn_on", MASTER, rgb_color=RED)
    await rig.call("light.turn_off", MASTER)
    await rig.call("light.turn_on", DESK)
    await shows(desk, RED)
    await shows(shelf, BLACK)
    assert rig.state(SHELF) == "off"
    await rig.call("light.turn_on", MASTER)
    await shows(shelf, RED)


async def test_a_restart_changes_nothing(rig, desk, shelf):
    await rig.call("light.turn_on", MASTER, effect="Plasma", brightness=200)
    await rig.call("light.turn_on", DESK, color_temp_kelvin=3000, brightness=99)
    await rig.call("light.turn_off", SHELF)
    await shows(shelf, BLACK)
    before, dark_since = looks(rig), len(shelf.frames)
    await rig.restart()
    await rig.until_available(DESK)
    await rig.until_available(SHELF)
    assert looks(rig) == before
    await until(lambda: len(shelf.frames) > dark_since)
    assert {pixel for frame in shelf.frames[dark_since:] for pixel in frame} == {BLACK}


def looks(rig):
    return {
        state.entity_id: (state.state, state.attributes)
        for state in rig.hass.states.async_all("light")
    }


@pytest.mark.parametrize("order", [(MASTER, DESK, SHELF), (SHELF, DESK, MASTER)])
async def test_snapshots_restore_in_any_order(rig, desk, shelf, order):
    async def own_look_and_off():
        await rig.engine("set_effect", query="plasma", controls={"speed": 0.8})
        await until(lambda: "speed" in (rig.attribute(MASTER, "effect") or ""))
        await rig.call("light.turn_on", DESK, rgb_color=BLUE)
        await rig.call("light.turn_off", SHELF)

    async def same_own_look_under_another_effect():
        await rig.call("light.turn_on", MASTER, effect="Rainbow")
        await rig.call("light.turn_on", DESK, rgb_color=BLUE)

    async def following_white():
        await rig.call("light.turn_on", MASTER, color_temp_kelvin=2700, brightness=77)
        await rig.call("light.turn_on", DESK, effect="Follow scene")
        await rig.call("light.turn_on", SHELF, effect="Rainbow", brightness=30)

    async def all_off():
        await rig.call("light.turn_off", MASTER)

    async def one_lit():
        await rig.call("light.turn_on", SHELF, rgb_color=GREEN)

    setups = (
        own_look_and_off,
        same_own_look_under_another_effect,
        following_white,
        all_off,
        one_lit,
    )
    saved = {}
    for setup in setups:
        await setup()
        await rig.call("scene.create", scene_id=setup.__name__, snapshot_entities=list(order))
        saved[f"scene.{setup.__name__}"] = looks(rig)

    for origin in saved:
        for target in saved:
            await rig.call("scene.turn_on", origin)
            await rig.call("scene.turn_on", target)
            assert looks(rig) == saved[target], f"from {origin} to {target}"
    await rig.call("scene.turn_on", "scene.own_look_and_off")
    await shows(desk, BLUE)
    await shows(shelf, BLACK)


@pytest.mark.parametrize("light", [MASTER, "light.desk"])
async def test_a_snapshot_of_a_deleted_asset_is_refused_and_the_look_goes_on(
    hass, rig, desk, light
):
    await hass.async_add_executor_job(add_asset, Api.of(rig.data_dir), "Flag", as_file(bands(RED)))
    await rig.call("hypercolor.show_asset", light, asset="Flag")
    await rig.call("scene.create", scene_id="flag", snapshot_entities=[light])
    await rig.call("light.turn_on", light, rgb_color=BLUE)
    await shows(desk, BLUE)
    await rig.call("scene.turn_on", "scene.flag")
    await shows(desk, RED)

    await rig.call("light.turn_on", light, rgb_color=BLUE)
    await rig.engine("delete_asset", asset="Flag")
    with pytest.raises(ServiceValidationError, match=r"Flag.*deleted"):
        await rig.call("scene.turn_on", "scene.flag")
    assert rig.attribute(light, "rgb_color") == BLUE
    await shows(desk, BLUE)


@pytest.fixture(autouse=True)
async def _home_assistant_scenes(hass):
    assert await async_setup_component(hass, "scene", {})


async def test_one_callers_mistake_does_not_fail_anothers_call(rig, desk, shelf):
    bad, good = await asyncio.gather(
        rig.call("light.turn_on", DESK, effect="No such effect"),
        rig.call("light.turn_on", SHELF, rgb_color=GREEN),
        return_exceptions=True,
    )
    assert isinstance(bad, ServiceValidationError)
    assert good is None
    await shows(shelf, GREEN)


async def test_one_call_to_several_lights_is_one_command(rig, desk, shelf):
    hub = rig.entry.runtime_data
    with patch.object(hub, "call", wraps=hub.call) as spy:
        await rig.call("light.turn_on", [DESK, MASTER, SHELF], rgb_color=GREEN)
    assert [len(call.args[1]["lights"]) for call in spy.call_args_list] == [3]


async def test_a_change_writes_only_the_entities_that_it_concerns(hass, rig, desk, shelf):
    await rig.call("light.turn_on", MASTER, rgb_color=RED)
    written = async_capture_events(hass, EVENT_STATE_CHANGED)
    hass.bus.async_listen(
        EVENT_STATE_REPORTED,
        callback(lambda event: written.append(event)),
        callback(lambda _: True),
    )
    await rig.call("light.turn_on", DESK, rgb_color=BLUE)
    await hass.async_block_till_done()
    assert [event.data["entity_id"] for event in written] == [DESK]


async def test_lights_follow_entity_permissions(rig, users):
    await rig.call("light.turn_off", MASTER, user=users["control"])
    with pytest.raises(Unauthorized):
        await rig.call("light.turn_on", MASTER, user=users["read"])
    assert rig.state(MASTER) == "off"
    assert rig.hass.states.get(MASTER).context.user_id == users["control"].id
