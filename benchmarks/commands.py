"""How long a command takes through each interface, on a small set-up and on a large one."""

import argparse
import asyncio
import json
import subprocess
import sys
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from itertools import count
from pathlib import Path
from statistics import median
from typing import Any

import httpx2
from mcp import Client
from mcp.client.streamable_http import streamable_http_client
from tabulate import tabulate
from websockets.asyncio.client import connect

from benchmarks.programs import HOST, PORT, Hypercolor
from benchmarks.rigs import Rig
from benchmarks.sinks import open_sinks

type Call = Callable[[str, dict[str, Any]], Awaitable[None]]

LEDS = 60
# The arguments for each repeat differ, so that no write is a no-op.
COMMANDS: dict[str, Callable[[int], dict[str, Any]]] = {
    "get_status": lambda _: {},
    "get_devices": lambda _: {},
    "list_scenes": lambda _: {},
    "set_color": lambda repeat: {"color": f"#ff{repeat % 256:02x}00"},
    "set_effect": lambda repeat: {"query": ("rainbow", "plasma")[repeat % 2]},
    "set_brightness": lambda repeat: {"brightness": 50 + repeat % 50},
    "activate_scene": lambda repeat: {"name": f"Scene {repeat % 2}", "transition_ms": 0},
}


@asynccontextmanager
async def over_http(engine: Hypercolor) -> AsyncIterator[Call]:
    """Call on one connection that is kept open."""

    async def call(command: str, arguments: dict[str, Any]) -> None:
        engine.call(command, **arguments)

    engine.reconnect()
    yield call


@asynccontextmanager
async def over_websocket(engine: Hypercolor) -> AsyncIterator[Call]:
    """Call while subscribed to changes, as Home Assistant does."""
    url, ids = f"ws://{HOST}:{PORT}/api/v1/ws", count()
    async with connect(url, additional_headers=engine.headers, max_size=None, proxy=None) as socket:

        async def call(command: str, arguments: dict[str, Any]) -> None:
            request = {"id": next(ids), "command": command, "arguments": arguments}
            await socket.send(json.dumps(request))
            while "event" in (reply := json.loads(await socket.recv())):
                pass
            if "error" in reply:
                raise RuntimeError(reply)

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


INTERFACES = {"HTTP": over_http, "WebSocket": over_websocket, "MCP": over_mcp, "CLI": over_cli}


async def median_ms(call: Call, command: str, repeats: int) -> float:
    """Time a command from request to reply."""
    times = []
    for repeat in range(repeats):
        started = time.perf_counter()
        await call(command, COMMANDS[command](repeat))
        times.append(time.perf_counter() - started)
    return median(times) * 1000


async def measure(devices: int, scenes: int, repeats: int) -> list[dict[str, object]]:
    """Return a row for each command, timed while the engine streams to every device."""
    rig = Rig(f"{devices} devices, {scenes} scenes", devices, LEDS, "rainbow")
    rows: dict[str, dict[str, object]] = {
        command: {"Set-up": rig.name, "Command": command} for command in COMMANDS
    }
    with open_sinks(rig) as sinks, Hypercolor.running() as engine:
        engine.add_devices(rig, [sink.address for sink in sinks])
        engine.show(rig)
        for number in range(scenes):
            engine.call("save_scene", name=f"Scene {number}")
        for interface, opened in INTERFACES.items():
            async with opened(engine) as call:
                for command, row in rows.items():
                    engine.reconnect()
                    # Start each from the same moving look, outside any saved scene.
                    engine.call("set_light", effect="plasma")
                    row[f"{interface}, ms"] = await median_ms(call, command, repeats)
    return list(rows.values())


def main() -> None:
    """Print the median time of each command."""
    parser = argparse.ArgumentParser("scripts/benchmark commands", description=__doc__)
    parser.add_argument("--devices", type=int, default=200, help="of the large set-up")
    parser.add_argument("--scenes", type=int, default=500, help="of the large set-up; 2 or more")
    parser.add_argument("--repeats", type=int, default=15)
    options = parser.parse_args()
    small = asyncio.run(measure(4, 5, options.repeats))
    large = asyncio.run(measure(options.devices, options.scenes, options.repeats))
    print(tabulate(small + large, headers="keys", tablefmt="github", floatfmt=".1f"))


if __name__ == "__main__":
    main()
