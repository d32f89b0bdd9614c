"""A second real engine plays the PC."""

import asyncio
import io
import logging
import wave
from functools import partial

import pytest
from homeassistant.components.repairs import repairs_flow_manager
from homeassistant.helpers.aiohttp_client import async_get_clientsession
from homeassistant.setup import async_setup_component
from pytest_homeassistant_custom_component.components.diagnostics import (
    get_diagnostics_for_config_entry,
)

from custom_components.hypercolor import identity, remote
from custom_components.hypercolor.client import Client, Endpoint
from custom_components.hypercolor.errors import EngineUnavailableError
from tests.integration.dialog import WORDS, Dialog, change
from tests.integration.rig import MASTER, RED, cards, issues, shows, until
from tests.integration.test_discovery import announce
from tests.support.appliance import serving_json
from tests.support.engine import Api


@pytest.fixture
def web_server():
    with serving_json("127.0.0.1", 0, lambda *_: (200, {"details": {"id": 1}})) as port:
        yield f"127.0.0.1:{port}"


async def reconfigure(rig):
    flows = rig.hass.config_entries.flow
    context = {"source": "reconfigure", "entry_id": rig.entry.entry_id}
    return Dialog(flows, WORDS["config"], await flows.async_init("hypercolor", context=context))


async def test_the_form_says_what_is_wrong(hass, rig, pc, web_server, silent_address, monkeypatch):
    own = Api.of(rig.data_dir)
    dialog = await Dialog.add_device(hass, "remote")
    for answers, error in (
        ({"Address": "http://"}, "Enter a host name"),
        ({"Address": silent_address}, "No engine answered"),
        ({"Address": web_server}, "not a Hypercolor engine"),
        ({"Token": "wröng"}, "not this engine's token"),
        ({"Address": own.url, "Token": own.token}, "Home Assistant runs itself"),
    ):
        assert error in (await dialog.walk(pc.answers | answers)).error
    with monkeypatch.context() as patch:
        patch.setattr(identity, "API_VERSION", 99)
        assert "version 3 of the Hypercolor API" in (await dialog.walk(pc.answers)).error
    assert (await dialog.walk(pc.answers)).type == "create_entry"
    assert (await Dialog.add_device(hass, "remote", pc.answers)).step == "engine_already_added"
    assert (await reconfigure(rig)).step == "nothing_to_reconfigure"


async def test_two_engines_keep_to_their_own(hass, hass_client, rig, pc, wled):
    await pc.add()
    by_hand = ("add", "pick_driver", {"Kind of device": "wled"})
    dialog = await Dialog.configure(pc, *by_hand, {"Address": f"{wled.host}:{wled.port}"})
    assert dialog.step == "added"
    await change(pc, "Porch", "edit_device", {"Name": "Case"})
    assert (list(await pc.engine_devices()), await rig.engine_devices()) == (["Case"], {})
    await pc.call("light.turn_on", pc.master, rgb_color=RED, brightness=255)
    await shows(wled.sink, RED)
    assert (await announce(hass, wled))["reason"] == "already_added"

    await rig.call("hypercolor.set_effect", query="plasma")
    assert (rig.attribute(MASTER, "effect"), rig.attribute(pc.master, "effect")) == (
        "Plasma",
        "off",
    )

    hass.states.async_set("light.lamp", "on", {"supported_color_modes": ["rgb"]})
    drivers = (await pc.engine("list_drivers"))["drivers"]
    (bulb,) = (each["id"] for each in drivers if "entity_id" in each["config"]["properties"])
    adopt = ("add", "pick_driver", {"Kind of device": bulb}, {"Light": "light.lamp"})
    await rig.engine("add_device", driver=bulb, config={"entity_id": "light.lamp"})
    await rig.call("hypercolor.get_status")
    assert "already added to Hypercolor" in (await Dialog.configure(pc, *adopt)).error

    silence = io.BytesIO()
    with wave.open(silence, "wb") as sound:
        sound.setparams((1, 2, 8000, 0, "NONE", ""))
        sound.writeframes(bytes(160_000))
    with serving_json("127.0.0.1", 0, lambda *_: (200, silence.getvalue())) as port:
        url = f"http://me:sesame@127.0.0.1:{port}/sesame.wav?key=sesame"
        await pc.engine("set_audio_source", kind="url", url=url)
    for each in (rig, pc):
        report = await get_diagnostics_for_config_entry(hass, hass_client, each.entry)
        assert report["connected"]
        assert Api.of(each.data_dir).token not in str(report)
        assert "sesame" not in str(report)


async def test_an_agent_reaches_either_engine(hass_client, rig, pc):
    await pc.add()
    client = await hass_client()
    call = {"name": "set_effect", "arguments": {"query": "plasma"}}
    post = partial(
        client.post,
        "/api/hypercolor/mcp",
        json={"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": call},
        headers={"Accept": "application/json, text/event-stream"},
    )
    assert (await post(params={"config_entry_id": "unknown"})).status == 503
    await (await post(params={"config_entry_id": pc.entry.entry_id})).read()
    await until(lambda: rig.attribute(pc.master, "effect") == "Plasma")
    assert rig.attribute(MASTER, "effect") != "Plasma"
    await (await post()).read()
    await until(lambda: rig.attribute(MASTER, "effect") == "Plasma")


