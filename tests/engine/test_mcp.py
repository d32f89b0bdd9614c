"""The MCP server, through the official client."""

import base64
import json
import sys

import pytest
from jsonschema import Draft202012Validator
from mcp import Client, StdioServerParameters
from mcp.shared.exceptions import MCPError

from tests.engine.helpers import RED, has, mcp_client

STRING, BOOLEAN, FREE = (
    {"type": "string"},
    {"type": "boolean"},
    {"type": "object", "additionalProperties": True},
)
PERCENT = {"type": "integer", "minimum": 0, "maximum": 100}


def enum(options, **more):
    return {"type": "string", "enum": options.split(), **more}


def closed(required="", **properties):
    return {
        "type": "object",
        "properties": properties,
        "required": required.split(),
        "additionalProperties": False,
    }


READ, REPLACE, CLEAR, SET, ADD = (
    (True, False, True),
    (False, True, False),
    (False, True, True),
    (False, False, True),
    (False, False, False),
)
CATEGORIES = "ambient audio generative particle scenic interactive fun source utility display"
TOOLS = {
    "get_status": (READ, closed()),
    "get_audio_state": (READ, closed()),
    "get_layout": (READ, closed()),
    "diagnose": (READ, closed()),
    "get_sensor_data": (READ, closed(label=STRING)),
    "list_scenes": (READ, closed(enabled_only=BOOLEAN | {"default": False})),
    "get_devices": (
        READ,
        closed(
            status=enum("all connected disconnected", default="all"),
            driver_id=STRING,
            backend_id=STRING,
        ),
    ),
    "list_effects": (
        READ,
        closed(
            category=enum(CATEGORIES),
            audio_reactive=BOOLEAN,
            query=STRING,
            limit=PERCENT | {"minimum": 1, "default": 20},
            offset={"type": "integer", "minimum": 0, "default": 0},
        ),
    ),
    "set_effect": (
        REPLACE,
        closed("query", query=STRING, controls=FREE, transition=closed("type", type=enum("cut"))),
    ),
    "set_color": (REPLACE, closed("color", color=STRING, brightness=PERCENT)),
    "set_display_face": (
        REPLACE,
        closed(
            "device",
            device=STRING,
            effect_id=STRING,
            clear=BOOLEAN,
            scope=enum("default scene"),
            controls=FREE,
        ),
    ),
    "clear_zone": (CLEAR, closed(zone=STRING)),
    "activate_scene": (
        CLEAR,
        closed("name", name=STRING, transition_ms=PERCENT | {"maximum": 10000, "default": 1000}),
    ),
    "set_brightness": (SET, closed("brightness", brightness=PERCENT)),
    "set_output_power": (SET, closed("state", state=enum("running paused"))),
    "adjust_controls": (
        SET,
        closed(
            "zone layer",
            zone=STRING,
            layer=STRING,
            values=FREE | {"default": {}},
            clear_bindings={"type": "array", "items": STRING, "default": []},
        ),
    ),
    "create_scene": (
        ADD,
        closed(
            "name",
            name=STRING,
            description=STRING,
            enabled=BOOLEAN | {"default": True},
            mutation_mode=enum("live snapshot", default="live"),
        ),
    ),
}


def without_descriptions(schema):
    bare = {key: value for key, value in schema.items() if key != "description"}
    if "properties" in bare:
        bare["properties"] = {key: without_descriptions(v) for key, v in bare["properties"].items()}
    return bare


async def payload(client, tool, arguments=None, *, fails=False):
    result = await client.call_tool(tool, arguments)
    assert result.is_error is fails, result.structured_content
    assert json.loads(result.content[0].text) == result.structured_content
    return result.structured_content


def rpc(engine, method, **params):
    body = json.dumps({"jsonrpc": "2.0", "id": 1, "method": method, "params": params}).encode()
    headers = {"Accept": "application/json, text/event-stream", "Content_Type": "application/json"}
    return engine.post("/mcp", body, MCP_Protocol_Version="2025-06-18", **headers)[1]


