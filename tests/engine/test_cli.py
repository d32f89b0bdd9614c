import json
import os
import subprocess
import sys
from contextlib import contextmanager

from tests.engine.helpers import BLUE, is_colorful
from tests.support.controllers import FakeUniHub
from tests.support.devices import only_device
from tests.support.import_files import SHAPES
from tests.support.nanoleaf import FakeNanoleaf
from tests.support.waiting import wait_until


def run(folder, *words, status=0, stdin=subprocess.DEVNULL, **environment):
    result = subprocess.run(
        [sys.executable, "-m", "hypercolor_engine", *words],
        stdin=stdin,
        capture_output=True,
        text=True,
        timeout=60,
        env=os.environ | {"HYPERCOLOR_DATA_DIR": str(folder), **environment},
    )
    assert result.returncode == status, result.stderr
    assert "Traceback" not in result.stderr
    return result.stdout + (result.stderr if status and "--json" not in words else "")


@contextmanager
def terminal(*lines):
    """A terminal at which these lines have been typed."""
    keyboard, stdin = os.openpty()
    with os.fdopen(keyboard, "w") as keys, os.fdopen(stdin) as device:
        print(*lines, sep="\n", file=keys, flush=True)
        yield device


def test_driving_the_lights(engine, desk):
    folder = engine.data_dir
    assert "plasma" in run(folder, "effects", "activate", "plasm", "speed=0.2", "palette=ocean")
    desk.wait_for(is_colorful)
    assert "Plasma" in run(folder, "status")
    run(folder, "color", "dodger", "blue")
    desk.wait_for_color((2, 73, 255))
    run(folder, "color", "000099", "--brightness", "0")
    run(folder, "call", "set_color", "color=blue")
    run(folder, "call", "save_scene", "name=2026")
    run(folder, "scenes", "save", "007")
    run(folder, "brightness", "60")
    assert run(folder, "brightness") == "Brightness is 60%.\n"
    run(folder, "call", "set_light", '{"device": "Desk", "on": false}')
    assert "Not visible on: Desk (off)" in run(folder, "color", "red")
    run(folder, "scenes", "activate", "007", "--transition", "0")
    desk.wait_for_color(BLUE)
    assert run(folder, "scenes").splitlines()[2].split()[:3] == ["007", "snapshot", "yes"]


def test_digits_stay_text_in_a_text_control(engine):
    words = ("effects", "activate", "scrolling_text", "text=2027", "speed=0.5", "--json")
    (layer,) = json.loads(run(engine.data_dir, *words))["zone"]["layers"]
    assert layer["source"]["controls"]["text"] == {"kind": "text", "value": "2027"}


def test_namesakes_are_told_apart_by_their_ids(engine, add_strip):
    twins = [add_strip("Desk"), add_strip("Desk")]
    said = run(engine.data_dir, "devices", "identify", "Desk", status=1)
    assert all(twin.id in said for twin in twins)


def test_devices(engine):
    folder = engine.data_dir
    assert "No devices yet" in run(folder, "devices")
    run(folder, "devices", "add", "virtual", "led_count=8", "--name", "Spare")
    assert run(folder, "devices", "list").splitlines()[2].split()[:3] == ["Spare", "virtual", "8"]
    assert run(folder, "devices", "remove", "spare") == "Removed Spare.\n"


def test_changing_a_device(engine, desk):
    folder = engine.data_dir
    run(folder, "devices", "identify", "desk", "--duration", "30")
    desk.wait_for(lambda pixels: pixels[0][2] > 0)
    words = ["trim=60", "white_balance=1,0.5,0.25", "reversed=true", "rows=03", "--name", "007"]
    run(folder, "devices", "set", "desk", *words)
    shown = run(folder, "devices", "set", "007").split()
    assert {"rows=3", "trim=60.0", "white_balance=[1.0,0.5,0.25]", "reversed=true"} <= set(shown)
    run(folder, "devices", "set", "007", *shown, "rows=")
    assert "rows" not in only_device(engine)["config"]
    assert "trim" in run(folder, "devices", "set", "007", "trin=5", status=2)
    run(folder, "devices", "release", "007")
    assert only_device(engine)["state"] == "Disabled"
    assert "Disabled" not in run(folder, "devices", "take", "007")


