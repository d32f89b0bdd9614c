import json
import socket
import wave
from pathlib import Path

import pytest
from pytest_homeassistant_custom_component.common import MockConfigEntry

from custom_components import hypercolor
from custom_components.hypercolor.address import BadAddressError, format_address, parse_address
from tests.integration.rig import MASTER, RED, engine_processes, shows, until
from tests.support.ddp import DdpSink

WORDS = json.loads((Path(hypercolor.__file__).parent / "translations/en.json").read_text())


async def walk(rig, *steps, result=None):
    """Take menu choices and form answers in turn, checking that each step has its words."""
    options = rig.hass.config_entries.options
    result = result or await options.async_init(rig.entry.entry_id)
    for step in steps:
        words = WORDS["options"]["step"][result["step_id"]]
        if isinstance(step, str):
            assert set(result["menu_options"]) <= set(words["menu_options"])
        else:
            assert set(result["data_schema"].schema) <= set(words.get("data", ()))
        answer = {"next_step_id": step} if isinstance(step, str) else step
        result = await options.async_configure(result["flow_id"], answer)
    return result


def suggestions(form):
    fields = form["data_schema"].schema
    return {str(key): key.description["suggested_value"] for key in fields if key.description}


@pytest.fixture
def silent_address():
    with socket.socket() as unheard:
        unheard.bind(("127.0.0.1", 0))
        yield f"127.0.0.1:{unheard.getsockname()[1]}"


async def test_a_wled_is_added_by_address_and_only_once(rig, wled):
    engine = engine_processes()
    answers = {"host": f" {wled.host}:{wled.port} "}
    assert (await walk(rig, "add_wled", answers))["type"] == "create_entry"
    await rig.until_available("light.porch")
    await rig.call("light.turn_on", "light.porch", rgb_color=RED)
    await shows(wled.sink, RED)
    assert len(wled.sink.pixels) == 12
    assert (rig.entry.data, rig.entry.options, engine_processes()) == ({}, {}, engine)

    again = await walk(rig, "add_wled", answers)
    assert again["errors"] == {"base": "refused"}
    assert "already" in again["description_placeholders"]["error"]


async def test_known_wleds_are_offered_until_added(hass, rig, wled):
    address = f"{wled.host}:{wled.port}"
    known = MockConfigEntry(
        domain="wled", title="Eaves", unique_id=wled.mac, data={"host": address}
    )
    known.add_to_hass(hass)
    form = await walk(rig, "add_wled")
    offer = form["data_schema"].schema["host"].config
    assert offer["options"] == [{"value": address, "label": f"Eaves ({address})"}]
    assert offer["custom_value"]
    await walk(rig, {"host": address, "name": "Gutter"}, result=form)
    await rig.until_available("light.gutter")
    assert "options" not in (await walk(rig, "add_wled"))["data_schema"].schema["host"].config


async def test_a_silent_address_can_be_fixed(rig, wled, silent_address):
    typed = {"host": silent_address, "name": "Attic"}
    menu = await walk(rig, "add_wled", typed)
    assert menu["step_id"] == "wled_unreachable"
    assert menu["description_placeholders"]["error"]
    assert await rig.engine_devices() == {}
    form = await walk(rig, "add_wled", result=menu)
    assert suggestions(form) == typed
    await walk(rig, typed | {"host": f"http://{wled.host}:{wled.port}/"}, result=form)
    await rig.until_available("light.attic")


async def test_a_silent_wled_can_be_added_anyway_and_moved(rig, wled, silent_address):
    await walk(rig, "add_wled", {"host": silent_address, "name": "Attic"}, "add_wled_anyway")
    await rig.until_state("light.attic", "unavailable")
    (device_id,) = (await rig.engine("get_lights"))["devices"]
    await walk(rig, "pick_device", {"device": device_id}, {"host": f"{wled.host}:{wled.port}"})
    await rig.until_available("light.attic")


