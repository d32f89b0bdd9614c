"""However the engine or Home Assistant ends: one engine at a time, no orphan, and the look back."""

import random
import sys
import threading
import time
from contextlib import contextmanager, suppress
from types import SimpleNamespace

import psutil
import pytest

from scripts.lib.home_assistant import HomeAssistant
from tests.e2e.test_home_assistant import complaints
from tests.engine.helpers import BLUE, GREEN, RED
from tests.engine.test_python_effects import save
from tests.support.ddp import DdpSink
from tests.support.engine import Api
from tests.support.pages import PATIENCE_S, install, page
from tests.support.pictures import add_asset, bands, encoded
from tests.support.processes import has_ended
from tests.support.waiting import wait_until

pytestmark = [pytest.mark.long, pytest.mark.timeout(1500)]

# Only a crash after a steady run is answered at once. The test would wait 30 s for each.
STABLE_S = 1
OWN_LOOKS = {"Page": BLUE, "Python": GREEN, "Film": RED}


def engines(home):
    folder = str(home.folder / "hypercolor")
    everyone = psutil.process_iter(["cmdline", "ppid"])
    found = [each for each in everyone if folder in (each.info["cmdline"] or ())]
    # Between fork and exec, an engine's child has the engine's command line.
    return [each for each in found if each.info["ppid"] not in {one.pid for one in found}]


@contextmanager
def never_two_engines(home):
    counts, done = set(), threading.Event()

    def count():
        while not done.wait(0.1):
            counts.add(sum(not has_ended(each) for each in engines(home)))

    (counter := threading.Thread(target=count)).start()
    try:
        yield
    finally:
        done.set()
        counter.join()
    assert max(counts) == 1


@pytest.fixture
def home(isolated, release_zip, tmp_path):
    home = HomeAssistant(tmp_path, 8123)
    home.install(release_zip)
    with (tmp_path / "custom_components/hypercolor/supervisor.py").open("a") as source:
        source.write(f"STABLE_AFTER = {STABLE_S}\n")
    with DdpSink() as home.desk:
        try:
            home.start()
            home.add_integration()
            add_strip(home, "Desk", home.desk)
            call(home, "set_color", color="red")
            call(home, "save_scene", name="Evening")
            yield home
        finally:
            home.stop()
            sys.stdout.write(home.log_file.read_text()[-5000:])


@pytest.fixture
def children(home, tmp_path):
    """Show a look for each kind of child, and return a wait for them all."""
    folder = home.folder / "hypercolor"
    with DdpSink() as first, DdpSink() as second, DdpSink() as third:
        sinks = dict(zip(OWN_LOOKS, (first, second, third), strict=True))
        for name, sink in sinks.items():
            add_strip(home, name, sink)
        install(Api.of(folder), "own_page.html", page("Own page", 'fill("#00f")'))
        save(SimpleNamespace(data_dir=folder), "own_python", color="(0, 1, 0)")
        call(home, "rescan_effects")
        add_asset(Api.of(folder), "Film", encoded(tmp_path / "film.mp4", [bands(RED)] * 600))
        config = {"width": 64, "height": 64}
        call(home, "add_device", driver="virtual_display", name="LCD", config=config)
        call(home, "set_display_face", device="LCD", effect_id="clock-face")
        call(home, "set_light", device="Page", effect="own_page")
        call(home, "set_light", device="Python", effect="own_python")
        call(home, "show_asset", asset="Film", devices=["Film"])
        call(home, "create_scene", name="On disk")

        def family():
            for name, sink in sinks.items():
                sink.frames.clear()
                near = pytest.approx(OWN_LOOKS[name], abs=20)
                sink.wait_for(lambda pixels, near=near: pixels[0] == near, PATIENCE_S)
            call(home, "get_display_picture", device="LCD")
            (engine,) = engines(home)
            wait_until(lambda: len(engine.children()) >= 8, PATIENCE_S)
            return [engine, *engine.children(recursive=True)]

        yield family


def call(home, command, /, **arguments):
    return Api.of(home.folder / "hypercolor").call(command, **arguments)


def add_strip(home, name, sink):
    config = {"host": sink.host, "port": sink.port, "led_count": 8}
    call(home, "add_device", driver="ddp", name=name, config=config)


def wait_for_light(home, timeout=30):
    def is_on():
        states = {each["entity_id"]: each["state"] for each in home.request("GET", "/api/states")}
        return states.get("light.desk") == "on" and engines(home)

    wait_until(is_on, timeout)


def all_end(family, timeout=10):
    def left():
        with suppress(psutil.Error):
            return [each.cmdline() for each in family if not has_ended(each)]

    wait_until(lambda: all(map(has_ended, family)), timeout, left)


def test_fifty_kills_twenty_reloads_and_the_death_of_home_assistant(home, children):
    chance, darkness = random.Random(1), []
    reload = f"/api/config/config_entries/entry/{home.entry()['entry_id']}/reload"
    with never_two_engines(home):
        for _ in range(50):
            family = children()
            time.sleep(STABLE_S + chance.random())
            killed_at = time.monotonic()
            family[0].kill()
            all_end(family[:1])
            time.sleep(0.05)  # Its last packets.
            assert home.desk.next_frames(1, 30) == [[RED] * 8]
            darkness.append(round(time.monotonic() - killed_at, 2))
            all_end(family)
            wait_for_light(home)
        sys.stdout.write(f"The look was back after {sorted(darkness)} s\n")

        for round_ in range(20):
            # Every other reload comes while the children are starting.
            family = children() if round_ % 2 else engines(home)
            family += family[0].children(recursive=True)
            home.request("POST", reload)
            all_end(family)
            wait_for_light(home)

        family = children()
        home.process.kill()
        all_end(family, 15)
    assert {pixel for frame in home.desk.frames[-100:] for pixel in frame} == {RED}
    assert [each for each in complaints(home) if "Restarting it in 0 s" not in each] == []
    assert max(darkness) < 2


def test_a_start_of_a_minute_is_waited_for_and_leaves_no_orphan(home):
    (packages,) = home.folder.glob(".cache/hypercolor/environments/*/lib/*/site-packages")

    def start_slowly(seconds):
        sleep = f"import sys, time; time.sleep({seconds} * ('--managed' in sys.orig_argv))\n"
        (packages / "sitecustomize.py").write_text(sleep)
        home.start()
        (engine,) = engines(home)
        return engine

    with never_two_engines(home):
        home.stop()
        engine = start_slowly(60)
        assert home.entry()["state"] == "loaded"
        wait_for_light(home, 100)
        assert engines(home) == [engine]
        assert home.desk.next_frames(1) == [[RED] * 8]
        assert "Restarting" not in home.log_file.read_text()

        home.stop()
        engine = start_slowly(30)
        home.process.kill()
        assert not has_ended(engine)
        all_end([engine], 60)
