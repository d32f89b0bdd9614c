"""Real key presses and clicks on an X server, through a real engine, to DDP sinks."""

import json
import os
import struct
import subprocess
import sys
import types

import numpy as np
import pytest
from msgspec.structs import replace
from Xlib import X

from hypercolor_engine.devices.drivers.openrgb.controller import Controller
from hypercolor_engine.devices.drivers.openrgb.shapes import key_names
from hypercolor_engine.devices.drivers.razer.models import razer_models
from hypercolor_engine.inputs.desktop import hooked_presses
from hypercolor_engine.inputs.desktop.key_places import key_places
from hypercolor_engine.model.desktop import InputChoice
from hypercolor_engine.model.devices import Device
from hypercolor_engine.model.keys import FULL_SIZE, UNNAMED
from hypercolor_engine.model.layout import Placement, Xy, led_positions
from tests.engine.desk import PATIENCE_S, engine_with, source, wait_for_state, warnings
from tests.engine.helpers import BLACK, BLUE, RED, blamed, preview
from tests.support.devices import adopt
from tests.support.razer import FakeRazer
from tests.support.waiting import wait_until
from tests.support.x_server import XServer

WIDTH, HEIGHT = 30, 25
PANEL = {
    "topology": {"type": "matrix", "width": WIDTH, "height": HEIGHT},
    "size": {"x": 1, "y": 1},
}
SPY = """\
from hypercolor_engine.effects.kit import effect, fill

@effect("Spy", "interactive", "test", [])
def spy(at):
    "Red if it is told of a trigger, and blue if not."
    return lambda frame: fill(at, (1, 0, 0) if frame.triggers else (0, 0, 1))
"""


@pytest.fixture(scope="module")
def rig(x, tmp_path_factory):
    devices = {"panel": (WIDTH * HEIGHT, PANEL), "strip": (10, None)}
    with engine_with(tmp_path_factory.mktemp("presses"), x.env, **devices) as engine:
        yield engine


@pytest.fixture
def typing(rig):
    listen(rig)
    return rig


def listen(engine, effect="keystrokes", seconds=5, **which):
    """Start afresh, with no press left glowing."""
    engine.call("set_input_capture", enabled=False)
    engine.call("set_effect", query=effect, controls={"resting": 0, "seconds": seconds})
    wait_until(lambda: not engine.call("diagnose")["snapshot"]["input"]["host_capturing"])
    assert engine.call("set_input_capture", enabled=True, **which)["problem"] is None
    wait_for_state(engine, "interaction", "live")
    if hasattr(engine, "panel"):
        engine.panel.wait_for_color(BLACK, PATIENCE_S)


def answer(x, engine, *actions):
    """Return the canvas place of the brightest LED in the first frame that xdotool lights."""
    start = len(engine.panel.frames)
    x.xdotool(*actions)
    lit = wait_until(
        lambda: [each for each in engine.panel.frames[start:] if max(map(max, each))], PATIENCE_S
    )
    row, column = divmod(int(np.sum(lit[0], axis=1).argmax()), WIDTH)
    return pytest.approx(((column + 0.5) / WIDTH, (row + 0.5) / HEIGHT), abs=0.04)


@pytest.mark.parametrize(
    ("key", "place"),
    [("q", (0.13, 0.44)), ("Return", (0.92, 0.6)), ("space", (0.46, 0.92)), ("F5", (0.47, 0.08))],
)
def test_keys_are_spread_as_on_a_keyboard(x, typing, key, place):
    assert answer(x, typing, "key", key) == place


def test_a_click_is_where_the_pointer_is_and_the_wheel_is_none(x, typing):
    wheel, click = ("mousemove", 50, 50, "click", 4), ("mousemove", 720, 135, "click", 1)
    assert answer(x, typing, *wheel, "sleep", 0.1, *click) == (0.75, 0.25)
    inputs = typing.call("get_status")["inputs"]
    assert (inputs["input"], inputs["input_devices_opened"]) == ("enabled", 2)


def test_either_can_be_left_out(x, rig):
    click = ("mousemove", 720, 135, "click", 1)
    listen(rig, keyboard=False)
    assert answer(x, rig, *("key", "q", "sleep", 0.1), *click) == (0.75, 0.25)
    listen(rig, mouse=False)
    assert answer(x, rig, *click, "sleep", 0.1, "key", "q") == (0.13, 0.44)
    assert source(rig, "interaction")["resource_count"] == 1
    assert blamed(rig, "set_input_capture", enabled=True, keyboard=False, mouse=False) == "enabled"


