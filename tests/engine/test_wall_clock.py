"""The wall clock jumps under a real engine, as it does when a Pi first reaches a time server."""

import os
import platform
import time
from contextlib import suppress
from itertools import pairwise
from pathlib import Path

import pytest

from tests.engine.helpers import BLACK, BLUE, GREEN, RED, preview
from tests.engine.test_audio_sources import hears, listening
from tests.engine.test_python_effects import children, save
from tests.support.engine import EngineProcess
from tests.support.pictures import add_asset, animation
from tests.support.sound_servers import Radio, SoundCard
from tests.support.waiting import wait_until
from tests.support.x_server import XServer

DAY_S = 86400
FUTEX = {"x86_64": 202, "aarch64": 98}
FUTEX_CLOCK_REALTIME = 256


@pytest.fixture
def engine(tmp_path):
    def set_clock(days):
        (tmp_path / "next").write_text(f"{days:+}d")
        (tmp_path / "next").replace(tmp_path / "clock")

    set_clock(0)
    variables = {
        "LD_PRELOAD": str(next(Path("/usr/lib").glob("*/faketime/libfaketimeMT.so.1"))),
        "FAKETIME_TIMESTAMP_FILE": str(tmp_path / "clock"),
        "FAKETIME_NO_CACHE": "1",
        "FAKETIME_DONT_FAKE_MONOTONIC": "1",
        "FAKETIME_FORCE_MONOTONIC_FIX": "0",
    }
    with EngineProcess(tmp_path / "data", env=os.environ | variables) as process:
        process.set_clock = set_clock
        yield process
    assert "Traceback" not in process.log


def lit(sink):
    return sum(pixel != BLACK for pixel in sink.pixels)


@pytest.mark.parametrize("days", [pytest.param(60, marks=pytest.mark.long), -60])
def test_a_jump_disturbs_no_frame_fade_alert_timer_or_playlist(engine, add_strip, days):
    fading, alerted, timed, playing = map(add_strip, ("Fading", "Alerted", "Timed", "Playing"))
    entries = [{"effect": "solid_color", "controls": {"color": c}} for c in ("#0f0", "#00f")]
    engine.call("save_playlist", name="Both", entries=entries, seconds=5, transition_s=0)
    engine.call("start_playlist", playlist="Both")
    engine.call("set_light", device="Timed", effect="countdown", controls={"minutes": 30})
    engine.call("set_light", device="Fading", color="black", transition_s=0)
    engine.call("set_light", device="Fading", color="white", transition_s=5)
    engine.call("show_alert", color="red", style="steady", devices=["Alerted"], duration_s=4)
    started = time.monotonic()
    alerted.wait_for_color(RED)
    timed.wait_for(lambda _: lit(timed) == 12)

    first = len(fading.frames)
    engine.set_clock(days)
    polled_s = engine.call("get_sensor_data")["snapshot"]["polled_at_ms"] / 1000
    assert polled_s - time.time() == pytest.approx(days * DAY_S, abs=60)
    alerted.wait_for(lambda pixels: RED not in pixels, 10)
    assert time.monotonic() - started > 3
    assert playing.pixels[0] == GREEN or time.monotonic() - started > 4.5
    playing.wait_for_color(BLUE, 10)

    fading.wait_for_color((255, 255, 255))
    steps = [b[0][0] - a[0][0] for a, b in pairwise(fading.frames[first:])]
    assert min(steps) >= 0
    assert sum(step > 0 for step in steps) > 10
    assert lit(timed) == 12

    engine.call("stop_playlist")
    engine.set_clock(2 * days)
    engine.stop()
    timed.frames.clear()
    engine.start()
    timed.next_frames(3)
    assert lit(timed) == 12


def assert_no_thread_waits_on_the_wall_clock(engine):
    """libfaketime cannot move the kernel's clock, so this asks the kernel what each waits for."""

    def waits_on_the_wall_clock(task):
        with suppress(OSError, ValueError):
            number, _, operation, _, timeout, *_ = (task / "syscall").read_text().split()
            is_futex = int(number) == FUTEX[platform.machine()]
            return is_futex and int(operation, 16) & FUTEX_CLOCK_REALTIME and int(timeout, 16)

    process = Path(f"/proc/{engine.process.pid}")
    assert (process / "syscall").read_text()
    for _ in range(30):
        tasks = (process / "task").iterdir()
        assert [(t / "comm").read_text() for t in tasks if waits_on_the_wall_clock(t)] == []
        time.sleep(0.01)


def test_no_thread_that_draws_waits_on_the_wall_clock(tmp_path):
    with EngineProcess(tmp_path / "data", "--demo") as engine:
        engine.call(
            "add_device", driver="virtual_display", name="LCD", config={"width": 32, "height": 32}
        )
        engine.call("show_asset", asset=add_asset(engine, "A", animation([RED, BLUE], 200))["id"])
        wait_until(lambda: engine.call("list_assets")["assets"][0]["showing"])
        assert_no_thread_waits_on_the_wall_clock(engine)

        save(engine, "mine")
        engine.call("rescan_effects")
        # After these, each one's child waits to be ended as idle.
        engine.call("get_display_picture", device="LCD", effect_id="clock-face")
        preview(engine, effect="mine")
        assert len(children(engine)) == 2
        assert_no_thread_waits_on_the_wall_clock(engine)


@pytest.mark.parametrize("kind", [Radio, SoundCard])
def test_no_input_waits_on_the_wall_clock(kind, tmp_path, monkeypatch):
    with XServer() as gone:
        monkeypatch.setenv("DISPLAY", gone.env["DISPLAY"])
    with listening(kind(tmp_path), tmp_path) as engine:
        engine.call("set_effect", query="spectrum")
        assert engine.call("set_screen_capture", enabled=True)["problem"]
        hears(engine)
        assert_no_thread_waits_on_the_wall_clock(engine)