def test_the_2025_06_18_revision(demo):
    client = {"name": "test", "version": "1"}
    result = rpc(
        demo, "initialize", protocolVersion="2025-06-18", capabilities={}, clientInfo=client
    )["result"]
    assert (result["protocolVersion"], result["serverInfo"]["name"]) == ("2025-06-18", "hypercolor")
    has(result["capabilities"], "tools resources prompts")
    assert "get_status" in result["instructions"]
    assert "list_effects" in result["instructions"]
    assert rpc(demo, "tools/call", name="get_status")["result"]["isError"] is False
    assert rpc(demo, "resources/read", uri="hypercolor://nope")["error"]["code"] == -32002
    assert rpc(demo, "prompts/get", name="nope")["error"]["code"] == -32602


async def test_exactly_the_seventeen_tools(demo):
    async with mcp_client(demo) as client:
        tools = (await client.list_tools()).tools
    assert sorted(tool.name for tool in tools) == sorted(TOOLS)
    for tool in tools:
        hints = tool.annotations
        declared = (hints.read_only_hint, hints.destructive_hint, hints.idempotent_hint)
        assert (declared, without_descriptions(tool.input_schema)) == TOOLS[tool.name]
        assert (hints.open_world_hint, tool.output_schema) == (False, {"type": "object"})
        assert tool.title
        assert tool.description


@pytest.mark.parametrize("mode", ["auto", "legacy"])
async def test_every_tool_works(engine, desk, mode):
    engine.call(
        "add_device", driver="virtual_display", name="LCD", config={"width": 32, "height": 32}
    )
    async with mcp_client(engine, mode=mode) as client:
        layer = (await payload(client, "set_effect", {"query": "plasma"}))["zone"]["layers"][0][
            "id"
        ]
        calls = {name: None for name, (hints, _) in TOOLS.items() if hints == READ} | {
            "adjust_controls": {
                "zone": "Primary",
                "layer": layer,
                "values": {"speed": {"kind": "integer", "value": 1}},
            },
            "create_scene": {"name": "Calm"},
            "activate_scene": {"name": "Calm"},
            "set_display_face": {"device": "LCD", "effect_id": "clock"},
            "clear_zone": {},
            "set_output_power": {"state": "running"},
            "set_brightness": {"brightness": 100.0},
            "set_color": {"color": "red"},
        }
        assert calls.keys() | {"set_effect"} == TOOLS.keys()
        for tool, arguments in calls.items():
            await payload(client, tool, arguments)
    desk.wait_for_color(RED)


@pytest.mark.parametrize("mode", ["auto", "legacy"])
async def test_failures_are_results(demo, mode):
    async with mcp_client(demo, mode=mode, **{"X-Hypercolor-Role": "control"}) as client:
        for tool in ("dance", "save_scene"):
            assert await payload(client, tool, fails=True) == {
                "code": -32601,
                "message": f"tool not found: {tool}",
            }
        error = await payload(client, "set_brightness", {"brightness": "35"}, fails=True)
        assert error["details"] == {"parameter": "brightness"}
        assert "integer" in error["message"]
        assert (await payload(client, "create_scene", {"name": "No"}, fails=True))["code"] == -32003


async def test_the_full_listing_and_its_picture(demo):
    async with mcp_client(demo, "/mcp/full") as client:
        tools = {tool.name: tool for tool in (await client.list_tools()).tools}
        result = await client.call_tool("get_preview", {"width": 64})
    assert tools.keys() > TOOLS.keys() | {"save_scene", "add_device", "set_light"}
    assert not tools.keys() & {"rescan_effects", "set_audio_source"}
    for tool in tools.values():
        Draft202012Validator.check_schema(tool.input_schema)
    assert result.structured_content == {"mime_type": "image/png", "width": 64, "height": 48}
    assert base64.b64decode(result.content[1].data).startswith(b"\x89PNG")


