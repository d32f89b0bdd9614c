"""How long every command takes through each interface, on a large set-up and on a tenth of it."""

import argparse
import asyncio
import base64
import shutil
import time
from collections import defaultdict
from collections.abc import Callable
from contextlib import AbstractAsyncContextManager, ExitStack
from functools import partial
from itertools import islice
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import Any

import msgspec
from tabulate import tabulate

from benchmarks import interfaces
from benchmarks.home_assistant import running_home
from benchmarks.interfaces import Call, NotOfferedError
from benchmarks.programs import Hypercolor
from benchmarks.set_ups import SetUp
from benchmarks.sinks import open_sinks
from benchmarks.tour import THROUGH_EVERY_SCENE, UNTIMED, Step, removals, stories
from hypercolor_engine.commands import COMMANDS
from hypercolor_engine.model.state import MAX_DEVICES
from hypercolor_engine.store.folder import DataFolder
from hypercolor_engine.store.state_file import StateFile

LISTED = 6
# Milliseconds, by the step's label.
type Times = dict[str, float]
type Interface = Callable[[], AbstractAsyncContextManager[Call]]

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
    set_up: SetUp, engine: Hypercolor, interface: Interface, told: list[list[Step]]
) -> Times:
    """Return the median time of each step that an interface offers."""
    times, aside = defaultdict(list), partial(_call_aside, engine)
    async with interface() as call:
        for story in told:
            await set_up.restore(aside)
            for step in story:
                if (ms := await time_step(step, call, aside)) is not None:
                    times[step.label].append(ms)
    return {label: median(each) for label, each in times.items()}


async def time_tours(
    set_up: SetUp, engine: Hypercolor, rounds: dict[str, tuple[Interface, int]]
) -> dict[str, Times]:
    """Tour through each interface so many times, and only then do what cannot be undone."""
    times, endings = {}, removals(set_up)
    for name, (interface, count) in rounds.items():
        times[name] = await time_tour(set_up, engine, interface, stories(set_up) * count)
    for name, (interface, count) in rounds.items():
        times[name] |= await time_tour(set_up, engine, interface, list(islice(endings, count)))
    return times


async def _call_aside(engine: Hypercolor, command: str, arguments: dict[str, Any]) -> Any:
    engine.reconnect()
    return engine.call(command, **arguments)


async def measure(set_up: SetUp, repeats: int) -> tuple[dict[str, Times], int]:
    """Return the times by interface, taken while every device is lit, and the store's size."""
    with ExitStack() as stack:
        sinks = stack.enter_context(open_sinks(set_up.rig))
        store = Path(stack.enter_context(TemporaryDirectory()))
        with Hypercolor.running() as engine:
            await set_up.build(partial(_call_aside, engine), [sink.address for sink in sinks])
            for file in engine.folder.glob("state*.json"):
                shutil.copy(file, store)
            size = len(msgspec.json.encode(StateFile(DataFolder(store)).load()))
            rounds: dict[str, tuple[Interface, int]] = {
                "HTTP": (partial(interfaces.over_http, engine), repeats),
                "WebSocket": (partial(interfaces.over_websocket, engine.headers), repeats),
                "MCP": (partial(interfaces.over_mcp, engine), repeats),
                "CLI": (partial(interfaces.over_cli, engine), 1),
            }
            times = await time_tours(set_up, engine, rounds)
        with running_home(store) as (home, engine):
            rounds = {
                "HA WebSocket": (partial(interfaces.over_home_assistant, home), repeats),
                "HA action": (partial(interfaces.over_actions, home), repeats),
            }
            times |= await time_tours(set_up, engine, rounds)
    return times, size


def summary(small: dict[str, Times], large: dict[str, Times], store_growth: float) -> list[str]:
    """Return a table of the interfaces, one of the slowest steps, and one of the worst growth."""

    def work_growth(label: str) -> float:
        return store_growth if label in THROUGH_EVERY_SCENE else 10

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
            "Over the work's growth": sum(r > work_growth(key) for key, r in growth[name].items()),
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
                "Growth of the work": work_growth(label),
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
    sizes = "such as devices=999,scenes=50,layers=4,zones=100,alerts=50,own_looks=100"
    parser.add_argument("--large", type=SetUp.parse, default=SetUp(), help=sizes)
    parser.add_argument("--repeats", type=int, default=3, help="but the command line runs once")
    parser.add_argument("--full", action="store_true", help="list every step too")
    options = parser.parse_args()
    if missing := uncovered():
        parser.exit(1, f"Add to benchmarks/tour.py: {', '.join(sorted(missing))}\n")
    # The tour adds one device, and the small set-up has one to remove in each round.
    if not (fewest := 10 * (3 * options.repeats + 1)) <= options.large.devices < MAX_DEVICES:
        parser.error(f"give from {fewest} to {MAX_DEVICES - 1} devices")
    set_ups = (options.large.tenth(), options.large)
    (small, small_bytes), (large, large_bytes) = (
        asyncio.run(measure(set_up, options.repeats)) for set_up in set_ups
    )
    print(
        "Small: {}. Large: {}.".format(*set_ups),
        f"The stores have {small_bytes / 1e6:.2f} and {large_bytes / 1e6:.2f} MB.",
        *summary(small, large, large_bytes / small_bytes),
        sep="\n\n",
    )
    if options.full:
        reasons = (f"{command} is not timed: {reason}." for command, reason in UNTIMED.items())
        print("", full_table(small, large), "", *reasons, sep="\n")


if __name__ == "__main__":
    main()