def test_a_password_prompt_that_holds_the_keyboard_is_not_heard(x, typing):
    with x.connect() as prompt:
        prompt.screen().root.grab_keyboard(False, X.GrabModeAsync, X.GrabModeAsync, X.CurrentTime)
        actions = ("key", "q", "sleep", 0.1, "mousemove", 720, 135, "click", 1)
        assert answer(x, typing, *actions) == (0.75, 0.25)


def test_it_listens_only_while_an_interactive_effect_lights_leds(x, typing):
    for stop, resume in [
        (("set_output_power", {"state": "paused"}), ("set_output_power", {"state": "running"})),
        (("set_effect", {"query": "plasma"}), ("set_effect", {"query": "keystrokes"})),
    ]:
        typing.call(stop[0], **stop[1])
        assert wait_for_state(typing, "interaction", "stopped")["resource_count"] == 0
        assert typing.call("get_status")["inputs"]["input_devices_opened"] == 0
        typing.call(resume[0], **resume[1])
        wait_for_state(typing, "interaction", "live")


def test_no_key_leaves_the_render_loop(x, tmp_path):
    with engine_with(tmp_path, x.env, panel=(WIDTH * HEIGHT, PANEL), strip=(10, None)) as engine:
        (engine.data_dir / "effects").mkdir(exist_ok=True)
        (engine.data_dir / "effects/spy.py").write_text(SPY)
        engine.call("rescan_effects")
        engine.call("set_input_capture", enabled=True)
        engine.call("set_effect", query="spy")
        engine.strip.wait_for_color(BLUE, 40)
        assert not source(engine, "interaction")["demanded"]

        added = engine.call("add_device", driver="ha_light", config={"entity_id": "light.desk"})
        engine.call("report_bulbs", bulbs=[{"device": added["device"]["id"]}])
        engine.call("add_device", driver="virtual_display", config={"width": 32, "height": 32})
        listen(engine, "glow_spot", 10)
        engine.call("set_light", device="strip", effect="spy")
        engine.strip.wait_for_color(BLUE, 40)

        def bulb():
            return list(engine.call("wait_for_bulb_colors")["colors"].values())

        def told():
            devices = [each["id"] for each in engine.call("get_devices")["devices"]]
            pictures = [preview(engine), *(preview(engine, device=each) for each in devices)]
            live = engine.call("wait_for_led_colors")
            inputs = (
                engine.call("get_status")["inputs"],
                engine.call("diagnose")["snapshot"]["input"],
            )
            return [each.tobytes() for each in pictures], inputs, bulb(), live, engine.log

        wait_until(lambda: bulb() == [[0, 0, 0]], PATIENCE_S)
        before, first = told(), len(engine.strip.frames)
        x.xdotool("type", "hunter")
        engine.panel.wait_for(lambda pixels: max(pixels)[0] > 150, PATIENCE_S)
        assert told() == before
        assert max(engine.panel.pixels)[0] > 0, "the keys had faded, so that proved nothing"
        assert {frame[0] for frame in engine.strip.frames[first:]} == {BLUE}

        # What is no secret still reaches them all.
        engine.call("trigger")
        engine.strip.wait_for_color(RED, PATIENCE_S)
        wait_until(lambda: bulb() != [[0, 0, 0]], PATIENCE_S)
        assert engine.call("wait_for_led_colors") != before[3]
    stored = json.loads((engine.data_dir / "state.json").read_text())["state"]
    assert stored["input"] == {"keyboard": True, "mouse": True}


def test_a_key_lights_its_own_led_on_a_keyboard(x, tmp_path, usb):
    keyboard = usb.plug(FakeRazer("0203", "standard", 6, 22, 0x3F))
    with engine_with(tmp_path, x.env, usb) as engine:
        device = adopt(engine, "razer", accept_risk=True)["id"]
        place = {"position": {"x": 0.4, "y": 0.7}, "size": {"x": 0.7, "y": 0.25}, "rotation": 0.3}
        engine.call("update_device", device=device, placement=place)
        for key, cell in {"a": (3, 2), "F1": (0, 3), "KP_Multiply": (1, 20)}.items():
            listen(engine, "glow_spot", 10)
            small = {"resting": 0, "scale": 0, "color": "white"}
            engine.call("set_effect", query="glow_spot", controls=small)
            wait_until(lambda: set(keyboard.cells) == {BLACK}, PATIENCE_S)
            x.xdotool("key", key)
            wait_until(lambda: max(keyboard.cells)[0] > 230, PATIENCE_S)
            cells = list(keyboard.cells)
            assert cells[cell[0] * 22 + cell[1]] == max(cells), key


