"""What an agent meets: the documented set-ups, schemas that its client takes, and a whole job."""

import base64
import io
import json
import re

import pytest
from jsonschema import validate
from PIL import Image, ImageStat

from tests.engine.helpers import hidden, mcp_client
from tests.support.snippets import client_from, snippets

FOR_PEOPLE = {
    "list_audio_inputs",
    "set_audio_source",
    "set_flash_limit",
    "set_ddp_receiver",
    "rescan_effects",
    "report_bulbs",
}


def parts(schema):
    yield schema
    for child in [*schema.get("properties", {}).values(), *filter(None, [schema.get("items")])]:
        yield from parts(child)


class Agent:
    """Checks every success against the tool's output schema."""

    def __init__(self, client, tools):
        self.client, self.tools = client, {tool.name: tool for tool in tools}

    async def result(self, tool, /, **arguments):
        result = await self.client.call_tool(tool, arguments)
        assert not result.is_error, result.structured_content
        validate(result.structured_content, self.tools[tool].output_schema)
        return result

    async def call(self, tool, /, **arguments):
        return (await self.result(tool, **arguments)).structured_content

    async def refusal(self, tool, /, **arguments):
        result = await self.client.call_tool(tool, arguments)
        assert result.is_error
        return json.loads(result.content[0].text)


async def agent_of(client):
    return Agent(client, (await client.list_tools()).tools)


@pytest.mark.parametrize("snippet", snippets(through_home_assistant=False))
async def test_a_documented_set_up(demo, snippet):
    env = {"HYPERCOLOR_DATA_DIR": str(demo.data_dir)}
    async with client_from(snippet, demo.url, demo.token, env) as client:
        assert (await (await agent_of(client)).call("get_lights"))["devices"]


async def test_the_bridge_keeps_the_query_of_its_address(demo):
    arguments = ["mcp", "--full", "--url", f"{demo.url}/?schemas=compat", "--token", demo.token]
    text = json.dumps({"mcpServers": {"hypercolor": {"command": "hypercolor", "args": arguments}}})
    async with client_from(("json", text), demo.url, demo.token, {}) as client:
        tools = {tool.name: tool for tool in (await client.list_tools()).tools}
    assert "additionalProperties" not in tools["set_light"].input_schema


@pytest.mark.parametrize("path", ["/mcp", "/mcp/full"])
@pytest.mark.parametrize("query", ["", "?schemas=compat"])
async def test_no_schema_has_a_form_that_breaks_a_client(demo, path, query):
    async with mcp_client(demo, path + query) as client:
        tools = (await client.list_tools()).tools
    refused = {"oneOf", "anyOf", "allOf", "not", "$ref", "$defs", "const", "prefixItems"}
    refused |= {"additionalProperties"} if query else set()
    for tool in tools:
        # Clients put the server's name before the tool's.
        assert re.fullmatch(r"[a-z_]{1,60}", f"mcp__hypercolor__{tool.name}")
        assert 0 < len(tool.description) <= 1024, tool.name
        assert tool.input_schema["type"] == tool.output_schema["type"] == "object"
        for part in [*parts(tool.input_schema), *parts(tool.output_schema)]:
            assert not refused & part.keys(), tool.name
            assert isinstance(part["type"], str), tool.name
            assert part["type"] != "array" or part["items"], tool.name
            assert set(part.get("required", ())) <= set(part.get("properties", ())), tool.name
            assert all(isinstance(option, str) for option in part.get("enum", ())), tool.name
            assert all(each["description"] for each in part.get("properties", {}).values())


@pytest.mark.parametrize(
    ("tool", "arguments", "fixes"),
    [
        ("set_brightness", {"brightness": "35"}, ['"brightness": 35']),
        ("set_effect", {"query": "rain", "controls": '{"speed": 1}'}, ['"controls": {"speed": 1}']),
        ("set_effect", {"query": "rain", "controls": {"speed": "0.3"}}, ['"speed": 0.3']),
        ("set_effect", {"query": "rain", "transition": '{"type": "cut"}'}, ['"transition": {"']),
        ("set_light", {"on": "true", "rgbw": "[1, 2, 3, 4]"}, ['"on": true', '"rgbw": [1, 2, 3']),
        ("set_lights", {"lights": [{"kelvin": "2700"}]}, ['"kelvin": 2700']),
        ("set_lights", {"lights": ['{"on": true}']}, ['as in {"on": true}']),
        ("add_device", {"driver": "virtual", "config": {"led_count": "8"}}, ['"led_count": 8']),
    ],
)
async def test_a_value_in_quotes_is_shown_as_it_should_be(demo, tool, arguments, fixes):
    async with mcp_client(demo, "/mcp/full") as client:
        message = (await Agent(client, []).refusal(tool, **arguments))["message"]
    for text in ("without quotes", *fixes):
        assert text in message


