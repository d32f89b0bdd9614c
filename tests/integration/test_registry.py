"""Devices and scenes appear, rename and disappear with the engine's."""

import pytest
from homeassistant.helpers import device_registry as dr
from homeassistant.helpers import entity_registry as er
from homeassistant.setup import async_setup_component

from tests.integration.rig import MASTER, engine_processes, finish_progress, until
from tests.support.engine import EngineProcess

DESK, EVENING = "light.desk", "scene.hypercolor_evening"
OF_THE_DESK = {DESK, "button.desk_identify", "switch.desk_released", "sensor.desk_health"}
METERS = {f"sensor.hypercolor_{key}" for key in ("frame_rate", "audio_level", "tempo")}
OF_THE_HUB = {
    MASTER,
    "number.hypercolor_effect_speed",
    "number.hypercolor_effect_intensity",
    "select.hypercolor_effect_palette",
    *METERS,
}


@pytest.fixture
async def furnished(rig):
    await rig.engine("add_device", driver="virtual", name="Desk", config={"led_count": 4})
    await rig.engine("create_scene", name="Evening")
    await rig.until_available(DESK)
    await rig.until_available(EVENING)
    return rig


def registered(rig):
    entry_id = rig.entry.entry_id
    entities = er.async_entries_for_config_entry(er.async_get(rig.hass), entry_id)
    devices = dr.async_entries_for_config_entry(dr.async_get(rig.hass), entry_id)
    return {each.entity_id for each in entities}, {each.name for each in devices}


async def rename(rig):
    await rig.engine("update_device", device="Desk", name="Bench")
    await rig.engine("rename_scene", scene="Evening", name="Dusk")
    await until(lambda: er.async_get(rig.hass).async_get(EVENING).original_name == "Dusk", 2)
    await rig.hass.async_block_till_done()


async def test_renames_change_names_and_keep_ids(furnished):
    assert furnished.device(DESK).via_device_id == furnished.device(MASTER).id
    await rename(furnished)
    assert furnished.attribute(DESK, "friendly_name") == "Bench"
    assert furnished.attribute(EVENING, "friendly_name") == "Hypercolor Dusk"
    await furnished.restart()
    entities = {*OF_THE_HUB, *OF_THE_DESK, EVENING}
    assert registered(furnished) == (entities, {"Hypercolor", "Bench"})


async def test_renames_leave_the_users_own_names(hass, furnished):
    dr.async_get(hass).async_update_device(furnished.device(DESK).id, name_by_user="Mine")
    er.async_get(hass).async_update_entity(EVENING, name="Cosy")
    await rename(furnished)
    assert furnished.attribute(DESK, "friendly_name") == "Mine"
    assert furnished.attribute(EVENING, "friendly_name").endswith("Cosy")


async def test_deleted_things_disappear(hass, furnished):
    await furnished.engine("remove_device", device="Desk")
    await furnished.engine("delete_scene", scene="Evening")
    await until(lambda: set(hass.states.async_entity_ids()) == OF_THE_HUB - METERS, 2)
    assert registered(furnished) == (OF_THE_HUB, {"Hypercolor"})
    await furnished.engine("create_scene", name="Evening")
    await furnished.until_available(EVENING)


async def test_things_deleted_meanwhile_are_cleaned_up_at_start(hass, furnished, engine_python):
    await furnished.stop()

    def delete():
        engine = EngineProcess(furnished.data_dir, python=str(engine_python))
        engine.start()
        try:
            engine.call("remove_device", device="Desk")
            engine.call("delete_scene", scene="Evening")
        finally:
            engine.stop()

    await hass.async_add_executor_job(delete)
    await furnished.start()
    await hass.async_block_till_done()
    assert registered(furnished) == (OF_THE_HUB, {"Hypercolor"})
    assert set(hass.states.async_entity_ids()) == OF_THE_HUB - METERS


async def test_a_dead_engine_removes_nothing(furnished):
    before = registered(furnished)
    engine_processes()[0].kill()
    await furnished.until_state(MASTER, "unavailable")
    assert furnished.state(DESK) == furnished.state(EVENING) == "unavailable"
    assert registered(furnished) == before
    await furnished.until_available(DESK)
    assert registered(furnished) == before


async def test_the_delete_button_removes_a_device_but_not_the_hub(hass, furnished, hass_ws_client):
    assert await async_setup_component(hass, "config", {})
    client = await hass_ws_client(hass)

    async def delete(entity_id):
        device_id = furnished.device(entity_id).id
        await client.send_json_auto_id(
            {"type": "config/device_registry/remove", "device_id": device_id}
        )
        return (await client.receive_json())["success"]

    assert not await delete(MASTER)
    assert await delete(DESK)
    assert await furnished.engine_devices() == {}
    assert registered(furnished) == ({*OF_THE_HUB, EVENING}, {"Hypercolor"})


async def test_adding_the_integration_again_brings_everything_back(hass, furnished):
    await hass.config_entries.async_remove(furnished.entry.entry_id)
    assert engine_processes() == []
    flows = hass.config_entries.flow
    form = await flows.async_init("hypercolor", context={"source": "user"})
    await finish_progress(
        flows, await flows.async_configure(form["flow_id"], {"next_step_id": "managed"})
    )
    await furnished.until_available(DESK)
    await furnished.until_available(EVENING)
