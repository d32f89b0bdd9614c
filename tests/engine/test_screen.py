"""A real X server's screen, through a real engine, to DDP sinks."""

import signal
import time

import numpy as np
import psutil
import pytest

from hypercolor_engine.inputs.desktop.bars import BarFinder, Bars
from hypercolor_engine.inputs.desktop.raster import averaged, sampled
from tests.engine.desk import PATIENCE_S, engine_with, source, wait_for_state, warnings
from tests.engine.helpers import BLACK, BLUE, GREEN, RED, blamed, has, mcp_client, preview
from tests.support.waiting import wait_until
from tests.support.x_server import XServer

WHITE = (255, 255, 255)
LOOP = {
    "topology": {"type": "perimeter_loop", "top": 16, "right": 9, "bottom": 16, "left": 9},
    # It is anywhere on the canvas, and still follows the screen's edge.
    "position": {"x": 0.3, "y": 0.6},
    "size": {"x": 0.3, "y": 0.25},
}
TOP, RIGHT, BOTTOM, LEFT = 8, 20, 33, 45
MATRIX = {"topology": {"type": "matrix", "width": 8, "height": 8}}
DEVICES = {"loop": (50, LOOP), "strip": (30, None), "matrix": (64, MATRIX), "bulb": (1, None)}


@pytest.fixture(scope="module")
def rig(x, tmp_path_factory):
    with engine_with(tmp_path_factory.mktemp("screen"), x.env, **DEVICES) as engine:
        yield engine


@pytest.fixture
def glow(rig):
    rig.call("set_screen_capture", enabled=False)
    assert rig.call("set_screen_capture", enabled=True)["problem"] is None
    rig.call("set_effect", query="screen_glow", controls={"spread": 0.1, "vividness": 0})
    return rig


def shows(sink, expected):
    """Wait until these LEDs have about these colours."""

    def matches(pixels):
        return np.abs(np.array([pixels[led] for led in expected]) - [*expected.values()]).max() < 25

    sink.wait_for(matches, PATIENCE_S)


def rests(sink):
    sink.wait_for(lambda pixels: all(60 > r > b for r, _, b in pixels), PATIENCE_S)


def holds_the_screen(x, engine):
    return engine.process.pid in x.client_pids()


def test_every_shape_shows_its_part_of_the_picture(x, glow):
    x.draw(RED, (BLUE, 0.7, 0, 1, 1), (GREEN, 0, 0, 0.1, 1), (WHITE, 0.3, 0, 0.7, 0.2))
    shows(glow.loop, {TOP: WHITE, RIGHT: BLUE, BOTTOM: RED, LEFT: GREEN})
    shows(glow.strip, {0: GREEN, 12: RED, 29: BLUE})
    shows(glow.matrix, {3: WHITE, 7: BLUE, 35: RED, 56: GREEN, 63: BLUE})
    # The main colour, and not the mean of them all.
    glow.bulb.wait_for(lambda pixels: pixels[0][0] > 240 and max(pixels[0][1:]) < 15, PATIENCE_S)
    for color in (WHITE, BLACK):
        x.draw(color)
        glow.bulb.wait_for_color(color, PATIENCE_S)
        glow.loop.wait_for_color(color, PATIENCE_S)

    screen = source(glow, "screen")
    has(screen, "configured consented retired session_generation last_sample_age_ms")
    assert (screen["state"], screen["freshness"], screen["resource_count"]) == ("live", "fresh", 1)
    assert (screen["active_consumer_count"], warnings(glow)) == (1, {})


def test_black_bars_are_left_out_and_given_back(x, glow):
    subtitle = (WHITE, 0.3, 0.91, 0.7, 0.95)
    x.draw(BLACK, (RED, 0, 0.13, 1, 0.5), (BLUE, 0, 0.5, 1, 0.87), subtitle)
    shows(glow.loop, {TOP: RED, BOTTOM: BLUE})
    x.draw((16, 16, 16), (RED, 0.125, 0, 0.5, 1), (GREEN, 0.5, 0, 0.875, 1))
    shows(glow.loop, {LEFT: RED, RIGHT: GREEN})
    x.draw(RED, (BLUE, 0, 0, 0.1, 1))
    shows(glow.loop, {LEFT: BLUE})

    glow.call("set_screen_capture", enabled=True, remove_bars=False)
    x.draw(BLACK, (GREEN, 0, 0.13, 1, 0.87))
    shows(glow.loop, {LEFT: GREEN})
    frames = source(glow, "screen")["frames_captured"]
    wait_until(lambda: source(glow, "screen")["frames_captured"] > frames + 36, PATIENCE_S)
    assert glow.loop.pixels[TOP] == BLACK


