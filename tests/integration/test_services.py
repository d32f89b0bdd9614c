import json
from pathlib import Path

import pytest
import yaml
from homeassistant.core import Context, SupportsResponse
from homeassistant.exceptions import ServiceValidationError, Unauthorized, UnknownUser
from homeassistant.helpers.selector import validate_selector
from homeassistant.helpers.service import async_get_all_descriptions
from homeassistant.setup import async_setup_component

from custom_components import hypercolor
from custom_components.hypercolor.action_table import ACTIONS
from tests.integration.rig import MASTER, engine_processes, shows

FOLDER = Path(hypercolor.__file__).parent


async def test_home_assistant_loads_the_descriptions(hass):
    assert await async_setup_component(hass, "hypercolor", {})
    loaded = (await async_get_all_descriptions(hass))["hypercolor"]
    assert all("config_entry_id" in action["fields"] for action in loaded.values())


async def test_descriptions_match_the_engines_commands(hass, rig):
    commands = {each["name"]: each for each in (await rig.engine("list_commands"))["commands"]}
    described = yaml.safe_load((FOLDER / "services.yaml").read_text())
    words = json.loads((FOLDER / "translations/en.json").read_text())["services"]
    assert set(described) == set(hass.services.async_services_for_domain("hypercolor"))
    assert {name for name, each in commands.items() if each["mcp"] == "core"} < set(described)
    assert not set("{}<>") & set("".join(str(text) for text in texts(words)))
    for name, action in described.items():
        arguments = set(commands[name]["input_schema"].get("properties", {})) - {"on"}
        assert (
            {*arguments, "config_entry_id"} == set(action["fields"]) == set(words[name]["fields"])
        )
        only = hass.services.supports_response("hypercolor", name) is SupportsResponse.ONLY
        assert only == commands[name]["read_only"], name
        for field in action["fields"].values():
            validate_selector(field["selector"])


def texts(words):
    for part in words.values():
        yield from texts(part) if isinstance(part, dict) else [part]


async def test_actions_change_the_lights_and_respond(hass, rig, desk):
    await hass.services.async_call("hypercolor", "set_color", {"color": "red"}, blocking=True)
    reply = await rig.call(
        "hypercolor.set_brightness", brightness=50.0, config_entry_id=rig.entry.entry_id
    )
    assert (reply["brightness"], reply["previous_brightness"]) == (50, 100)
    assert rig.attribute(MASTER, "brightness") == 128
    await shows(desk, (55, 0, 0))

    zone = (await rig.call("hypercolor.set_effect", query="plasma"))["zone"]
    values = {"speed": {"kind": "float", "value": 0.25}}
    reply = await rig.call(
        "hypercolor.adjust_controls", zone="Primary", layer=zone["layers"][0]["id"], values=values
    )
    assert reply["zone"]["layers"][0]["source"]["controls"] == values
    assert (await rig.call("hypercolor.get_status"))["effect"]["id"] == "plasma"


async def test_errors_carry_the_engines_message_and_change_nothing(rig):
    twins = [(await rig.engine("create_scene", name="Twin"))["scene_id"] for _ in range(2)]
    before, engine = await rig.engine("get_lights"), engine_processes()
    for action, data, message in (
        ("set_brightness", {"brightness": 101}, "invalid parameter 'brightness'"),
        ("set_brightness", {}, "missing required parameter: brightness"),
        ("set_color", {"color": "red", "colour": "red"}, "'colour'"),
        ("set_effect", {"query": "zzzz"}, "Borealis"),
        ("activate_scene", {"name": "twin"}, ", ".join(sorted(twins))),
        ("save_scene", {"name": "Twin"}, "Twin"),
        ("set_color", {"color": "x" * 2_000_000}, "larger than 1 MiB"),
        ("set_brightness", {"brightness": 10**30}, "not JSON"),
        ("get_status", {"config_entry_id": "nothing"}, "nothing"),
    ):
        with pytest.raises(ServiceValidationError, match=message):
            await rig.call(f"hypercolor.{action}", **data)
    assert await rig.engine("get_lights") == before
    assert engine_processes() == engine


async def test_a_display_is_found_by_name_entity_or_device(rig):
    config = {"width": 64, "height": 64}
    await rig.engine("add_device", driver="virtual_display", name="Pump", config=config)
    await rig.until_available("light.pump")
    for device in ("pump", "light.pump", rig.device("light.pump").id):
        reply = await rig.call("hypercolor.set_display_face", device=device, effect_id="clock-face")
        assert reply["device"]["name"] == "Pump"


async def test_roles(hass, rig, users):
    actions = {"get_status": {}, "set_color": {"color": "red"}, "create_scene": {"name": "New"}}
    for role, allowed in (("read", 1), ("control", 2), ("admin", 3)):
        for rank, (action, data) in enumerate(actions.items()):
            call = rig.call(f"hypercolor.{action}", user=users[role], **data)
            if rank < allowed:
                assert await call
            else:
                with pytest.raises(Unauthorized):
                    await call
    assert (await rig.engine("list_scenes"))["total"] == 1
    table = (await rig.engine("list_commands"))["commands"]
    set_up = {each["name"] for each in table if each["role"] == "admin"} & ACTIONS.keys()
    assert "set_audio_source" in set_up
    for action in set_up:
        with pytest.raises(Unauthorized):
            await rig.call(f"hypercolor.{action}", user=users["control"])
    with pytest.raises(Unauthorized):
        await rig.call("hypercolor.show_alert", MASTER, user=users["read"])
    with pytest.raises(UnknownUser):
        await hass.services.async_call(
            "hypercolor", "clear_zone", blocking=True, context=Context(user_id="deleted")
        )