async def test_no_advice_on_quotes_where_it_would_not_help(demo):
    async with mcp_client(demo, "/mcp/full") as client:
        for tool, arguments in (
            ("set_brightness", {"brightness": "half"}),
            ("set_output_power", {"state": "1"}),
            ("set_light", {"controls": "[" * 100_000}),
        ):
            assert "quotes" not in (await Agent(client, []).refusal(tool, **arguments))["message"]


async def test_the_instructions_name_only_tools_that_are_there(demo):
    commands = {each["name"] for each in demo.call("list_commands")["commands"]}
    for path, word in (("/mcp", "/mcp/full"), ("/mcp/full", "save_scene")):
        async with mcp_client(demo, path) as client:
            agent, instructions = await agent_of(client), client.instructions
        assert word in instructions
        named = set(re.findall(r"\b[a-z]+(?:_[a-z]+)+", instructions)) - {"hidden_devices"}
        assert named <= agent.tools.keys() <= commands


async def test_what_only_a_person_may_do_is_not_offered(demo):
    assert {each["name"] for each in demo.call("list_commands")["commands"]} > FOR_PEOPLE
    async with mcp_client(demo, "/mcp/full") as client:
        agent = await agent_of(client)
        assert not agent.tools.keys() & FOR_PEOPLE
        for tool in agent.tools.values():
            for part in parts(tool.input_schema):
                assert not {"accept_risk", "path"} & part.get("properties", {}).keys(), tool.name
        device = {"driver": "virtual", "config": {"led_count": 1}}
        assert (await agent.refusal("add_device", **device, accept_risk=True))["code"] == -32003


async def test_every_plain_reading_matches_its_output_schema(demo):
    async with mcp_client(demo, "/mcp/full") as client:
        agent = await agent_of(client)
        names = [
            name
            for name, tool in agent.tools.items()
            if name.startswith(("get_", "list_")) and not tool.input_schema["required"]
        ]
        assert len(names) > 12
        for name in names:
            await agent.call(name)


async def test_holiday_lights(engine, add_strip):
    for name in ("Roof left", "Roof right", "Tree"):
        add_strip(name, 60)

    async def blueness(device):
        result = await agent.result("get_preview", device=device)
        picture = Image.open(io.BytesIO(base64.b64decode(result.content[1].data)))
        red, _, blue = ImageStat.Stat(picture.convert("RGB")).mean
        return blue - red

    async def showing():
        devices = (await agent.call("get_lights"))["devices"].values()
        return {device["name"]: device["light"]["effect"] for device in devices}

    def layer_ids():
        devices = json.loads((engine.data_dir / "state.json").read_text())["state"]["devices"]
        return [device["light"]["look"]["id"] for device in devices.values()]

    async with mcp_client(engine, "/mcp/full") as client:
        agent = await agent_of(client)
        assert len((await agent.call("get_layout"))["zones"]) == 3
        snow = (await agent.call("list_effects", query="snowfall"))["effects"][0]["id"]
        refusal = await agent.refusal("set_light", device="roof", effect=snow)
        roof = [each["id"] for each in refusal["details"]["candidates"]]
        lights = [{"device": key, "effect": snow, "controls": {"speed": 0.3}} for key in roof]
        reply = await agent.call(
            "set_lights", lights=[*lights, {"device": "tree", "effect": "embers"}]
        )
        assert hidden(reply) == {}
        assert await blueness(roof[0]) > 0
        await agent.call("save_scene", name="Draft")
        running = layer_ids()

        for key in roof:
            assert (
                hidden(await agent.call("step_control", device=key, control="speed", steps=-1))
                == {}
            )
            await agent.call("set_light", device=key, controls={"palette": "warm white"})
        assert await blueness(roof[0]) < 0
        await agent.call("save_scene", name="Holiday")
        assert layer_ids() == running

        await agent.call("set_color", color="red")
        assert hidden(await agent.call("turn_on_scene", name="holiday")) == {}
        tuned = "Snowfall (palette=Warm White, speed=0.18)"
        assert await showing() == {"Roof left": tuned, "Roof right": tuned, "Tree": "Embers"}
