"""Run under scripts/isolated: gives loopback an address, and prints what a browser hears.

It needs a namespace of its own, since other tests must not see addresses come and go.
"""

import asyncio
import json
import socket
import subprocess
import sys
from pathlib import Path

from hypercolor_engine.devices.mdns import browse
from hypercolor_engine.server import announce
from hypercolor_engine.server.identity import Identity
from tests.support.engine import EngineProcess


def address(verb, host):
    assert [name for _, name in socket.if_nameindex()] == ["lo"], "use scripts/isolated"
    subprocess.run(["ip", "address", verb, f"{host}/32", "dev", "lo"], check=True)


async def heard():
    return [[each.host, each.port, each.properties] for _, each in await browse([announce.SERVICE])]


async def moved():
    announce.LOOK_AGAIN_S = 0.05
    async with announce.announced(Identity("abc", "secret"), "0.0.0.0", 9420):
        await asyncio.sleep(0.3)
        address("add", "192.0.2.2")
        address("del", "192.0.2.1")
        await asyncio.sleep(1)
        return await heard()


if __name__ == "__main__":
    folder = Path(sys.argv[1])
    address("add", "192.0.2.1")
    with (
        EngineProcess(folder / "open", "--host", "0.0.0.0", "--port", "9420", discovers=True),
        EngineProcess(folder / "quiet", "--host", "0.0.0.0"),
        EngineProcess(folder / "local", discovers=True),
    ):
        first = asyncio.run(heard())
    sys.stdout.write(json.dumps([first, asyncio.run(moved())]))