async def test_compatible_schemas_leave_validation_as_it_is(demo):
    async with mcp_client(demo, "/mcp/full?schemas=compat") as client:
        listing = json.dumps([tool.input_schema for tool in (await client.list_tools()).tools])
        assert (await payload(client, "get_status", {"x": 1}, fails=True))["details"] == {
            "parameter": "x"
        }
    for form in ("additionalProperties", "oneOf", "anyOf", "$ref", '"const"'):
        assert form not in listing


async def test_resources(engine, desk):
    engine.call("save_scene", name="Evening")
    async with mcp_client(engine) as client:
        listed = (await client.list_resources()).resources
        assert (await client.list_resource_templates()).resource_templates == []
        read = {}
        for resource in listed:
            (content,) = (await client.read_resource(resource.uri)).contents
            assert (content.uri, content.mime_type, resource.mime_type) == (
                resource.uri,
                *["application/json"] * 2,
            )
            read[resource.uri.removeprefix("hypercolor://")] = json.loads(content.text)
        with pytest.raises(MCPError) as caught:
            await client.read_resource("hypercolor://nope")
    assert caught.value.code == -32602
    assert [resource.annotations.priority for resource in listed] == [0.9, 0.8, 0.7, 0.6, 0.4]
    assert list(read) == ["state", "effects", "devices", "scenes", "audio"]
    assert read["state"].keys() == engine.call("get_status").keys()
    assert read["devices"] == engine.call("get_devices")
    assert (
        read["effects"]["total"] == len(read["effects"]["effects"]) == read["state"]["effect_count"]
    )
    has(
        read["scenes"]["scenes"][0],
        "id name description enabled mutation_mode active layout_id activation_brightness",
    )
    has(read["audio"], "enabled levels beat")
    assert [read["audio"][key] for key in ("source", "sample_rate", "spectrum_summary")] == [
        None,
        None,
        {"bins": 0},
    ]


@pytest.mark.parametrize(
    ("name", "argument", "required", "links", "tools"),
    [
        ("mood_lighting", "mood", False, "state effects devices", "set_effect adjust_controls"),
        ("troubleshoot", "issue", True, "state devices", "diagnose"),
        (
            "setup_automation",
            "description",
            False,
            "scenes state effects",
            "create_scene activate_scene set_effect adjust_controls",
        ),
    ],
)
async def test_prompts(demo, name, argument, required, links, tools):
    async with mcp_client(demo) as client:
        listed = {prompt.name: prompt for prompt in (await client.list_prompts()).prompts}
        first, *middle, last = (await client.get_prompt(name, {argument: "{my} words"})).messages
        if required:
            with pytest.raises(MCPError, match=argument):
                await client.get_prompt(name)
        else:
            assert (await client.get_prompt(name)).description
    assert len(listed) == 3
    assert (listed[name].arguments[0].name, listed[name].arguments[0].required) == (
        argument,
        required,
    )
    assert (first.role, last.role) == ("user", "user")
    assert "{my} words" in first.content.text
    assert [(m.role, m.content.type, m.content.uri) for m in middle] == [
        ("assistant", "resource_link", f"hypercolor://{link}") for link in links.split()
    ]
    assert all(tool in last.content.text for tool in tools.split())


@pytest.mark.parametrize("mode", ["auto", "legacy"])
async def test_the_stdio_bridge_outlives_an_engine_restart(engine, desk, mode):
    arguments = ["-m", "hypercolor_engine", "mcp", "--data-dir", str(engine.data_dir)]
    async with Client(
        StdioServerParameters(command=sys.executable, args=arguments), mode=mode
    ) as client:
        assert len((await client.list_tools()).tools) == 17
        assert (await client.read_resource("hypercolor://state")).contents
        assert (await client.get_prompt("troubleshoot", {"issue": "dark"})).messages
        assert (await payload(client, "set_color", fails=True))["code"] == -32602
        with pytest.raises(MCPError, match="prompt not found"):
            await client.get_prompt("nope")
        engine.stop()
        engine.start()
        await payload(client, "set_color", {"color": "red"})
    desk.wait_for_color(RED)
