"""Memory, threads, file handles and children stay flat, however long the engine is used."""

import sys
import time
from contextlib import ExitStack
from itertools import cycle, islice

import psutil
import pytest

from tests.engine.drivers.lamps import brisk_engine
from tests.engine.helpers import BLUE, GREEN, RED, is_colorful
from tests.engine.test_audio_sources import hears, listening, source
from tests.engine.test_python_effects import save
from tests.support import controllers
from tests.support.controllers import FakeNode
from tests.support.ddp import DdpSink
from tests.support.openrgb import Controller, FakeOpenRgb
from tests.support.pages import PATIENCE_S, install, page
from tests.support.pictures import add_asset, animation, bands, encoded
from tests.support.processes import assert_flat, holdings
from tests.support.sound_servers import Pulse, Radio
from tests.support.streams import WebCamera
from tests.support.waiting import wait_until
from tests.support.wled import FakeWled


def every_effect(engine):
    pages = (engine.call("list_effects", limit=100, offset=at) for at in (0, 100))
    listed = [each for part in pages for each in part["effects"]]
    return [e["id"] for e in listed if e["category"] != "display" and "own_" not in e["id"]]


@pytest.mark.timeout(900)
@pytest.mark.parametrize("swaps", [450, pytest.param(10_008, marks=pytest.mark.long)])
def test_effect_swaps(tmp_path, swaps):
    with listening(Pulse(tmp_path), tmp_path) as engine:
        effects, held = cycle(every_effect(engine)), []
        for _ in range(9):
            for effect in islice(effects, swaps // 9):
                engine.call("set_effect", query=effect)
            engine.call("set_effect", query="plasma")
            wait_until(lambda: source(engine)["state"] == "stopped", 10)
            time.sleep(1)  # A source that was told to stop may still be connecting.
            held.append(holdings(engine.process.pid))
        sys.stdout.write(f"{held}\n")
        assert_flat(held)


def all_are(engine, state):
    def others():
        devices = engine.call("get_devices")["devices"]
        return [(d["name"], d["state"]) for d in devices if d["state"] != state]

    wait_until(lambda: not others(), 30, others)


@pytest.mark.timeout(900)
@pytest.mark.parametrize("rounds", [3, pytest.param(51, marks=pytest.mark.long)])
def test_device_reconnections(tmp_path, usb, rounds):
    """Twenty devices, on HTTP, TCP and USB, go away and return in each round."""

    with ExitStack() as stack:
        wleds = [stack.enter_context(FakeWled(f"WLED {n}")) for n in range(7)]
        servers = [stack.enter_context(FakeOpenRgb(Controller(f"PC {n}"))) for n in range(7)]
        nodes = [usb.plug(FakeNode("1b1c:0c0b", {0: 4}, serial=f"N{n}")) for n in range(6)]
        engine = stack.enter_context(brisk_engine(tmp_path, usb=usb))
        for wled in wleds:
            engine.call("add_device", driver="wled", config=wled.config)
        for server in servers:
            config = {"port": server.port, "controller": server.controllers[0].name}
            engine.call("add_device", driver="openrgb", config=config)
        for node in nodes:
            controllers.add(engine, node, channel_1="4")
        engine.call("set_color", color="red")
        held = []
        for _ in range(rounds):
            all_are(engine, "Active")
            held.append(holdings(engine.process.pid))
            for wled, server in zip(wleds, servers, strict=True):
                wled.garbage, server.raw_reply = b"?", b"?" * 16
                server.hang_up()
            for node in nodes:
                usb.unplug(node)
            all_are(engine, "Reconnecting")
            for wled, server in zip(wleds, servers, strict=True):
                wled.garbage = server.raw_reply = None
            for node in nodes:
                node.power_cycle()
                usb.plug(node)
        all_are(engine, "Active")
        for node in nodes:
            node.wait_for([RED] * 4)
        assert engine.log.count("is back") >= 20 * rounds
        sys.stdout.write(f"{held}\n")
        assert_flat(held, slack=(3, 7, 2, 0))  # Each WLED may be in the middle of a check.


@pytest.mark.long
def test_off_closes_the_audio_and_takes_under_one_percent(tmp_path):
    with listening(Pulse(tmp_path), tmp_path) as engine:
        engine.call("set_effect", query="spectrum")
        hears(engine)
        engine.call("set_light", on=False)
        wait_until(lambda: source(engine)["state"] == "stopped", 10)
        process = psutil.Process(engine.process.pid)
        process.cpu_percent()
        time.sleep(20)
        assert process.cpu_percent() < 1


def furnish(engine, matrix, camera, folder):
    """A face and a video, which show throughout, and one of everything else that has a child."""
    config = {"host": matrix.host, "port": matrix.port, "led_count": 64, "rows": 8}
    engine.call("add_device", driver="ddp", name="Matrix", config=config)
    config = {"width": 120, "height": 120}
    engine.call("add_device", driver="virtual_display", name="LCD", config=config)
    frames = [bands(RED, color) for color in (GREEN, BLUE) * 30 for _ in range(10)]
    add_asset(engine, "Film", encoded(folder / "film.mp4", frames))
    add_asset(engine, "Loop", animation([RED, BLUE], 200))
    engine.call("add_stream", name="Door", url=camera.url)
    install(engine, "own_page.html", page("Own page", 'fill("#00f")'))
    save(engine, "own_python", color="(0, 1, 0)")
    engine.call("rescan_effects")
    engine.call("set_flash_limit", enabled=False)
    engine.call("set_display_face", device="LCD", effect_id="clock-face")
    engine.call("show_asset", asset="Film", devices=["Matrix"])


def watch(engine, seconds):
    """Pull frames as the Studio does, and then an agent's picture."""
    ends, known = time.monotonic() + seconds, {}
    while time.monotonic() < ends:
        known = {"known": engine.call("wait_for_led_colors", **known)["revision"]}
    engine.call("get_preview")
    engine.call("get_display_picture", device="LCD")


def go_round(engine, effects, has_page):
    def show(effect):
        engine.call("set_light", device="Desk", effect=effect, transition_s=0.2)

    for effect in effects:
        show(effect)
        engine.call("get_thumbnail", effect=effect)
        watch(engine, 0.4)
    engine.call("show_alert", color="red", duration_s=0.3)
    engine.call("save_scene", name="Latest", overwrite=True)
    for asset, color in (("Loop", BLUE), ("Door", RED)):
        engine.call("show_asset", asset=asset, devices=["Desk"])
        engine.strip.wait_for(lambda pixels, c=color: pixels[0] == pytest.approx(c, abs=20), 60)
    for effect, color in [("own_python", GREEN), *[("own_page", BLUE)] * has_page]:
        show(effect)
        engine.strip.wait_for_color(color, PATIENCE_S)
    show("spectrum")
    hears(engine)
    engine.strip.wait_for(is_colorful, PATIENCE_S)


@pytest.mark.long
@pytest.mark.timeout(2400)
def test_half_an_hour_of_everything(tmp_path):
    with (
        listening(Radio(tmp_path), tmp_path) as engine,
        DdpSink() as matrix,
        WebCamera(RED) as camera,
    ):
        furnish(engine, matrix, camera, tmp_path)
        effects, held, families = cycle(every_effect(engine)), [], []
        ends, process = time.monotonic() + 1800, psutil.Process(engine.process.pid)
        while time.monotonic() < ends:
            go_round(engine, [next(effects) for _ in range(20)], has_page=len(held) % 2 == 0)
            watch(engine, 8)  # What is still closing is no leak.
            held.append(holdings(process.pid))
            families.append([holdings(child.pid) for child in process.children()])
            sys.stdout.write(f"{held[-1]} {families[-1]}\n")
            assert len({frame[-1] for frame in matrix.frames}) > 1
            for sink in (engine.strip, matrix):
                del sink.frames[:-1]
        assert_flat(held, slack=(5, 2, 2, 0))
        totals = [[sum(column) for column in zip(*each, strict=True)] for each in families]
        assert_flat(totals, slack=(10, 2, 2, 0))
