import asyncio
from itertools import pairwise

from tests.integration.bulbs import add_bulbs
from tests.integration.rig import BLUE, MASTER, RED, until


async def adopt(rig, *entity_ids):
    for entity_id in entity_ids:
        await rig.engine("add_device", driver="ha_light", config={"entity_id": entity_id})


async def lit_bulbs(rig, count, delay=0.05):
    mesh, bulbs = await add_bulbs(rig.hass, count, delay)
    await rig.start()
    await rig.call("light.turn_on", MASTER, rgb_color=RED)
    await adopt(rig, *(bulb.entity_id for bulb in bulbs))
    await until(lambda: all(bulb.rgb_color == RED for bulb in bulbs), 20)
    return mesh, bulbs


async def test_twenty_slow_bulbs_share_one_budget_and_get_only_fresh_colors(unstarted, installer):
    rig = unstarted
    mesh, bulbs = await lit_bulbs(rig, 20, delay=0.55)
    start = len(mesh.commands)
    await rig.call("light.turn_on", MASTER, effect="Rainbow")
    await until(lambda: len({name for _, name, *_ in mesh.commands[start:]}) == 20, 20)
    assert len(mesh.commands) - start <= 21
    assert max(data["transition"] for *_, data in mesh.commands[start:]) > 3
    await rig.call("light.turn_on", MASTER, rgb_color=BLUE, brightness=100)
    await asyncio.sleep(0.5)
    start = len(mesh.commands)
    await until(lambda: all(bulb.rgb_color == BLUE for bulb in bulbs), 20)
    await asyncio.sleep(1.2)
    assert {(data["rgb_color"], data["brightness"]) for *_, data in mesh.commands[start:]} == {
        (BLUE, 100)
    }
    assert len(mesh.commands) - start <= 20
    assert mesh.most_in_flight == 2
    assert min(b[0] - a[0] for a, b in pairwise(mesh.commands)) > 0.2


async def test_a_person_s_off_is_never_undone(unstarted, installer):
    rig = unstarted
    mesh, (lamp, other) = await lit_bulbs(rig, 2, delay=0.4)
    await rig.call("light.turn_on", MASTER, effect="Rainbow")
    start = len(mesh.commands)
    await until(lambda: [name for _, name, *_ in mesh.commands[start:]][-1:] == [lamp.entity_id])
    lamp.switch(False)  # While a command to light it is on its way.
    await rig.until_state("sensor.lamp_0_bulb_health", "contested")
    await asyncio.sleep(1.2)
    start = len(mesh.commands)
    await rig.restart()
    await rig.call("light.turn_on", MASTER, rgb_color=BLUE)
    await until(lambda: other.rgb_color == BLUE)
    await asyncio.sleep(1.2)
    assert not lamp.is_on
    assert lamp.entity_id not in {name for _, name, *_ in mesh.commands[start:]}
    lamp.switch(True)
    await until(lambda: lamp.rgb_color == BLUE)

    lamp.switch(False)
    await rig.call("light.turn_off", MASTER)
    await until(lambda: not other.is_on)
    other.switch(True)  # With the engine dark, a bulb is an ordinary lamp.
    await rig.restart()
    await asyncio.sleep(1.2)
    assert (lamp.is_on, other.is_on) == (False, True)
    await rig.call("light.turn_on", MASTER)
    await until(lambda: lamp.is_on)


async def test_release_and_removal_put_back_the_earlier_state_after_a_restart(unstarted, installer):
    rig = unstarted
    mesh, (released, removed, switched_off) = await lit_bulbs(rig, 3)
    await rig.restart()
    await rig.until_state("sensor.lamp_2_bulb_health", "ok")
    await asyncio.sleep(1)
    switched_off.switch(False)
    await rig.call("switch.turn_on", ["switch.lamp_0_bulb_released", "switch.lamp_2_bulb_released"])
    await rig.engine("remove_device", device="Lamp 1")
    await until(lambda: released.color_mode == removed.color_mode == "color_temp")
    assert {(b.brightness, b.color_temp_kelvin) for b in (released, removed)} == {(77, 2700)}
    start = len(mesh.commands)
    await rig.call("light.turn_on", MASTER, rgb_color=BLUE)
    await asyncio.sleep(1.2)
    assert (mesh.commands[start:], switched_off.is_on) == ([], False)
    await rig.call("switch.turn_off", "switch.lamp_0_bulb_released")
    await until(lambda: released.rgb_color == BLUE)


async def test_a_bulb_that_fails_or_loses_power_is_named_and_rejoins(unstarted, installer, caplog):
    rig = unstarted
    mesh, (lamp,) = await lit_bulbs(rig, 1)
    lamp.is_broken = True
    await rig.call("light.turn_on", MASTER, rgb_color=BLUE)
    await until(lambda: len(mesh.commands) >= 3)
    lamp.is_broken = False
    await until(lambda: lamp.rgb_color == BLUE)
    assert caplog.text.count("did not take a command") == 1
    lamp.switch(True, available=False)
    await rig.until_state("sensor.lamp_0_bulb_health", "unreachable")
    lamp._attr_rgb_color = RED
    lamp.switch(True)
    await until(lambda: lamp.rgb_color == BLUE)


async def test_our_own_lights_cannot_be_adopted(hass, rig, desk):
    hass.states.async_set("light.all", "on", {"entity_id": ["light.all", "light.inner"]})
    hass.states.async_set("light.inner", "on", {"entity_id": ["light.desk"]})
    flows = hass.config_entries.flow
    step = await flows.async_init("hypercolor", context={"source": "user"})
    for answer in ({"next_step_id": "pick_driver"}, {"driver": "ha_light"}):
        step = await flows.async_configure(step["flow_id"], answer)
    for entity_id in (MASTER, "light.all"):
        step = await flows.async_configure(step["flow_id"], {"setting_1": entity_id})
        assert "own lights" in step["description_placeholders"]["error"]

    await adopt(rig, "light.desk", "light.nowhere")
    await rig.until_state("sensor.desk_bulb_health", "unreachable")
    assert "own lights" in rig.attribute("sensor.desk_bulb_health", "problem")
    await rig.until_state("sensor.nowhere_bulb_health", "unreachable")