def test_adopting_asks_a_person_and_tells_a_script(usb_engine, usb):
    folder = usb_engine.data_dir
    hub = usb.plug(FakeUniHub("0cf2:a100", [2], serial="0012"))
    listing = run(folder, "devices", "discover", "--driver", "lian_li")
    assert "fans_1" in listing
    adopt = ["devices", "adopt", listing.splitlines()[2][:8], "--driver", "lian_li"]
    assert "fans_1" in run(folder, *adopt, status=1)
    assert "--accept-risk" in run(folder, *adopt, "fans_1=2", status=1)
    refusal = json.loads(run(folder, *adopt, "fans_1=2", "--json", status=1))
    assert refusal["details"]["kind"] == "risk"
    with terminal("2", "n") as stdin:
        assert "flash memory" in run(folder, *adopt, stdin=stdin, status=1)
    assert hub.reports == []
    with terminal("2", "y") as stdin:
        assert "32 LEDs" in run(folder, *adopt, stdin=stdin)

    usb_engine.call("remove_device", device=only_device(usb_engine)["id"])
    for serial in ("0012", "1200"):
        words = ["usb_id=0cf2:a100", f"serial={serial}", "fans_1=2", "--accept-risk", "--json"]
        added = json.loads(run(folder, "devices", "add", "lian_li", *words))
        assert added["device"]["config"]["serial"] == serial


def test_pairing_waits_for_the_button(engine):
    folder = engine.data_dir
    with FakeNanoleaf() as panels:
        add = ["devices", "add", "nanoleaf", f"host={panels.host}", f"port={panels.port}"]
        refusal = json.loads(run(folder, *add, "--wait", "0.1", "--json", status=1))
        assert refusal["details"]["kind"] == "pairing"
        command = [sys.executable, "-m", "hypercolor_engine", "--data-dir", folder, *add]
        with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as adding:
            assert "power button" in adding.stderr.readline()
            panels.press_button()
        assert adding.returncode == 0

        panels.tokens.clear()
        engine.stop()
        engine.start()
        wait_until(lambda: only_device(engine)["problem"])
        assert "What to do: pair it again" in run(folder, "devices")
        panels.press_button()
        paired = run(folder, "devices", "pair", "shapes", "--json")
        assert json.loads(paired)["device"]["problem"] is None
        assert not any(token in paired for token in panels.issued)


def test_tables_and_json(demo):
    folder = demo.data_dir
    for words, shown, key in [
        (["effects", "list"], "Borealis", "effects"),
        (["effects", "rescan"], "effects and faces", "skipped"),
        (["diagnose"], "12 passed", "checks"),
        (["devices", "drivers"], "Nanoleaf", "drivers"),
        (["devices", "drivers", "ddp"], "How many LEDs", "config"),
        (["call"], "save_scene", "commands"),
    ]:
        assert shown in run(folder, *words)
        assert key in json.loads(run(folder, *words, "--json"))
    assert json.loads(run("elsewhere", "--json", "--data-dir", str(folder), "devices"))["summary"]
    remote = ["--url", demo.url, "--token", demo.token]
    assert "Borealis" in run("elsewhere", "status", *remote, http_proxy="http://127.0.0.1:9")


def test_errors_name_the_cause(demo, tmp_path):
    folder = demo.data_dir
    assert "invalid parameter 'brightness'" in run(folder, "brightness", "101", status=1)
    error = json.loads(run(folder, "effects", "activate", "nope", "--json", status=1))
    assert error["details"]["kind"] == "no_match"
    assert "KEY=VALUE" in run(folder, "call", "set_color", "red", status=2)
    assert "unauthorized" in run(folder, "status", "--token", "wrong", status=1)
    assert "hypercolor serve" in run(tmp_path, "status", status=1)
    for command in ("status", "mcp"):
        assert "no engine answers" in run(folder, command, "--url", "127.0.0.1:9", status=1)


def test_importing_and_exporting(engine, desk, tmp_path):
    folder, letter, saved = engine.data_dir, tmp_path / "letter.csv", tmp_path / "home.json"
    letter.write_text(SHAPES["flat.csv"], "utf-16")
    words = ("import", str(letter), "--shape", "letter=Desk")
    assert "Give --fit stretch" in run(folder, *words, "--yes", status=1)
    assert "LEDs 5 to 11 of Desk" in run(folder, *words[:3], "letter=Desk@5")
    assert engine.call("get_devices")["devices"][0]["segments"] == 1
    with terminal("y") as stdin:
        assert "Added 1 shape." in run(folder, *words[:3], "letter=Desk@5", stdin=stdin)

    run(folder, "export", str(saved))
    backup = saved.read_text()
    run(folder, "export", str(saved), "--token", "wrong", status=1)
    assert saved.read_text() == backup
    engine.call("remove_device", device="Desk")
    assert json.loads(run(folder, "import", str(saved), "--yes", "--json"))["applied"]
    assert engine.call("get_devices")["devices"][0]["segments"] == 2
