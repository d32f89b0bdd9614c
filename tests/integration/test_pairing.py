import json

from homeassistant.components.repairs import repairs_flow_manager
from homeassistant.setup import async_setup_component
from pytest_homeassistant_custom_component.common import MockConfigEntry
from pytest_homeassistant_custom_component.components.diagnostics import (
    get_diagnostics_for_config_entry,
)

from custom_components.hypercolor import config_flow, flow_steps
from tests.integration.dialog import WORDS, Dialog, add_by_hand, change
from tests.integration.rig import cards, issues, until
from tests.support.hue import SOFA, FakeBridge

LIGHT = "light.shapes_4a3b"


async def add_paired(rig, panels):
    panels.press_button()
    await rig.engine("add_device", driver="nanoleaf", config=panels.config)
    await rig.until_available(LIGHT)


async def open_card(hass, unstarted, panels):
    data = {"host": f"{panels.host}:{panels.port}"}
    MockConfigEntry(domain="nanoleaf", unique_id=panels.name, data=data).add_to_hass(hass)
    await unstarted.start()
    await until(lambda: cards(hass))
    return await (await Dialog.of_card(hass, *cards(hass))).walk({})


async def test_pairing_times_out_and_is_tried_again(hass, rig, panels, monkeypatch):
    with monkeypatch.context() as hurried:
        hurried.setattr(flow_steps, "PAIRING_TIMEOUT", 0.2)
        dialog = await add_by_hand(hass, "nanoleaf", {"Address": panels.host, "Port": panels.port})
        assert "power button" in dialog.text
        assert (await dialog.wait()).step == "pair_timeout"
    assert await rig.engine_devices() == {}
    await dialog.walk({})
    panels.press_button()
    assert (await dialog.wait()).step == "added"
    await rig.until_available(LIGHT)
    assert len(panels.issued) == 1


async def test_a_failure_while_pairing_returns_to_the_form(hass, rig, panels):
    typed = {"Address": panels.host, "Port": panels.port, "Name": "Hall"}
    dialog = await add_by_hand(hass, "nanoleaf", typed)
    panels.garbage = 500, None
    await dialog.wait()
    assert (dialog.values, dialog.result["errors"]) == (typed, {"base": "refused"})


async def test_a_card_lasts_until_it_has_told_of_the_pairing(hass, unstarted, installer, panels):
    dialog = await open_card(hass, unstarted, panels)
    panels.press_button()
    await unstarted.until_available(LIGHT)
    assert (await dialog.wait()).step == "added"
    assert cards(hass) == []


async def test_a_card_whose_dialog_was_closed_goes_too(
    hass, unstarted, installer, panels, monkeypatch
):
    monkeypatch.setattr(config_flow, "PAIRED_CARD_WAIT", 0.1)
    await open_card(hass, unstarted, panels)
    panels.press_button()
    await until(lambda: not cards(hass))
    await unstarted.until_available(LIGHT)


async def test_a_revoked_key_raises_a_repair_that_pairs_again(hass, rig, panels):
    assert await async_setup_component(hass, "repairs", {})
    await add_paired(rig, panels)
    panels.tokens.clear()
    await rig.restart()
    await until(lambda: issues(hass))
    flows, (issue_id,) = repairs_flow_manager(hass), issues(hass)
    first = await flows.async_init("hypercolor", context={"issue_id": issue_id})
    dialog = await Dialog(flows, WORDS["issues"]["unpaired"]["fix_flow"], first).walk({})
    panels.press_button()
    assert (await dialog.wait()).type == "create_entry"
    await rig.until_available(LIGHT)
    assert issues(hass) == {}


async def test_pairing_again_from_the_menu_leaks_no_key(hass, hass_client, rig, panels):
    await add_paired(rig, panels)
    panels.tokens.clear()
    await rig.restart()
    await until(lambda: issues(hass))
    report = await get_diagnostics_for_config_entry(hass, hass_client, rig.entry)
    assert report["get_devices"]["devices"][0]["advice"] == "pair it again"
    assert report["diagnose"]["checks"]

    dialog = await change(rig, panels.name, "pair_again", {})
    panels.press_button()
    await dialog.wait()
    await rig.until_available(LIGHT)
    assert issues(hass) == {}
    seen = json.dumps([report, rig.entry.runtime_data.devices, rig.entry.as_dict()], default=str)
    for secret in (*panels.issued, (rig.data_dir / "token").read_text().strip()):
        assert secret not in seen


async def test_a_discovered_bridge_lists_its_areas(
    hass, hass_client, unstarted, installer, monkeypatch
):
    monkeypatch.setattr(flow_steps, "PAIRING_INTERVAL", 0.05)
    with FakeBridge() as bridge:
        bridge.add_area("Büro", SOFA[:2])
        data = {"host": f"{bridge.host}:{bridge.port}"}
        MockConfigEntry(domain="hue", unique_id=bridge.bridge_id, data=data).add_to_hass(hass)
        await unstarted.start()
        await until(lambda: cards(hass))
        dialog = await (await Dialog.of_card(hass, *cards(hass))).walk({})
        bridge.press_button()
        assert "several entertainment areas" in (await dialog.wait()).error
        area = dialog.result["data_schema"].schema[dialog.fields["Area"]]
        assert area.config["options"] == ["Büro", "Lounge"]
        assert (await dialog.walk({"Area": "Büro"})).step == "added"
        assert (list(await unstarted.engine_devices()), len(bridge.tokens)) == (["Büro"], 1)
        report = str(await get_diagnostics_for_config_entry(hass, hass_client, unstarted.entry))
        assert not any(key in report for key in bridge.issued)
        await unstarted.stop()
