"""How soon `light.turn_on` in a real Home Assistant reaches the wire."""

import argparse
import json
import shutil
from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import partial
from http.client import HTTPConnection
from itertools import cycle, islice
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from tabulate import tabulate

from benchmarks.frames import COLOR_COMMANDS, COLORS, WARM_UP_S, color_to_wire_ms
from benchmarks.programs import HOST, Hypercolor
from benchmarks.rigs import RIGS, Rig, parse_rig
from benchmarks.sinks import open_sinks, receive
from scripts.lib import release
from scripts.lib.home_assistant import HomeAssistant

HOME_ASSISTANT_PORT = 8123


@contextmanager
def running_home(data: Path | None = None) -> Iterator[tuple[HomeAssistant, Hypercolor]]:
    """Start Home Assistant with this checkout's integration, and its engine on a copy of `data`."""
    with TemporaryDirectory() as folder:
        release.build(release.ROOT, archive := Path(folder) / "hypercolor.zip")
        home = HomeAssistant(Path(folder) / "config", HOME_ASSISTANT_PORT)
        home.install(archive)
        engine = Hypercolor(home.folder / "hypercolor")
        if data:
            shutil.copytree(data, engine.folder)
        try:
            home.start()
            home.add_integration()
            engine.ask_status()
            yield home, engine
        finally:
            home.stop()


def measure(rig: Rig) -> Iterator[dict[str, object]]:
    """Yield a row for each way of addressing the lights."""
    with open_sinks(rig) as sinks, running_home() as (home, engine):
        engine.add_devices(rig, [sink.address for sink in sinks])
        engine.set_color(COLORS[-1])
        receive(sinks, WARM_UP_S)
        devices = [f"light.device_{number}" for number in range(rig.devices)]
        with closing(HTTPConnection(HOST, home.port)) as connection:
            headers = {"Authorization": f"Bearer {home.token}"}

            def turn_on(lights: list[str], color: str) -> None:
                data = {"entity_id": lights, "rgb_color": list(bytes.fromhex(color[1:]))}
                connection.request("POST", "/api/services/light/turn_on", json.dumps(data), headers)
                connection.getresponse().read()

            for target, lights, lit in (
                ("The master light", ["light.hypercolor"], sinks),
                ("One device's light", devices[-1:], sinks[-1:]),
                ("Every device's light", devices, sinks),
            ):
                colors = islice(cycle(COLORS), COLOR_COMMANDS)
                times = [color_to_wire_ms(partial(turn_on, lights), lit, c) for c in colors]
                figures = {"Median, ms": median(times), "Slowest, ms": max(times)}
                yield {"Rig": rig.name, "Target": target, **figures}


def main() -> None:
    """Print the table."""
    parser = argparse.ArgumentParser("scripts/benchmark home_assistant", description=__doc__)
    parser.add_argument("--rigs", nargs="+", type=parse_rig, default=[RIGS["desk"], RIGS["venue"]])
    rows = [row for rig in parser.parse_args().rigs for row in measure(rig)]
    print(tabulate(rows, headers="keys", tablefmt="github", floatfmt=".1f"))


if __name__ == "__main__":
    main()
