"""The ways in which a command reaches a running engine."""

import asyncio
import json
import subprocess
import sys
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import AbstractAsyncContextManager, asynccontextmanager
from itertools import count
from pathlib import Path
from typing import Any

import httpx2
from mcp import Client
from mcp.client.streamable_http import streamable_http_client
from websockets.asyncio.client import connect

from benchmarks.programs import HOST, PORT, Hypercolor

type Call = Callable[[str, dict[str, Any]], Awaitable[Any]]


@asynccontextmanager
async def over_http(engine: Hypercolor) -> AsyncIterator[Call]:
    """Call on one connection that is kept open."""

    async def call(command: str, arguments: dict[str, Any]) -> None:
        engine.call(command, **arguments)

    engine.reconnect()
    yield call


@asynccontextmanager
async def over_websocket(headers: dict[str, str]) -> AsyncIterator[Call]:
    """Call while subscribed to changes, as Home Assistant does."""
    url, ids = f"ws://{HOST}:{PORT}/api/v1/ws", count()
    async with connect(url, additional_headers=headers, max_size=None, proxy=None) as socket:

        async def call(command: str, arguments: dict[str, Any]) -> Any:
            request = {"id": next(ids), "command": command, "arguments": arguments}
            await socket.send(json.dumps(request))
            while "event" in (reply := json.loads(await socket.recv())):
                pass
            if "error" in reply:
                raise RuntimeError(reply)
            return reply["result"]

        await call("subscribe", {})
        yield call


@asynccontextmanager
async def over_mcp(engine: Hypercolor) -> AsyncIterator[Call]:
    """Call with the official client, whose own checks are part of the time."""
    async with (
        httpx2.AsyncClient(headers=engine.headers, trust_env=False) as http,
        Client(streamable_http_client(f"http://{HOST}:{PORT}/mcp", http_client=http)) as client,
    ):

        async def call(command: str, arguments: dict[str, Any]) -> None:
            if (result := await client.call_tool(command, arguments)).is_error:
                raise RuntimeError(result)

        yield call


@asynccontextmanager
async def over_cli(engine: Hypercolor) -> AsyncIterator[Call]:
    """Start a new `hypercolor call` process for each command."""

    async def call(command: str, arguments: dict[str, Any]) -> None:
        program = Path(sys.executable).with_name("hypercolor")
        line = ("call", command, json.dumps(arguments), "--data-dir", str(engine.folder))
        process = await asyncio.create_subprocess_exec(program, *line, stdout=subprocess.DEVNULL)
        if await process.wait():
            raise RuntimeError(f"hypercolor call {command} failed")

    yield call


INTERFACES: dict[str, Callable[[Hypercolor], AbstractAsyncContextManager[Call]]] = {
    "HTTP": over_http,
    "WebSocket": lambda engine: over_websocket(engine.headers),
    "MCP": over_mcp,
    "CLI": over_cli,
}