def test_keys_are_found_on_keyboards_that_name_few_or_none():
    model = next(each for each in razer_models() if each.usb_id.endswith("0203"))
    hardware = model.form.hardware
    placement = Placement(hardware.shape, Xy(0.4, 0.6), Xy(0.7, 0.3), 0.5)
    truth = dict(zip(hardware.keys, led_positions(placement).tolist(), strict=True))
    told = [
        f"Key: {key.upper() if len(key) == 1 else 'Other'}" if key else "Logo"
        for key in hardware.keys
    ]
    for keys in (
        key_names(Controller("", 0, (), (), b"", tuple(told))),
        tuple(key and UNNAMED for key in hardware.keys),
    ):
        device = Device("qmk", {}, replace(hardware, keys=keys), placement=placement)
        places = key_places([device])
        assert {key: list(place) for key, place in places.items() if key in truth} == {
            key: truth[key] for key in FULL_SIZE if key in truth
        }


def test_the_hooks_of_windows_and_macos(monkeypatch):
    """The library is a stand-in, since it has no other backend here."""
    key = types.SimpleNamespace

    class Listener:
        def __init__(self, on_press=None, on_release=None, on_click=None):
            if on_click:
                on_click(0, 25, "left", True)
                on_click(0, 25, "left", False)
                return
            for each in (key(char="Q"), key(char="q"), key(name="shift_r"), key(char="?")):
                on_press(each)
            on_release(key(char="q"))
            on_press(key(char="q"))

        __enter__ = is_alive = lambda _: True

        def __exit__(self, *_error):
            pass

    both = key(Listener=Listener)
    monkeypatch.setitem(sys.modules, "pynput", key(keyboard=both, mouse=both))
    monkeypatch.setattr(hooked_presses, "check", lambda: None)
    monkeypatch.setattr(hooked_presses, "desktop_box", lambda: (-100, 0, 100, 100))
    heard = list(iter(hooked_presses.presses(InputChoice(True, True)).__next__, None))
    assert heard == [(0.5, 0.25), "q", "rshift", "/", "q"]


def assert_explained(engine, code, words):
    for command in ("set_screen_capture", "set_input_capture"):
        assert words in engine.call(command, enabled=True)["problem"]
    assert words in engine.call("list_monitors")["problem"]
    inputs, denied = engine.call("get_status")["inputs"], 2 * (code == "blocked_permissions")
    assert (inputs["input"], inputs["screen"]) == (code, "enabled")
    assert (inputs["input_devices_opened"], inputs["input_devices_denied"]) == (0, denied)
    assert words in inputs["input_degraded"]
    for each in inputs["sources"]:
        assert (each["state"], each["issue"]["code"]) == ("unavailable", code)
        assert each["issue"]["remediation"] in warnings(engine)[each["source_id"]]
    counters = engine.call("diagnose")["snapshot"]["input"]
    assert (counters["host_capture_registered"], counters["devices_denied"]) == (True, denied)
    assert len(inputs["sources"]) == 2


@pytest.mark.parametrize(
    ("variables", "code", "words"),
    [
        ({}, "no_interactive_session", "DISPLAY is not set"),
        ({"WAYLAND_DISPLAY": "wayland-0"}, "unavailable", "choose an X11 session"),
    ],
)
def test_status_says_why_there_is_no_desktop(tmp_path, variables, code, words):
    with engine_with(tmp_path, {"PATH": os.environ["PATH"], **variables}) as engine:
        assert_explained(engine, code, words)


def test_status_says_that_the_display_has_gone(tmp_path):
    with XServer() as gone:
        pass
    with engine_with(tmp_path, gone.env) as engine:
        assert_explained(engine, "no_interactive_session", "does not answer")


def test_status_says_that_the_display_refuses(tmp_path):
    fields = (b"host", b"0", b"MIT-MAGIC-COOKIE-1", os.urandom(16))
    authority = tmp_path / "authority"
    authority.write_bytes(b"\1\0" + b"".join(struct.pack(">H", len(f)) + f for f in fields))
    with XServer(flags=("-auth", authority)) as x, engine_with(tmp_path, x.env) as engine:
        assert_explained(engine, "blocked_permissions", "XAUTHORITY")


def test_status_says_that_the_extra_is_missing(x, tmp_path):
    start = "import sys, runpy; sys.modules.update(mss=None, Xlib=None); "
    start += "runpy.run_module('hypercolor_engine', run_name='__main__')"
    with engine_with(tmp_path, x.env) as engine:
        engine.stop()
        engine.command[2:4] = ["-c", start]
        engine.start()
        assert_explained(engine, "unavailable", "pip install '.[desktop]'")


def test_the_desktop_s_libraries_wait_for_their_first_use():
    code = (
        "import sys, hypercolor_engine.commands; print({'mss', 'Xlib', 'pynvml'} & {*sys.modules})"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"
