"""Dialogs whose engine, device or input goes away while they are open."""

import signal

from custom_components.hypercolor import client, forms
from tests.integration.dialog import Dialog, change
from tests.integration.rig import engine_processes, until


async def test_a_device_is_removed_under_its_dialog(rig, desk):
    dialog = await change(rig, "Desk")
    await rig.engine("remove_device", device="Desk")
    await until(lambda: rig.state("light.desk") is None)
    assert (await dialog.walk("edit_device")).step == "device_removed"


async def test_the_engine_stops_answering_under_a_dialog(hass, rig, monkeypatch):
    scan, audio = await Dialog.add_device(hass), await Dialog.configure(rig, "audio_source")
    (engine,) = engine_processes()
    engine.send_signal(signal.SIGSTOP)
    try:
        with monkeypatch.context() as patch:
            patch.setattr(client, "COMMAND_TIMEOUT", 0.05)
            assert (await audio.walk("audio_device")).step == "engine_unavailable"
            await scan.walk("scan")
            flows, flow_id = hass.config_entries.flow, scan.result["flow_id"]
            await until(lambda: flows.async_get(flow_id)["step_id"] != "scan")
    finally:
        engine.send_signal(signal.SIGCONT)
    assert "did not answer" in (await scan.wait()).text


async def test_a_machine_without_sound_says_so(rig):
    assert (await Dialog.configure(rig, "audio_source", "audio_device")).step == "no_audio_inputs"


def test_a_setting_of_a_kind_that_has_no_field_is_edited_as_yaml():
    assert forms._selector("pins", {"type": "object"}).selector_type == "object"
