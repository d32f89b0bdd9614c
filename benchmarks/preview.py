"""The Studio's live room in a real browser: its frame rate, and what it costs the engine."""

import argparse
import shutil
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from statistics import median

from playwright.sync_api import Page, sync_playwright
from tabulate import tabulate

from benchmarks.programs import HOST, PORT, Hypercolor
from benchmarks.rigs import RIGS, Rig, parse_rig
from benchmarks.sinks import open_sinks
from hypercolor_engine.server.sign_in import sign_in_link

SETTLE_S = 1.5
DEFAULT_RIGS = [
    RIGS["home"],
    replace(RIGS["home"], look="borealis"),
    replace(RIGS["home"], look="ripples"),
    RIGS["still"],
    RIGS["venue"],
]


@contextmanager
def studio_of(engine: Hypercolor) -> Iterator[Page]:
    """Open the room in the system's Chromium."""
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 1440, "height": 900}, color_scheme="dark")
        engine.reconnect()
        page.goto(sign_in_link(f"http://{HOST}:{PORT}", engine.call("create_sign_in_code")["code"]))
        page.locator("hc-room-view .looks img").last.wait_for()
        yield page


def sample(engine: Hypercolor, page: Page, seconds: float, *, seen: bool) -> tuple[float, float]:
    """Return the engine's CPU in percent of a core, and the frames drawn each second."""
    room = page.locator("hc-room")
    room.evaluate("(room, seen) => { room.style.display = seen ? '' : 'none' }", seen)
    time.sleep(SETTLE_S)
    frames, cpu_ns, started = (
        room.evaluate("room => room.frames"),
        engine.cpu_ns(),
        time.monotonic(),
    )
    time.sleep(seconds)
    frames, cpu_ns = room.evaluate("room => room.frames") - frames, engine.cpu_ns() - cpu_ns
    elapsed_s = time.monotonic() - started
    return cpu_ns / elapsed_s / 1e7, frames / elapsed_s


def measure(rig: Rig, seconds: float, repeats: int) -> dict[str, object]:
    """Watch and look away in turns, with the page open throughout."""
    with open_sinks(rig) as sinks, Hypercolor.running() as engine:
        engine.add_devices(rig, [sink.address for sink in sinks])
        engine.show(rig)
        with studio_of(engine) as page:
            turns = [
                (
                    *sample(engine, page, seconds, seen=True),
                    *sample(engine, page, seconds, seen=False),
                )
                for _ in range(repeats)
            ]
    watched, fps, unwatched, _ = map(median, zip(*turns, strict=True))
    return {
        "LEDs": rig.devices * rig.leds,
        "Look": rig.look,
        "Frames a second": fps,
        "Unwatched, % of a core": unwatched,
        "Watched": watched,
        "Cost of watching": watched - unwatched,
    }


def main() -> None:
    """Print a row for each rig."""
    parser = argparse.ArgumentParser("scripts/benchmark preview", description=__doc__)
    parser.add_argument("--rigs", nargs="+", type=parse_rig, default=DEFAULT_RIGS)
    parser.add_argument("--seconds", type=float, default=5, help="of each sample")
    parser.add_argument("--repeats", type=int, default=3)
    options = parser.parse_args()
    rows = [measure(rig, options.seconds, options.repeats) for rig in options.rigs]
    print(tabulate(rows, headers="keys", tablefmt="github", floatfmt=".1f"))


if __name__ == "__main__":
    main()
