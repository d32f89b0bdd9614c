"""How long a command takes through each interface, on a small set-up and on a large one."""

import argparse
import asyncio
import time
from collections.abc import Callable
from statistics import median
from typing import Any

from tabulate import tabulate

from benchmarks.interfaces import INTERFACES, Call
from benchmarks.programs import Hypercolor
from benchmarks.rigs import Rig
from benchmarks.sinks import open_sinks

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