def picture(*boxes, size=(1080, 1920)):
    pixels = np.zeros(size, np.uint32)
    for left, top, right, bottom in np.multiply(boxes, size[::-1] * 2).round().astype(int):
        pixels[top:bottom, left:right] = 0x806040
    return sampled(pixels)


def test_only_steady_straight_twins_are_bars():
    finder, clock = BarFinder(), iter(np.arange(0, 100, 0.125))

    def after(seconds, samples):
        return [finder.look(samples, next(clock)) for _ in range(int(seconds * 8))][-1]

    film, black = picture((0, 0.13, 1, 0.87)), picture((0, 0, 0, 0))
    moon, night_sky = picture((0.45, 0.42, 0.55, 0.58)), picture((0, 0.3, 1, 1))
    assert after(3, black) == after(3, moon) == after(3, night_sky) == after(0.5, film) == Bars()
    assert (bars := after(1, film)) == (pytest.approx(162 * 0.13 + 1, abs=1), 0)
    assert after(3, black) == after(3, moon) == bars
    assert after(0.125, picture((0, 0, 1, 1))) == Bars()
    rows, columns = after(3, picture((0.125, 0.13, 0.875, 0.87)))
    assert (rows, columns) == (bars.rows, pytest.approx(288 * 0.125 + 1, abs=1))
    assert after(3, picture((0.342, 0, 0.658, 1))) == (0, pytest.approx(99, abs=1))


@pytest.mark.parametrize("size", [(480, 640), (1080, 1920), (2160, 3840), (1920, 1080)])
def test_fine_stripes_give_their_mean_light(size):
    pixels = np.zeros(size, np.uint32)
    pixels[:, ::2] = 0xFF0000
    cells = averaged(sampled(pixels), Bars())
    assert cells.shape == (27, 48, 3)
    assert cells[..., 0].mean() == pytest.approx(0.5 ** (1 / 2.2), abs=0.02)
    assert (cells[..., 0].min() > 0.45, cells[..., 1:].max()) == (True, 0)


def test_smoothing_glides_to_a_new_picture(x, glow):
    steps = {}
    for smoothing_s in (0, 1):
        x.draw(BLACK)
        glow.call("set_screen_capture", enabled=True, smoothing_s=smoothing_s)
        glow.strip.wait_for_color(BLACK, PATIENCE_S)
        start = len(glow.strip.frames)
        x.draw(RED)
        shows(glow.strip, {0: RED})
        steps[smoothing_s] = [frame[0][0] for frame in glow.strip.frames[start:]]
    assert set(steps[0]) <= {0, 255}
    assert len(set(steps[1])) > 6
    assert steps[1] == sorted(steps[1])


def test_a_preview_is_too_coarse_to_read(x, glow):
    glow.call("set_effect", query="screen_glow", controls={"spread": 0, "vividness": 0})
    # Strokes of 10 pixels in 960, as in very large print.
    x.draw(BLUE, *((WHITE, n / 96, 0, (n + 1) / 96, 1) for n in range(0, 96, 2)))
    glow.strip.wait_for(lambda pixels: all(90 < r < 170 and b == 255 for r, _, b in pixels), 20)
    row = np.array(preview(glow, width=1280).convert("RGB"), int)[400, :, 0]
    assert np.median(np.abs(np.diff(row[7::13]))) <= 1


def test_it_is_open_only_while_enabled_and_lighting_leds(x, glow):
    def is_closed():
        wait_until(lambda: not holds_the_screen(x, glow), PATIENCE_S)
        screen = wait_for_state(glow, "screen", "stopped")
        return not screen["demanded"] and not screen["resource_count"]

    def is_open():
        shows(glow.loop, {TOP: GREEN})
        return wait_until(lambda: holds_the_screen(x, glow), PATIENCE_S)

    x.draw(GREEN)
    assert is_open()
    glow.call("set_output_power", state="paused")
    assert is_closed()
    glow.call("set_output_power", state="running")
    assert is_open()
    for name in DEVICES:
        glow.call("set_light", device=name, on=False, transition_s=0.2)
    assert is_closed()
    for name in DEVICES:
        glow.call("set_light", device=name, on=True)
    assert is_open()
    glow.call("set_color", color="red")
    assert is_closed()

    glow.call("set_screen_capture", enabled=False)
    glow.call("set_effect", query="screen_glow")
    rests(glow.loop)
    assert not holds_the_screen(x, glow)
    assert glow.call("get_status")["inputs"]["screen"] == "disabled"
    assert source(glow, "screen") is None
    assert any("set_screen_capture" in each["detail"] for each in glow.call("diagnose")["checks"])


