"""The ways in which a command reaches a running engine."""

import asyncio
import json
import subprocess
import sys
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from itertools import count
from pathlib import Path
from typing import Any

import httpx2
from mcp import Client
from mcp.client.streamable_http import streamable_http_client
from websockets.asyncio.client import connect

from benchmarks.programs import HOST, PORT, Hypercolor
from hypercolor_engine.commands import COMMANDS
from scripts.lib.home_assistant import HomeAssistant

type Call = Callable[[str, dict[str, Any]], Awaitable[Any]]


class NotOfferedError(Exception):
    """The interface does not have this command."""


def _refuse_unless(is_offered: bool) -> None:
    if not is_offered:
        raise NotOfferedError


@asynccontextmanager
async def over_http(engine: Hypercolor) -> AsyncIterator[Call]:
    """Call on one connection that is kept open."""

    async def call(command: str, arguments: dict[str, Any]) -> None:
        _refuse_unless(command in COMMANDS)
        engine.call(command, **arguments)

    engine.reconnect()
    yield call


@asynccontextmanager
async def over_websocket(headers: dict[str, str]) -> AsyncIterator[Call]:
    """Call while subscribed to changes, as Home Assistant does."""
    url, ids = f"ws://{HOST}:{PORT}/api/v1/ws", count()
    async with connect(url, additional_headers=headers, max_size=None, proxy=None) as socket:

        async def call(command: str, arguments: dict[str, Any]) -> Any:
            _refuse_unless(command in COMMANDS or command == "subscribe")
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
    url = f"http://{HOST}:{PORT}/mcp/full"
    async with (
        httpx2.AsyncClient(headers=engine.headers, trust_env=False) as http,
        Client(streamable_http_client(url, http_client=http)) as client,
    ):
        tools = {tool.name for tool in (await client.list_tools()).tools}

        async def call(command: str, arguments: dict[str, Any]) -> None:
            _refuse_unless(command in tools)
            if (result := await client.call_tool(command, arguments)).is_error:
                raise RuntimeError(result)

        yield call


@asynccontextmanager
async def over_cli(engine: Hypercolor) -> AsyncIterator[Call]:
    """Start a new `hypercolor call` process for each command."""

    async def call(command: str, arguments: dict[str, Any]) -> None:
        _refuse_unless(command in COMMANDS)
        program = Path(sys.executable).with_name("hypercolor")
        line = ("call", command, json.dumps(arguments), "--data-dir", str(engine.folder))
        process = await asyncio.create_subprocess_exec(program, *line, stdout=subprocess.DEVNULL)
        if await process.wait():
            raise RuntimeError(f"hypercolor call {command} failed")

    yield call


@asynccontextmanager
async def _home_socket(home: HomeAssistant) -> AsyncIterator[Call]:
    """Send messages of any type to Home Assistant."""
    url, ids = f"ws://{HOST}:{home.port}/api/websocket", count(1)
    async with connect(url, max_size=None, proxy=None, compression=None) as socket:
        await socket.recv()
        await socket.send(json.dumps({"type": "auth", "access_token": home.token}))
        await socket.recv()

        async def send(kind: str, fields: dict[str, Any]) -> Any:
            await socket.send(json.dumps({"id": next(ids), "type": kind, **fields}))
            reply = await receive("result")
            if not reply["success"]:
                raise RuntimeError(fields, reply)
            # A subscription is of use only after its first event.
            return await receive("event") if kind.endswith("/subscribe") else reply["result"]

        async def receive(kind: str) -> Any:
            while (message := json.loads(await socket.recv()))["type"] != kind:
                pass
            return message

        yield send


@asynccontextmanager
async def over_home_assistant(home: HomeAssistant) -> AsyncIterator[Call]:
    """Call with `hypercolor/call`, as the panel and the card do."""
    async with _home_socket(home) as send:
        subscription = (await send("hypercolor/subscribe", {}))["id"]

        async def call(command: str, arguments: dict[str, Any]) -> Any:
            _refuse_unless(command in COMMANDS)
            fields = {"subscription": subscription, "command": command, "arguments": arguments}
            return await send("hypercolor/call", fields)

        yield call


@asynccontextmanager
async def over_actions(home: HomeAssistant) -> AsyncIterator[Call]:
    """Run the integration's actions, and Home Assistant's own, such as `light.turn_on`."""
    async with _home_socket(home) as send:
        actions = await send("get_services", {})

        async def call(command: str, arguments: dict[str, Any]) -> Any:
            domain, name = command.split(".") if "." in command else ("hypercolor", command)
            _refuse_unless(name in actions[domain])
            fields = {"domain": domain, "service": name, "service_data": arguments}
            answers = "response" in actions[domain][name]
            return await send("call_service", fields | {"return_response": answers})

        yield call