async def test_bad_answers_return_to_the_form(rig):
    form = await walk(rig, "add_wled", {"host": "strip:eighty"})
    assert form["errors"] == {"host": "invalid_address"}
    typed = {"name": "Bar", "host": "127.0.0.1", "port": 70000, "led_count": 10}
    form = await walk(rig, "add_ddp", typed)
    assert "config.port" in form["description_placeholders"]["error"]
    assert suggestions(form) == typed
    assert await rig.engine_devices() == {}


async def test_a_ddp_device_is_added_resized_and_released(rig):
    with DdpSink() as sink:
        typed = {"name": "Bar", "host": "127.0.0.1", "port": sink.port, "led_count": 5}
        await walk(rig, "add_ddp", typed)
        await rig.call("light.turn_on", MASTER, rgb_color=RED)
        await shows(sink, RED)

        (device_id,) = (await rig.engine("get_lights"))["devices"]
        form = await walk(rig, "pick_device", {"device": device_id})
        assert suggestions(form).items() >= (typed | {"released": False}).items()
        await walk(rig, suggestions(form) | {"led_count": 9}, result=form)
        await until(lambda: sink.pixels == [RED] * 9)

        form = await walk(rig, "pick_device", {"device": device_id})
        await walk(rig, suggestions(form) | {"released": True, "name": "Rail"}, result=form)
        assert (await rig.engine_devices())["Rail"]["released"]
        assert rig.state("light.bar") == "unavailable"


async def test_virtual_devices_and_the_demo_room(hass, rig):
    await walk(rig, "add_virtual", {"name": "Grid", "led_count": 16, "rows": 4})
    await walk(rig, "add_virtual_display", {"name": "Dial", "width": 64, "height": 64})
    devices = await rig.engine_devices()
    assert (devices["Grid"]["led_count"], devices["Dial"]["display"]) == (16, True)
    await walk(rig, "add_demo_room", {})
    assert len(hass.states.async_entity_ids("light")) == len(await rig.engine_devices()) + 1 > 3
    assert rig.attribute(MASTER, "effect") in rig.attribute(MASTER, "effect_list")


async def test_the_audio_source_is_chosen_and_dropped(hass, rig):
    form = await walk(rig, "audio_source", "audio_file", {"path": "song.wav"})
    assert form["errors"] == {"base": "refused"}
    with wave.open(hass.config.path("song.wav"), "wb") as song:
        song.setparams((1, 2, 44100, 0, "NONE", ""))
        song.writeframes(bytes(88200))
    assert (await walk(rig, {"path": "song.wav"}, result=form))["type"] == "create_entry"
    assert (await rig.engine("get_status"))["inputs"]["audio"] == "enabled"
    await walk(rig, "audio_source", "audio_none", {})
    assert (await rig.engine("get_status"))["inputs"]["audio"] == "disabled"


async def test_the_audio_inputs_are_the_engines(rig):
    inputs = (await rig.engine("list_audio_inputs"))["inputs"]
    result = await walk(rig, "audio_source", "audio_device")
    if inputs:
        offered = result["data_schema"].schema["name"].config["options"]
        assert {option["value"] for option in offered} == set(inputs)
    else:
        assert result["reason"] == "no_audio_inputs"


async def test_a_stopped_engine_is_reported(rig):
    form = await walk(rig, "add_virtual")
    await rig.stop()
    assert (await walk(rig, {"led_count": 3}, result=form))["reason"] == "engine_unavailable"
    assert (await walk(rig))["reason"] == "engine_unavailable"


def test_addresses():
    for text, config in {
        "wled.local": {"host": "wled.local"},
        "10.0.0.2:81": {"host": "10.0.0.2", "port": 81},
        "fd00::2": {"host": "fd00::2"},
        "[fd00::2]:81": {"host": "fd00::2", "port": 81},
    }.items():
        assert parse_address(text) == config
        assert format_address(config) == text
    for text in ("", " ", ":80", "http://", "strip:99999"):
        with pytest.raises(BadAddressError):
            parse_address(text)