async def test_a_discovered_engine_asks_for_its_token(hass, rig, pc, silent_address):
    silent_port = int(silent_address.rpartition(":")[2])
    assert (await pc.announce(silent_port))["reason"] == "not_an_engine"
    assert (await pc.announce(engine_id="../other"))["reason"] == "not_an_engine"
    card = await pc.announce()
    await rig.engine("add_demo_room")
    await rig.call("hypercolor.get_status")
    dialog = await Dialog.of_card(hass, card)
    assert pc.host in dialog.text
    await dialog.walk({"Token": pc.token})
    assert dialog.result["data"] == {"host": pc.host, "port": pc.port, "token": pc.token}


async def test_a_refused_connection_does_not_give_away_the_token(hass, pc):
    wrong = Endpoint(f"http://{pc.address}", "sesame")
    with pytest.raises(EngineUnavailableError, match="401") as refusal:
        await Client.connect(async_get_clientsession(hass), wrong)
    assert "sesame" not in str(refusal.value)


async def test_a_night_asleep_is_one_log_line(pc, caplog):
    await pc.add()
    caplog.set_level(logging.INFO)
    caplog.clear()
    await pc.sleep()
    await pc.until_state(pc.master, "unavailable")
    await asyncio.sleep(0.3)
    await pc.wake()
    await pc.until_available(pc.master)
    await until(lambda: "is back" in caplog.text)
    gone, back = (each for each in caplog.records if each.name == "custom_components.hypercolor")
    assert ("is unavailable" in gone.getMessage(), back.levelno) == (True, logging.INFO)
    assert issues(pc.hass) == {}


async def test_only_the_engine_itself_moves_the_entry(hass, pc, monkeypatch):
    await pc.add()
    monkeypatch.setattr(remote, "RETRY_DELAYS", (600,))
    await pc.sleep()
    old, pc.port = pc.port, 9431
    await pc.wake()
    heard = []

    def pass_on(_method, path, headers, _body):
        heard.append(str(headers))
        challenge = {"X_Hypercolor_Challenge": headers["X-Hypercolor-Challenge"]}
        return pc.process.post(path, Authorization=None, **challenge)

    def claim(*request):
        status, reply = pass_on(*request)
        return status, reply | {"details": reply["details"] | {"port": port}}

    for answer in (pass_on, claim):
        with serving_json(pc.host, 0, answer) as port:
            await pc.announce(port)
    assert (len(heard), pc.entry.data["port"]) == (2, old)
    assert pc.token not in str(heard)

    await pc.announce()
    await pc.until_available(pc.master)
    assert pc.entry.data["port"] == pc.port


async def test_a_new_token_and_a_new_address_are_entered(hass, pc):
    await pc.add()
    await pc.sleep()
    (pc.data_dir / "token").unlink()
    await pc.wake()
    await until(lambda: cards(hass))
    (card,) = cards(hass)
    dialog = await Dialog.of_card(hass, card)
    assert "not this engine's token" in (await dialog.walk({"Token": "old"})).error
    assert (await dialog.walk({"Token": pc.token})).step == "reauth_successful"
    await pc.until_available(pc.master)

    await pc.sleep()
    old, pc.port = pc.address, 9432
    await pc.wake()
    dialog = await reconfigure(pc)
    assert dialog.values == {"Address": old}
    assert (await dialog.walk({"Address": pc.address})).step == "reconfigure_successful"
    await pc.until_available(pc.master)

    await pc.sleep()
    (pc.data_dir / "id").unlink()
    await pc.wake()
    assert "A different engine" in (await (await reconfigure(pc)).walk({})).error
    assert pc.state(pc.master) == "unavailable"


async def test_another_api_version_raises_an_issue_until_it_is_mended(hass, pc, monkeypatch):
    await pc.add()
    with monkeypatch.context() as patch:
        patch.setattr(identity, "API_VERSION", 99)
        assert await hass.config_entries.async_reload(pc.entry.entry_id)
        (issue,) = issues(hass).values()
        text = WORDS["issues"][issue.translation_key]["description"]
        assert "speaks version 99" in text.format_map(issue.translation_placeholders)
        assert pc.state(pc.master) == "unavailable"
    await pc.until_available(pc.master)
    assert issues(hass) == {}


async def test_a_remote_device_is_paired_again_from_repairs(hass, pc, panels):
    assert await async_setup_component(hass, "repairs", {})
    await pc.add()
    panels.press_button()
    await pc.engine("add_device", driver="nanoleaf", config=panels.config)
    panels.tokens.clear()
    await until(lambda: issues(hass), 30)
    (issue_id,) = issues(hass)
    repairs = repairs_flow_manager(hass)
    form = await repairs.async_init("hypercolor", data={"issue_id": issue_id})
    panels.press_button()
    assert (await repairs.async_configure(form["flow_id"], {}))["type"] == "create_entry"
    assert len(panels.tokens) == 1
