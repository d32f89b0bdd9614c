"""How evenly frames reach the wire while the engine is busy, beside a loop that only sends."""

import argparse
import asyncio
import multiprocessing
import random
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count
from statistics import median
from typing import Any

import numpy as np
from tabulate import tabulate

from benchmarks.audio import pulse_server, write_music
from benchmarks.bare_loop import BareLoop
from benchmarks.frames import WARM_UP_S
from benchmarks.interfaces import over_websocket
from benchmarks.programs import Hypercolor
from benchmarks.rigs import Rig, parse_rig
from benchmarks.sinks import Sink, open_sinks, receive
from scripts.lib.pulse_server import SINK

CLIENTS = 10
type Gaps = dict[str, float]


def _request(chance: random.Random, rig: Rig) -> tuple[str, dict[str, Any]]:
    device = f"Device {chance.randrange(rig.devices)}"
    requests: list[tuple[str, dict[str, Any]]] = [
        ("set_brightness", {"brightness": chance.randint(60, 100)}),
        ("set_light", {"device": device, "brightness": chance.randint(60, 100)}),
        ("set_light", {"controls": {"intensity": chance.random()}}),
        ("get_status", {}),
        ("get_devices", {}),
    ]
    return chance.choice(requests)


async def _bother(headers: dict[str, str], rig: Rig, rate: float) -> None:
    async def send_commands(seed: int) -> None:
        chance = random.Random(seed)
        async with over_websocket(headers) as call:
            for _ in count():
                await asyncio.sleep(chance.expovariate(rate))
                await call(*_request(chance, rig))

    async def watch() -> None:
        async with over_websocket(headers) as call:
            known = "nothing"
            while True:
                known = (await call("wait_for_led_colors", {"known": known}))["revision"]

    await asyncio.gather(watch(), *map(send_commands, range(CLIENTS)))


def _run_clients(headers: dict[str, str], rig: Rig, rate: float) -> None:
    asyncio.run(_bother(headers, rig, rate))


@contextmanager
def _clients(engine: Hypercolor, rig: Rig, rate: float) -> Iterator[None]:
    process = multiprocessing.Process(target=_run_clients, args=(engine.headers, rig, rate))
    process.start()
    try:
        yield
        if not process.is_alive():
            raise RuntimeError("The clients stopped")
    finally:
        process.kill()
        process.join()


def _gaps(sinks: list[Sink], seconds: float) -> Gaps:
    receive(sinks, WARM_UP_S)
    for sink in sinks:
        sink.arrivals_ns.clear()
    receive(sinks, seconds)
    gaps = np.concatenate([np.diff(sink.arrivals_ns) for sink in sinks]) / 1e6
    middle, slow, slowest = np.percentile(gaps, (50, 99, 100))
    return {"Median gap, ms": middle, "99th percentile, ms": slow, "Longest, ms": slowest}


def measure_engine(rig: Rig, seconds: float, rate: float) -> Gaps:
    """Time the frames of an audio effect, under clients that all subscribe and one preview."""
    with pulse_server() as (server, folder), open_sinks(rig) as sinks, Hypercolor.running() as app:
        app.add_devices(rig, [sink.address for sink in sinks])
        write_music(folder / "music.wav", round(seconds) + WARM_UP_S + 30)
        server.play(folder / "music.wav")
        app.call("set_audio_source", kind="pulse", name=f"{SINK}.monitor")
        app.call("set_effect", query="spectrum")
        with _clients(app, rig, rate):
            return _gaps(sinks, seconds)


def measure_bare_loop(rig: Rig, seconds: float) -> Gaps:
    """Time the frames of the bare loop, with nothing else running."""
    with open_sinks(rig) as sinks, BareLoop.running() as loop:
        loop.add_devices(rig, [sink.address for sink in sinks])
        return _gaps(sinks, seconds)


def main() -> None:
    """Run the two in turn, and print the median of each figure."""
    parser = argparse.ArgumentParser("scripts/benchmark pacing", description=__doc__)
    parser.add_argument("--rig", type=parse_rig, default="home")
    parser.add_argument("--rate", type=float, default=5, help="each client's commands a second")
    parser.add_argument("--seconds", type=float, default=15)
    parser.add_argument("--repeats", type=int, default=3)
    options = parser.parse_args()
    runs: dict[str, list[Gaps]] = {"hypercolor": [], "sending only": []}
    for _ in range(options.repeats):
        runs["hypercolor"].append(measure_engine(options.rig, options.seconds, options.rate))
        runs["sending only"].append(measure_bare_loop(options.rig, options.seconds))
    rows = [
        {"Program": name} | {key: median(run[key] for run in each) for key in each[0]}
        for name, each in runs.items()
    ]
    print(tabulate(rows, headers="keys", tablefmt="github", floatfmt=".1f"))


if __name__ == "__main__":
    main()
