"""Our tools, through Assist's LLM API and Home Assistant's own MCP server."""

import json

import pytest
from homeassistant.core import Context
from homeassistant.helpers import llm
from pytest_homeassistant_custom_component.common import CLIENT_ID, MockConfigEntry

from custom_components.hypercolor.llm import async_get_tools
from custom_components.hypercolor.llm_commands import OFFERS
from tests.integration.assist import (
    add_light,
    add_scene,
    add_zone,
    effects,
    entity_of,
    favor,
    hide,
    put_in,
    set_up_assist,
    speaker_in,
)
from tests.integration.rig import BLUE, GREEN, MASTER, shows


class Model:
    def __init__(self, hass):
        self.hass = hass
        self.heard = []

    def context(self, user=None, device_id=None):
        context = Context(user_id=user and user.id)
        return llm.LLMContext("test", context, "en", "conversation", device_id)

    async def tools(self):
        api = await llm.async_get_api(self.hass, llm.LLM_API_ASSIST, self.context())
        ours = (tool for tool in api.tools if tool.integration == "hypercolor")
        return {tool.name.removeprefix("hypercolor__"): tool for tool in ours}

    async def call(self, tool, /, *, fails=False, user=None, device_id=None, **arguments):
        api = await llm.async_get_api(self.hass, llm.LLM_API_ASSIST, self.context(user, device_id))
        result = await api.async_call_tool(llm.ToolInput(f"hypercolor__{tool}", arguments))
        assert result.error is fails, result.data
        self.heard.append(json.dumps(result.data))
        return result.data["error"] if fails else result.data

    async def refusal(self, tool, /, **arguments):
        return await self.call(tool, fails=True, **arguments)


@pytest.fixture
async def model(hass, rig):
    await set_up_assist(hass)
    return Model(hass)


async def test_the_tools_come_from_the_command_table(hass, rig, model):
    table = {each["name"]: each for each in (await rig.engine("list_commands"))["commands"]}
    tools = await model.tools()
    assert tools.keys() == OFFERS.keys()
    assert [name for name in tools if table[name]["role"] == "admin"] == ["save_scene"]
    for name, tool in tools.items():
        assert tool.description == table[name]["description"]
        assert tool.annotations.read_only == table[name]["read_only"]
    arguments = table["set_light"]["input_schema"]["properties"].keys()
    assert set(map(str, tools["set_light"].parameters.schema)) == (
        arguments - {"device", "zone"} | {"light"}
    )
    assert async_get_tools(hass, model.context(), "another") is None
    hide(hass, MASTER)
    assert await model.tools() == {}


async def test_a_model_lights_tunes_and_saves(hass, rig, desk, model):
    await add_light(rig, "Eaves")
    await add_zone(rig, "Roof", "Eaves")
    put_in(hass, "Office", "light.desk")
    device_id, _ = speaker_in(hass, "Office")
    assert (await model.call("list_effects", query="snowfall"))["effects"][0]["id"] == "snowfall"
    assert (await model.call("list_palettes"))["palettes"]
    assert "presets" in await model.call("list_presets")

    reply = await model.call("set_light", light="roof", effect="snowfall", color="", kelvin=None)
    assert (reply["lights"][0]["effect"], reply["not_seen_on"]) == ("Snowfall", {})
    reply = await model.call("step_control", light="roof", control="speed", steps=-2)
    assert (reply["lights"][0]["previous"], reply["lights"][0]["value"]) == (0.5, 0.25)
    await favor(rig, "Borealis")
    await model.call("next_effect", light="office")
    assert await effects(rig) == {"Desk": "Borealis", "Roof": "Snowfall (speed=0.25)"}

    await model.call("set_light", color="lime", device_id=device_id)
    await shows(desk, GREEN)
    alert = await model.call("show_alert", light="desk", color="blue", duration_s=60)
    await shows(desk, BLUE)
    await model.call("clear_alert", id=alert["lights"][0]["alert_id"])
    await shows(desk, GREEN)

    lights = {each["name"]: each for each in (await model.call("get_lights"))["lights"]}
    assert sorted(each["kind"] for each in lights.values()) == [
        "all lights",
        "device",
        "device",
        "zone",
    ]
    assert (lights["Desk"]["area"], list(lights["Desk"]["rgb"])) == ("Office", [0, 255, 0])
    assert await model.call("save_scene", name="Holiday") == {"name": "Holiday"}
    assert (await model.refusal("save_scene", name="Holiday")).endswith("'Holiday' exists")


async def test_a_face_goes_on_one_display(rig, model):
    size = {"width": 32, "height": 32}
    added = await rig.engine("add_device", driver="virtual_display", name="LCD", config=size)
    await entity_of(rig, "light", ("devices", added["device"]["id"]))
    assert (await model.call("set_display_face", light="lcd", effect_id="clock-face"))["face"]
    assert "one display" in await model.refusal("set_display_face", effect_id="clock-face")


