"""What it costs Hypercolor and LedFx to light the same rigs."""

import argparse
import asyncio
import random
import sys
import time
from collections import defaultdict
from collections.abc import Callable
from itertools import cycle, islice, product
from statistics import median

from tabulate import tabulate

from benchmarks.bare_loop import BareLoop
from benchmarks.interfaces import over_mcp
from benchmarks.programs import PROGRAMS, Hypercolor, Program
from benchmarks.rigs import RIGS, Rig, parse_rig
from benchmarks.sinks import Sink, open_sinks, receive

WARM_UP_S = 3
COLOR_COMMANDS = 30
# Quicker changes of colour would count as flashing.
COLOR_PAUSE_S = 0.25
# Full primaries are the same bytes with and without gamma.
COLORS = ("#00ff00", "#0000ff", "#ff0000")
CPU = "CPU, % of a core"
COLOR_TO_WIRE = "Colour to wire, ms"
LAUNCH = "Launch, s"
MEMORY = "Memory, MB"
MEMORY_AFTER_MCP = "After MCP, MB"
BARE_LOOP = "sending only"
CONTENDERS = PROGRAMS | {BARE_LOOP: BareLoop}

type Figures = dict[str, float]


def measure_stream(
    program: Program, sinks: list[Sink], seconds: float, *, rig_must_be_lit: bool = True
) -> Figures:
    """Watch a steady look. Frame rates are those of the device that got the fewest."""
    receive(sinks, WARM_UP_S)
    for sink in sinks:
        sink.frames = sink.new_frames = 0
    started_ns, cpu_before_ns = time.monotonic_ns(), program.cpu_ns()
    receive(sinks, seconds)
    elapsed_ns, cpu_ns = time.monotonic_ns() - started_ns, program.cpu_ns() - cpu_before_ns
    if not all(sink.frames for sink in sinks):
        raise RuntimeError("A device got no frames")
    if rig_must_be_lit and not all(any(sink.frame) for sink in sinks):
        raise RuntimeError("A device is dark")
    return {
        CPU: 100 * cpu_ns / elapsed_ns,
        "New frames/s": min(sink.new_frames for sink in sinks) * 1e9 / elapsed_ns,
        "Frames/s": min(sink.frames for sink in sinks) * 1e9 / elapsed_ns,
        MEMORY: program.resident_bytes() / 1e6,
        LAUNCH: program.launch_s,
    }


def color_to_wire_ms(set_color: Callable[[str], None], sinks: list[Sink], color: str) -> float:
    """Time from sending the request until the last device has a whole frame of the colour."""
    wanted = bytes.fromhex(color[1:]) * (len(sinks[0].frame) // 3)
    # An uneven pause keeps the commands from falling in step with a frame clock.
    receive(sinks, COLOR_PAUSE_S)
    time.sleep(random.uniform(0, 0.02))
    sent_ns = time.time_ns()
    set_color(color)
    if not receive(sinks, 5, until=lambda: all(sink.frame == wanted for sink in sinks)):
        raise RuntimeError(f"{color} did not reach every device")
    return (max(sink.changed_at_ns for sink in sinks) - sent_ns) / 1e6


async def _call_over_mcp(engine: Hypercolor) -> None:
    async with over_mcp(engine) as call:
        await call("get_status", {})


def measure(kind: type[Program], rig: Rig, seconds: float, with_colors: bool) -> Figures:
    """Take every figure once, from a new process."""
    with open_sinks(rig) as sinks, kind.running() as program:
        program.add_devices(rig, [sink.address for sink in sinks])
        program.show(rig)
        figures = measure_stream(program, sinks, seconds)
        if kind is BareLoop:
            return {CPU: figures[CPU], "Frames/s": figures["Frames/s"]}
        if with_colors:
            program.reconnect()
            colors = islice(cycle(COLORS), COLOR_COMMANDS)
            times = [color_to_wire_ms(program.set_color, sinks, color) for color in colors]
            figures[COLOR_TO_WIRE] = median(times)
            if isinstance(program, Hypercolor):
                asyncio.run(_call_over_mcp(program))
            figures[MEMORY_AFTER_MCP] = program.resident_bytes() / 1e6
        return figures


def table(runs: dict[str, dict[str, list[Figures]]]) -> str:
    """Lay out the medians by rig and program, with ratios where both programs ran."""
    rows: list[dict[str, object]] = []
    for rig, programs in runs.items():
        medians = {
            name: {key: median(run[key] for run in repeats) for key in repeats[0]}
            for name, repeats in programs.items()
        }
        for name, figures in medians.items():
            cpu = [run[CPU] for run in programs[name]]
            spread = f"{min(cpu):.2f} to {max(cpu):.2f}"
            rows.append({"Rig": rig, "Program": name, "CPU range": spread, **figures})
        if medians.keys() >= PROGRAMS.keys():
            ours, theirs = medians["hypercolor"], medians["ledfx"]
            costs = ours.keys() & {CPU, MEMORY, MEMORY_AFTER_MCP, LAUNCH, COLOR_TO_WIRE}
            rows.append({"Rig": rig, "Program": "ratio"} | {k: ours[k] / theirs[k] for k in costs})
    return tabulate(rows, headers="keys", tablefmt="github", floatfmt=".2f")


def main() -> None:
    """Run the programs in turn, so that drift in the machine falls on both alike."""
    parser = argparse.ArgumentParser("scripts/benchmark frames", description=__doc__)
    parser.add_argument(
        "--rigs",
        nargs="+",
        type=parse_rig,
        default=list(RIGS.values()),
        help=f"{', '.join(RIGS)}, DEVICESxLEDS (rainbow) or DEVICESxCOLUMNSxROWS (plasma)",
    )
    parser.add_argument("--programs", nargs="+", choices=CONTENDERS, default=list(CONTENDERS))
    parser.add_argument("--seconds", type=float, default=10, help="length of each measurement")
    parser.add_argument("--repeats", type=int, default=3)
    parser.add_argument(
        "--color-rigs", nargs="*", default=["home"], help="rigs on which to time colours and MCP"
    )
    options = parser.parse_args()

    for name in options.programs:
        with CONTENDERS[name].running():
            print(f"{name}: started once, to warm the file cache", file=sys.stderr)
    runs: dict[str, dict[str, list[Figures]]] = defaultdict(lambda: defaultdict(list))
    for repeat, rig in product(range(options.repeats), options.rigs):
        for name in options.programs[:: -1 if repeat % 2 else 1]:
            if name == BARE_LOOP and (rig.protocol != "ddp" or rig.look == "still"):
                continue
            with_colors = rig.name in options.color_rigs
            figures = measure(CONTENDERS[name], rig, options.seconds, with_colors)
            runs[rig.name][name].append(figures)
            print(f"{name}: {rig.name}, {figures[CPU]:.2f}% of a core", file=sys.stderr)
    print(table(runs))


if __name__ == "__main__":
    main()
