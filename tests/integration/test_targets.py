import pytest
from homeassistant.exceptions import HomeAssistantError, ServiceValidationError, Unauthorized

from tests.integration.rig import BLACK, BLUE, GREEN, MASTER, RED, engine_processes, shows, until


@pytest.fixture
async def nook(rig, desk, shelf):
    await rig.engine("set_color", color="red")
    await rig.engine("create_zone", name="Nook", members=[{"device": "Shelf"}])
    await rig.until_available("light.nook")
    await rig.call("light.turn_on", "light.nook", rgb_color=GREEN)


async def test_an_alert_covers_lights_devices_or_areas(rig, desk, shelf, nook):
    area = rig.put_in_area("Office", "light.desk")
    for target, on_desk, on_shelf in (
        ({"entity_id": "light.desk"}, BLUE, GREEN),
        ({"entity_id": "light.nook"}, RED, BLUE),
        ({"area_id": area}, BLUE, GREEN),
        ({"device_id": rig.device("light.shelf").id}, RED, BLUE),
        ({"entity_id": [MASTER, "light.desk"]}, BLUE, BLUE),
        ({"devices": ["light.desk"]}, BLUE, GREEN),
        ({"entity_id": "all"}, BLUE, BLUE),
    ):
        await rig.call("hypercolor.show_alert", id="a", color="blue", **target)
        await shows(desk, on_desk)
        await shows(shelf, on_shelf)
    reply = await rig.call("hypercolor.clear_alert", "light.desk", id="a")
    assert len(reply["replies"]) == 1
    await shows(desk, RED)


async def test_layers_go_to_a_zone_or_to_the_masters(rig, desk, shelf, nook):
    lights = [MASTER, "light.nook"]
    await rig.call("hypercolor.add_layer", lights, name="Top", color="blue", blend="add")
    await shows(desk, (255, 0, 255))
    await shows(shelf, (0, 255, 255))
    await rig.call("hypercolor.update_layer", "light.nook", layer="Top", blend="multiply")
    await shows(shelf, BLACK)
    await rig.call("hypercolor.remove_layer", lights, layer="Top")
    await shows(desk, RED)
    await shows(shelf, GREEN)


async def test_presets_and_playlists(rig, desk, shelf):
    await rig.call("hypercolor.set_light", "light.desk", effect="plasma", controls={"speed": 0.2})
    await rig.call("hypercolor.step_control", "light.desk", control="speed", steps=1)
    assert rig.attribute("light.desk", "effect").startswith("Plasma (speed=0.")
    assert rig.attribute("light.shelf", "effect") == "Follow scene"
    await rig.call("hypercolor.save_preset", name="Mine", effect="candle", controls={"speed": 0.1})
    entries = [{"effect": "Mine"}, {"effect": "rainbow"}]
    await rig.call("hypercolor.save_playlist", name="Party", entries=entries)
    await rig.call("hypercolor.start_playlist", playlist="Party")
    assert "Mine" in rig.attribute(MASTER, "effect")
    await rig.call("hypercolor.next_in_playlist")
    assert rig.attribute(MASTER, "effect") == "Rainbow"


async def test_a_target_that_cannot_be_used_changes_nothing(rig, nook):
    empty, before = rig.put_in_area("Attic"), await rig.engine("get_lights")
    for action, data, message in (
        ("show_alert", {"area_id": empty}, "no Hypercolor light"),
        ("show_alert", {"area_id": []}, "no Hypercolor light"),
        ("show_alert", {"entity_id": "light.someone_elses"}, "no Hypercolor light"),
        ("clear_zone", {"entity_id": ["light.desk", "light.nook"]}, "light.desk is a device"),
        ("trigger", {"entity_id": "light.nook"}, "light.nook is not one"),
        ("identify_device", {"entity_id": MASTER}, "light.hypercolor is not one"),
        ("set_light", {"entity_id": MASTER, "device": "Desk"}, "not both"),
        ("set_light", {"entity_id": "light.desk", "effect": "zzzz"}, "zzzz"),
        ("set_color", {"entity_id": "light.desk", "color": "blue"}, "entity_id"),
    ):
        with pytest.raises(ServiceValidationError, match=message):
            await rig.call(f"hypercolor.{action}", **data)
    assert await rig.engine("get_lights") == before
    assert not (await rig.engine("get_status"))["alerts"]


async def test_a_target_on_a_stopped_engine_says_so(rig, desk):
    engine_processes()[0].kill()
    await until(lambda: rig.state(MASTER) == "unavailable")
    with pytest.raises(HomeAssistantError, match="not running"):
        await rig.call("hypercolor.show_alert", "light.desk")


async def test_the_master_steps_for_all_of_its_lights(rig, desk, shelf):
    await rig.call("light.turn_on", MASTER, effect="Plasma")
    for action, data in (("step_control", {"control": "speed", "steps": 1}), ("next_effect", {})):
        before = rig.attribute(MASTER, "effect")
        await rig.call(f"hypercolor.{action}", "all", **data)
        assert rig.attribute(MASTER, "effect") != before
        assert {rig.attribute(f"light.{n}", "effect") for n in ("desk", "shelf")} == {
            "Follow scene"
        }


async def test_a_target_spans_engines_and_a_sleeper_is_cleared_when_it_wakes(rig, pc, desk, users):
    async def alerts(machine):
        return {alert["id"] for alert in (await machine.engine("get_status"))["alerts"]}

    await pc.add()
    both = [pc.master, "light.desk"]
    for name in ("leak", "meeting"):
        await rig.call("hypercolor.show_alert", both, id=name, color="red", until_cleared=True)
    only_pc = {"config_entry_id": pc.entry.entry_id}
    await rig.call("hypercolor.set_light", both, effect="candle", **only_pc)
    assert [rig.attribute(each, "effect") for each in both] == ["Candle", "Follow scene"]
    assert await alerts(rig) == await alerts(pc) == {"leak", "meeting"}

    await pc.sleep()
    await pc.until_state(pc.master, "unavailable")
    await rig.call("hypercolor.clear_alert", both, id="leak")
    with pytest.raises(Unauthorized):
        await rig.call("hypercolor.clear_alert", both, id="meeting", user=users["read"])
    assert await alerts(rig) == {"meeting"}
    await rig.hass.config_entries.async_reload(pc.entry.entry_id)
    await pc.wake()
    await pc.until_available(pc.master)
    await pc.call("hypercolor.get_status", **only_pc)
    assert await alerts(pc) == {"meeting"}