async def test_bad_calls_say_how_to_fix_them(rig, model, users):
    assert '"brightness": 35' in await model.refusal("set_light", brightness="35")
    assert "as a string" in await model.refusal("set_light", light=["Desk"])
    assert "steps" in await model.refusal("step_control", control="speed")
    assert "Fireplace" in await model.refusal("set_light", effect="fire")
    assert "forbidden" in await model.refusal("set_light", effect="rain", user=users["read"])
    assert "forbidden" in await model.refusal("save_scene", name="Mine", user=users["control"])
    assert await effects(rig) == {}

    rig.entry.runtime_data.async_detach()
    assert await model.refusal("set_light", effect="rain") == "Hypercolor is not running."
    assert await model.call("get_lights") == {
        "lights": [{"name": "Hypercolor", "available": False}]
    }


async def test_what_is_hidden_is_neither_named_nor_changed(hass, rig, model):
    _, safe = [await add_light(rig, name) for name in ("Desk", "Safe")]
    hide(hass, safe, await add_zone(rig, "Vault", "Safe"))
    await rig.engine("set_light", effect="rain")
    hide(hass, await add_scene(rig, "Private"))
    for name, entry in (("Mine", "scene"), ("Party one", "effect"), ("Party two", "effect")):
        entries = [{entry: "Private" if entry == "scene" else "plasma"}]
        await rig.engine("save_playlist", name=name, entries=entries)
    await rig.engine("set_light", effect="Private")
    before = await effects(rig)

    for arguments in ({"light": "safe"}, {"light": "vault"}, {"device": "safe"}, {"zone": "vault"}):
        await model.refusal("set_light", effect="candle", **arguments)
    await model.refusal("set_light", effect=" private ")
    await model.refusal("show_alert", devices=["safe"])
    await model.refusal("save_scene", name="private", overwrite=True)
    await model.refusal("start_playlist", playlist="mine")
    assert "Party one or Party two" in await model.refusal("start_playlist", playlist="party")
    assert await effects(rig) == before

    await model.call("get_lights")
    assert len((await model.call("list_playlists"))["playlists"]) == 2
    await rig.engine("set_light", device="Safe", on=False)
    assert await model.call("start_playlist", playlist="party one") == {
        "playing": "Party one",
        "not_seen_on": {"switched off": ["another light"]},
    }
    assert await model.call("stop_playlist") == {"stopped": True}
    await model.call("show_alert", color="red")
    for name in ("Safe", "Vault", "Private", "Mine"):
        assert name not in "".join(model.heard)

    tools = await model.tools()
    hide(hass, MASTER)
    assert "clear_alert" not in await model.tools()
    stale = await tools["clear_alert"].async_call(hass, llm.ToolInput("", {}), model.context())
    assert stale.error
    assert (await rig.engine("get_status"))["alerts"]


async def test_a_light_that_has_just_gone_reveals_no_others(hass, rig, model, monkeypatch):
    await add_light(rig, "Desk")
    hide(hass, await add_light(rig, "Safe"))
    hub = rig.entry.runtime_data
    call = hub.call

    async def remove_first(*arguments):
        await rig.engine("remove_device", device="Desk")
        return await call(*arguments)

    monkeypatch.setattr(hub, "call", remove_first)
    refusal = await model.refusal("set_light", light="desk", on=True)
    assert refusal == "That light is not available now."


async def test_home_assistants_own_mcp_server(hass, rig, desk, model, users, hass_client):
    entry = MockConfigEntry(domain="mcp_server", data={"llm_hass_api": ["assist"]})
    entry.add_to_hass(hass)
    assert await hass.config_entries.async_setup(entry.entry_id)

    async def rpc(role, method, **params):
        token = await hass.auth.async_create_refresh_token(users[role], CLIENT_ID)
        client = await hass_client(hass.auth.async_create_access_token(token))
        response = await client.post(
            "/api/mcp",
            json={"jsonrpc": "2.0", "id": 1, "method": method, "params": params},
            headers={"Accept": "application/json"},
        )
        return (await response.json())["result"]

    tools = {tool["name"]: tool for tool in (await rpc("control", "tools/list"))["tools"]}
    assert tools.keys() >= {f"hypercolor__{name}" for name in OFFERS}
    assert tools["hypercolor__step_control"]["inputSchema"]["required"] == ["control", "steps"]
    call = {"name": "hypercolor__set_light", "arguments": {"light": "desk", "color": "lime"}}
    assert (await rpc("read", "tools/call", **call))["isError"]
    assert not (await rpc("control", "tools/call", **call))["isError"]
    await shows(desk, GREEN)
