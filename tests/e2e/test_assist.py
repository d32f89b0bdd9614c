"""Voice, models' tools and the documented MCP set-ups, in a real Home Assistant."""

import json

import httpx2
from mcp import Client
from mcp.client.streamable_http import streamable_http_client

from tests.e2e import test_home_assistant
from tests.e2e.test_home_assistant import SCENE, STRIP, complaints, wait_for_state, wait_for_strip
from tests.support.snippets import client_from, snippets

home, empty_home = test_home_assistant.home, test_home_assistant.empty_home
wled = test_home_assistant.wled


def say(home, text):
    reply = home.request("POST", "/api/conversation/process", json={"text": text})
    return reply["response"]["speech"]["plain"]["speech"]


def add_mcp_server(home):
    path = "/api/config/config_entries/flow"
    step = home.request("POST", path, json={"handler": "mcp_server"})
    if step["type"] == "form":
        step = home.request("POST", f"{path}/{step['flow_id']}", json={})
    assert step["type"] == "create_entry"


async def test_voice_and_agents(home, wled):
    assert say(home, "Set the desk effect to fireplace.") == "Set Desk to Fireplace."
    wled.sink.wait_for(lambda pixels: len(set(pixels)) > 3)
    assert say(home, "make the effect slower") == "Slower."
    wait_for_state(home, STRIP, effect="Fireplace (speed=0.38)")
    assert say(home, "save this look as Evening") == "Saved as Evening."
    wait_for_state(home, SCENE)
    assert say(home, "next effect").startswith("Set Hypercolor to ")
    wait_for_state(home, STRIP, effect="Follow scene")
    say(home, "set the desk to red")
    wait_for_strip(wled, (255, 0, 0))

    add_mcp_server(home)
    headers = {"Authorization": f"Bearer {home.token}"}
    async with (
        httpx2.AsyncClient(headers=headers, trust_env=False, timeout=30) as http,
        Client(streamable_http_client(f"{home.url}/api/mcp", http_client=http)) as mcp,
    ):
        assert "hypercolor__set_light" in {tool.name for tool in (await mcp.list_tools()).tools}
        result = await mcp.call_tool("hypercolor__set_light", {"brightness": "35"})
        assert result.is_error
        assert '"brightness": 35' in json.loads(result.content[0].text)["error"]
        await mcp.call_tool("hypercolor__set_light", {"light": "desk", "color": "lime"})
        wait_for_strip(wled, (0, 255, 0))

    documented = snippets(through_home_assistant=True)
    for snippet, pixel in zip(documented, [(0, 0, 255), (255, 0, 255)], strict=True):
        async with client_from(snippet, home.url, home.token, {}) as mcp:
            assert "set_light" in {tool.name for tool in (await mcp.list_tools()).tools}
            await mcp.call_tool("set_light", {"device": "Desk", "color": f"rgb{pixel}"})
        wait_for_strip(wled, pixel)
    assert complaints(home) == []
