import json
import os
import subprocess
import sys

from tests.engine.helpers import BLUE, is_colorful


def run(folder, *words, status=0, **environment):
    result = subprocess.run(
        [sys.executable, "-m", "hypercolor_engine", *words],
        capture_output=True,
        text=True,
        timeout=60,
        env=os.environ | {"HYPERCOLOR_DATA_DIR": str(folder), **environment},
    )
    assert result.returncode == status, result.stderr
    assert "Traceback" not in result.stderr
    return result.stdout + (result.stderr if status and "--json" not in words else "")


def test_driving_the_lights(engine, desk):
    folder = engine.data_dir
    assert "plasma" in run(folder, "effects", "activate", "plas", "speed=0.2", "palette=ocean")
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


def test_devices(engine):
    folder = engine.data_dir
    assert "No devices yet" in run(folder, "devices")
    run(folder, "devices", "add", "virtual", "led_count=8", "--name", "Spare")
    assert run(folder, "devices", "list").splitlines()[2].split()[:3] == ["Spare", "virtual", "8"]
    assert run(folder, "devices", "remove", "spare") == "Removed Spare.\n"


def test_tables_and_json(demo):
    folder = demo.data_dir
    for words, shown, key in [
        (["effects", "list"], "Borealis", "effects"),
        (["effects", "rescan"], "effects and faces", "skipped"),
        (["diagnose"], "12 passed", "checks"),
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
