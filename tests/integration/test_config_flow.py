from homeassistant.helpers import device_registry as dr

from custom_components.hypercolor.environment import BuildError
from tests.integration.dialog import Dialog
from tests.integration.rig import MASTER, finish_progress, issues, until


async def start_flow(hass):
    return await hass.config_entries.flow.async_init("hypercolor", context={"source": "user"})


async def test_confirming_gives_a_running_engine(hass, installer):
    flows = hass.config_entries.flow
    form = await start_flow(hass)
    assert form["menu_options"] == ["managed", "remote"]
    result = await finish_progress(
        flows, await flows.async_configure(form["flow_id"], {"next_step_id": "managed"})
    )
    assert (result["type"], result["title"], result["data"]) == ("create_entry", "Hypercolor", {})
    await until(lambda: hass.states.get(MASTER))
    await hass.async_block_till_done()
    assert set(hass.states.async_entity_ids()) == {
        MASTER,
        "number.hypercolor_effect_speed",
        "number.hypercolor_effect_intensity",
        "select.hypercolor_effect_palette",
    }
    devices = dr.async_entries_for_config_entry(dr.async_get(hass), result["result"].entry_id)
    assert [device.name for device in devices] == ["Hypercolor"]


async def test_there_is_one_managed_entry(hass, unstarted, installer):
    dialog = await Dialog.add_device(hass, "user")
    assert dialog.title == "The engine is not running"
    await unstarted.start()
    assert (await dialog.walk("user")).step == "add"


async def test_a_second_machine_can_be_added_while_the_managed_engine_is_away(hass, unstarted):
    assert list((await Dialog.add_device(hass, "remote")).fields) == ["Address", "Token"]


async def test_a_failed_installation_shows_its_cause_and_can_be_tried_again(hass, installer):
    flows = hass.config_entries.flow
    installer.side_effect = BuildError("No space left\n<b>on device</b>")
    form = await start_flow(hass)
    retry = await finish_progress(
        flows, await flows.async_configure(form["flow_id"], {"next_step_id": "managed"})
    )
    assert retry["step_id"] == "retry"
    assert retry["description_placeholders"]["cause"] == "    No space left\n    <b>on device</b>"
    assert list(issues(hass)) == ["install_failed"]
    assert hass.config_entries.async_entries("hypercolor") == []

    assert (await flows.async_configure(form["flow_id"]))["step_id"] == "retry"
    installer.side_effect = None
    result = await finish_progress(flows, await flows.async_configure(form["flow_id"], {}))
    assert result["type"] == "create_entry"
    assert issues(hass) == {}
