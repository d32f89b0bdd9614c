from io import BytesIO

import pytest
from pytest_homeassistant_custom_component.common import CLIENT_ID

from tests.integration.rig import GREEN, MASTER, shows, until

URL = "/api/hypercolor/mcp"
HEADERS = {"Accept": "application/json, text/event-stream", "Mcp-Protocol-Version": "2025-06-18"}


@pytest.fixture
async def client_of(hass, rig, users, hass_client):
    async def sign_in(role):
        refresh_token = await hass.auth.async_create_refresh_token(users[role], CLIENT_ID)
        return await hass_client(hass.auth.async_create_access_token(refresh_token))

    return sign_in


def request(method, **params):
    return {"jsonrpc": "2.0", "id": 1, "method": method, "params": params}


async def rpc(client, message, url=URL, headers=None):
    response = await client.post(url, json=message, headers=HEADERS | (headers or {}))
    assert response.status == 200
    return (await response.json())["result"]


async def test_an_agent_changes_the_strip_and_home_assistant_follows(rig, desk, client_of):
    # The engine refuses a foreign Origin, so this also shows that none is passed on.
    result = await rpc(
        await client_of("control"),
        request("tools/call", name="set_color", arguments={"color": "lime"}),
        headers={"Origin": "https://home.example"},
    )
    assert not result["isError"]
    await shows(desk, GREEN)
    await until(lambda: rig.attribute(MASTER, "rgb_color") == GREEN, 2)


async def test_both_tool_sets_are_served_and_the_query_is_passed_on(client_of):
    client = await client_of("admin")
    core, full, compat = [
        (await rpc(client, request("tools/list"), URL + suffix))["tools"]
        for suffix in ("", "/full", "?schemas=compat")
    ]
    assert len(core) == len(compat) == 17
    assert core != compat
    assert "save_scene" in {tool["name"] for tool in full}


@pytest.mark.parametrize(
    ("role", "tool", "arguments"),
    [("read", "set_color", {"color": "red"}), ("control", "create_scene", {"name": "New"})],
)
async def test_the_callers_role_holds_whatever_it_claims(client_of, role, tool, arguments):
    client = await client_of(role)
    assert not (await rpc(client, request("tools/call", name="get_status")))["isError"]
    result = await rpc(
        client,
        request("tools/call", name=tool, arguments=arguments),
        headers={"X-Hypercolor-Role": "admin"},
    )
    assert result["isError"]
    assert result["structuredContent"]["code"] == -32003


async def test_requests_that_are_not_served(rig, client_of, hass_client_no_auth):
    client, stranger = await client_of("admin"), await hass_client_no_auth()
    for url in (URL, f"{URL}/full"):
        assert (await stranger.post(url, json=request("ping"))).status == 401
    assert (await client.post(URL, data=BytesIO(b" " * 1_100_000))).status == 413
    assert (await client.delete(URL, headers=HEADERS)).status == 405
    await rig.stop()
    assert (await client.post(URL, json=request("ping"))).status == 503