async def test_agents_cannot_enable_it(rig):
    async with mcp_client(rig) as client:
        tools = {tool.name for tool in (await client.list_tools()).tools}
    assert "set_effect" in tools
    assert not tools & {"set_screen_capture", "set_input_capture"}


def test_a_monitor_is_chosen_by_name_and_awaited(tmp_path):
    with XServer() as x, engine_with(tmp_path, x.env, strip=(30, None)) as engine:
        assert engine.call("get_status")["inputs"]["screen"] == "disabled"
        x.add_half_monitor("right", 480, primary=True)
        x.add_half_monitor("left", 0)
        x.draw(RED, (BLUE, 0.5, 0, 1, 1))
        listed = engine.call("list_monitors")["monitors"]
        assert {"name": "Monitor at 0,0", "width": 480, "height": 540, "primary": False} in listed
        for wrong in ("4", "HDMI-9", 1):
            assert blamed(engine, "set_screen_capture", enabled=True, monitor=wrong) == "monitor"
        engine.call("set_effect", query="screen_glow")
        engine.call("set_screen_capture", enabled=True)
        engine.strip.wait_for_color(BLUE, PATIENCE_S)
        engine.call("set_screen_capture", enabled=True, monitor="monitor at 0,0")
        engine.strip.wait_for_color(RED, PATIENCE_S)

        x.kill()
        assert wait_for_state(engine, "screen", "unavailable")["issue"]["retryable"]
        rests(engine.strip)
        engine.stop()
        x.start().draw(GREEN)
        engine.start()
        wait_until(lambda: "is not connected" in warnings(engine).get("screen", ""), PATIENCE_S)
        x.add_half_monitor("left", 0)
        engine.strip.wait_for_color(GREEN, PATIENCE_S)


@pytest.mark.long
def test_a_frozen_display_holds_nothing_up(tmp_path):
    with XServer() as x, engine_with(tmp_path, x.env, strip=(30, None)) as engine:
        x.draw(GREEN)
        engine.call("set_screen_capture", enabled=True)
        engine.call("set_effect", query="screen_glow")
        engine.strip.wait_for_color(GREEN, PATIENCE_S)
        x.process.send_signal(signal.SIGSTOP)
        assert wait_for_state(engine, "screen", "degraded")["freshness"] == "stale"
        rests(engine.strip)
        x.process.send_signal(signal.SIGCONT)
        engine.strip.wait_for_color(GREEN, PATIENCE_S)
        x.process.send_signal(signal.SIGSTOP)
        time.sleep(0.5)
        assert "stopped answering" in engine.call("list_monitors")["problem"]
        assert engine.stop() == 0


@pytest.mark.long
def test_capture_outlives_twenty_x_servers(tmp_path):
    with XServer() as x, engine_with(tmp_path, x.env, loop=(50, LOOP), strip=(30, None)) as engine:
        engine.call("set_screen_capture", enabled=True, smoothing_s=0)
        engine.call("set_input_capture", enabled=True)
        engine.call("set_effect", query="screen_glow")
        engine.call("set_light", device="strip", effect="glow_spot", controls={"resting": 0})
        process, usage = psutil.Process(engine.process.pid), []
        for turn in range(21):
            if turn:
                x.kill()
                for kind in ("screen", "interaction"):
                    wait_for_state(engine, kind, "unavailable")
                rests(engine.loop)
                x.start()
            x.draw(color := (RED, GREEN, BLUE)[turn % 3])
            engine.loop.wait_for_color(color, PATIENCE_S)
            wait_for_state(engine, "interaction", "live")
            engine.strip.wait_for_color(BLACK, PATIENCE_S)
            x.xdotool("key", "g")
            engine.strip.wait_for(lambda pixels: max(pixels)[0] > 30, PATIENCE_S)
            usage.append((process.memory_info().rss / 2**20, process.num_fds()))
        assert source(engine, "screen")["session_generation"] == 21
        early, late = np.median(usage[2:7], axis=0), np.median(usage[-5:], axis=0)
        assert (late - early <= (4, 1)).all(), usage


def test_a_layer_shows_a_region_of_the_screen(x, glow):
    x.draw(RED, (BLUE, 0.5, 0, 1, 1), (GREEN, 0.75, 0, 1, 1))
    glow.call("clear_zone", zone="Primary")
    glow.call("add_layer", zone="Primary", screen_region={"x": 0.5}, transform={"fit": "stretch"})
    shows(glow.strip, {0: BLUE, 29: GREEN})
    glow.call("set_screen_capture", enabled=False)
    glow.strip.wait_for_color(BLACK)
