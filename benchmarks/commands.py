"""How long every command takes through each interface, on a large set-up and on a tenth of it."""

import argparse
import asyncio
import base64
import shutil
import time
from collections import defaultdict
from contextlib import AbstractAsyncContextManager, ExitStack
from functools import partial
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import Any

from tabulate import tabulate

from benchmarks import interfaces
from benchmarks.home_assistant import running_home
from benchmarks.interfaces import Call, NotOfferedError
from benchmarks.programs import Hypercolor
from benchmarks.set_ups import SetUp
from benchmarks.sinks import open_sinks
from benchmarks.tour import UNTIMED, Step, stories
from hypercolor_engine.commands import COMMANDS

LISTED = 6
# Milliseconds, by the step's label.
type Times = dict[str, float]

_table = partial(tabulate, headers="keys", tablefmt="github", floatfmt=".1f")


def uncovered() -> set[str]:
    """Return the commands that have neither a step nor a reason for having none."""
    toured = {step.command for story in stories(SetUp()) for step in story}
    return COMMANDS.keys() - toured - UNTIMED.keys()


async def time_step(step: Step, call: Call, aside: Call) -> float | None:
    """Return the time from request to reply. `aside` does what `call` does not offer."""
    arguments = dict(step.arguments)
    if upload := arguments.get("upload_id"):
        chunk = {"data": base64.b64encode(upload.content).decode(), "size": len(upload.content)}
        arguments["upload_id"] = (await aside("upload_chunk", chunk))["upload_id"]
    try:
        started = time.perf_counter()
        await call(step.command, arguments)
        return (time.perf_counter() - started) * 1000
    except NotOfferedError:
        if step.command in COMMANDS:
            await aside(step.command, arguments)
        return None
    finally:
        if upload:
            await aside("cancel_upload", {"upload_id": arguments["upload_id"]})


async def time_tour(
    set_up: SetUp, engine: Hypercolor, interface: AbstractAsyncContextManager[Call], repeats: int
) -> Times:
    """Return the median time of each step that an interface offers."""
    times, aside = defaultdict(list), partial(_call_aside, engine)
    async with interface as call:
        for story in stories(set_up) * repeats:
            await set_up.restore(aside)
            for step in story:
                if (ms := await time_step(step, call, aside)) is not None:
                    times[step.label].append(ms)
    return {label: median(each) for label, each in times.items()}


async def _call_aside(engine: Hypercolor, command: str, arguments: dict[str, Any]) -> Any:
    engine.reconnect()
    return engine.call(command, **arguments)


async def measure(set_up: SetUp, repeats: int) -> dict[str, Times]:
    """Return the times by interface, taken while the engine streams to every device."""
    times = {}
    with ExitStack() as stack:
        sinks = stack.enter_context(open_sinks(set_up.rig))
        store = Path(stack.enter_context(TemporaryDirectory()))
        with Hypercolor.running() as engine:
            await set_up.build(partial(_call_aside, engine), [sink.address for sink in sinks])
            for file in engine.folder.glob("state*.json"):
                shutil.copy(file, store)
            for name, interface, rounds in (
                ("HTTP", interfaces.over_http(engine), repeats),
                ("WebSocket", interfaces.over_websocket(engine.headers), repeats),
                ("MCP", interfaces.over_mcp(engine), repeats),
                ("CLI", interfaces.over_cli(engine), 1),
            ):
                times[name] = await time_tour(set_up, engine, interface, rounds)
        with running_home(store) as (home, engine):
            for name, interface in (
                ("HA WebSocket", interfaces.over_home_assistant(home)),
                ("HA action", interfaces.over_actions(home)),
            ):
                times[name] = await time_tour(set_up, engine, interface, repeats)
    return times


def summary(small: dict[str, Times], large: dict[str, Times]) -> list[str]:
    """Return a table of the interfaces, one of the slowest steps, and one of the worst growth."""
    growth = {
        name: {label: ms / small[name][label] for label, ms in times.items()}
        for name, times in large.items()
    }
    medians = [
        {
            "Interface": name,
            "Steps": len(times),
            "Median: small, ms": median(small[name].values()),
            "large, ms": median(times.values()),
            "Median growth": median(growth[name].values()),
            "Over 10 times": sum(ratio > 10 for ratio in growth[name].values()),
        }
        for name, times in large.items()
    ]

    def worst(title: str, figures: dict[str, Times]) -> list[dict[str, object]]:
        # The command line's figures are mostly Python's start.
        ranked = [
            (figure, label, name)
            for name in figures.keys() - {"CLI"}
            for label, figure in figures[name].items()
        ]
        through: dict[str, str] = {}
        for _, label, name in sorted(ranked, reverse=True):
            through.setdefault(label, name)
        return [
            {
                title: label,
                "Through": name,
                "Small, ms": small[name][label],
                "Large, ms": large[name][label],
                "Growth": growth[name][label],
            }
            for label, name in through.items()
        ][:LISTED]

    return [
        _table(rows) for rows in (medians, worst("Slowest", large), worst("Most growth", growth))
    ]


def full_table(small: dict[str, Times], large: dict[str, Times]) -> str:
    """Return every step's time on both set-ups, in milliseconds."""
    rows: dict[str, dict[str, str]] = {}
    for name, times in large.items():
        for label, ms in times.items():
            rows.setdefault(label, {"Step": label})[name] = f"{small[name][label]:.1f} / {ms:.1f}"
    return _table([rows[label] for label in sorted(rows)])


def main() -> None:
    """Print the tables."""
    parser = argparse.ArgumentParser("scripts/benchmark commands", description=__doc__)
    sizes = "such as devices=1000,scenes=50,layers=4,zones=100,alerts=50,own_looks=100"
    parser.add_argument("--large", type=SetUp.parse, default=SetUp(), help=sizes)
    parser.add_argument("--repeats", type=int, default=3, help="but the command line runs once")
    parser.add_argument("--full", action="store_true", help="list every step too")
    options = parser.parse_args()
    if missing := uncovered():
        parser.exit(1, f"Add to benchmarks/tour.py: {', '.join(sorted(missing))}\n")
    set_ups = (options.large.tenth(), options.large)
    small, large = (asyncio.run(measure(set_up, options.repeats)) for set_up in set_ups)
    print("Small: {}. Large: {}.".format(*set_ups), *summary(small, large), sep="\n\n")
    if options.full:
        reasons = (f"{command} is not timed: {reason}." for command, reason in UNTIMED.items())
        print("", full_table(small, large), "", *reasons, sep="\n")


if __name__ == "__main__":
    main()
