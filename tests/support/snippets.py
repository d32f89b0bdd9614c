"""The MCP set-ups of docs/agents.md, run as a client would run them."""

import json
import re
import sys
import tomllib
from contextlib import asynccontextmanager
from pathlib import Path

import httpx2
from mcp import Client, StdioServerParameters
from mcp.client.streamable_http import streamable_http_client

PAGE = Path(__file__).parents[2] / "docs/agents.md"
ENGINE, HOME_ASSISTANT = "http://127.0.0.1:9420", "http://homeassistant.local:8123"
_READERS = {"json": json.loads, "toml": tomllib.loads}


def snippets(*, through_home_assistant):
    blocks = re.findall(r"```(\w+)\n(.*?)```", PAGE.read_text(), re.DOTALL)
    return [block for block in blocks if (HOME_ASSISTANT in block[1]) == through_home_assistant]


@asynccontextmanager
async def client_from(snippet, url, token, env):
    """Only what a reader fills in is changed: the address and the token."""
    language, text = snippet
    text = text.replace(ENGINE, url).replace(HOME_ASSISTANT, url).replace("YOUR_TOKEN", token)
    (servers,) = _READERS[language](text).values()
    server = servers["hypercolor"]
    if "command" in server:
        env = env | {"PATH": str(Path(sys.executable).parent)} | server.get("env", {})
        async with Client(StdioServerParameters(**server | {"env": env})) as client:
            yield client
        return
    address = server.get("url") or server["httpUrl"]
    assert address.startswith(url)
    headers = server.get("headers") or server["http_headers"]
    async with (
        httpx2.AsyncClient(headers=headers, trust_env=False, timeout=30) as http,
        Client(streamable_http_client(address, http_client=http)) as client,
    ):
        yield client
