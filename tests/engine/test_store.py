import base64
import json
import os
import shutil
import stat
import time
from contextlib import contextmanager
from pathlib import Path

import pytest

from hypercolor_engine.model.members import Member
from hypercolor_engine.model.scenes import Scene, Zone
from hypercolor_engine.model.showing import delete_scene
from hypercolor_engine.model.state import State
from hypercolor_engine.store.folder import DataFolder
from hypercolor_engine.store.state_file import FORMAT_VERSION, StateFile
from tests.engine.helpers import BLACK, BLUE, RED, preview, refusal
from tests.support.engine import EngineProcess
from tests.support.waiting import wait_until

FIXTURES = Path(__file__).with_name("fixtures")


def everything(engine):
    view = engine.call("get_lights")
    del view["output"]["activation"]
    return [view, *(engine.call(name) for name in ("get_scene", "get_layout", "list_scenes"))]


def scene_names(engine):
    return {scene["name"] for scene in engine.call("list_scenes")["scenes"]}


@pytest.mark.parametrize("ending", ["stop", "kill"])
def test_a_restart_changes_nothing(engine, desk, shelf, add_strip, ending):
    porch = add_strip("Porch")
    engine.call("create_scene", name="Evening")
    engine.call("activate_scene", name="Evening", transition_ms=0)
    engine.call("set_color", color="red")
    engine.call("set_output_power", state="paused")
    engine.call("set_light", device="Desk", on=True)
    engine.call("set_light", device="Shelf", color="blue")
    engine.call("set_brightness", brightness=99)
    engine.call("set_brightness", brightness=100)
    before, token = everything(engine), engine.token
    if ending == "kill":
        time.sleep(2)
    getattr(engine, ending)()
    start = len(porch.frames)
    engine.start()
    assert (everything(engine), engine.token) == (before, token)
    for sink, color in [(desk, RED), (shelf, BLUE), (porch, BLACK)]:
        assert sink.next_frames(1) == [[color] * 12]
    assert all(frame == [BLACK] * 12 for frame in porch.frames[start:])


def test_sliders_are_coalesced(engine):
    engine.call("create_scene", name="First")
    file, versions = engine.data_dir / "state.json", set()
    started = time.monotonic()
    for level in range(1, 101):
        engine.call("set_brightness", brightness=level)
        versions.add(file.stat().st_mtime_ns)
    assert len(versions) <= 2 + time.monotonic() - started


def grow(engine):
    """Make the store large, and return its file."""
    engine.call("create_scene", name="Precious")
    for number in range(20):
        engine.call("create_scene", name=f"Wordy {number}", description="word " * 800)
    return engine.data_dir / "state.json"


@pytest.mark.parametrize("ending", ["stop", "kill"])
def test_a_slider_does_not_rewrite_a_large_store(engine, desk, ending):
    written = (file := grow(engine)).read_bytes()
    engine.call("set_effect", query="plasma", controls={"speed": 0.2})
    engine.call("set_light", device="Desk", brightness=40)
    engine.call("set_output_power", state="paused")
    changes, before = file.with_suffix(".changes.json"), everything(engine)
    assert file.read_bytes() == written
    assert changes.stat().st_size < len(written) / 10
    getattr(engine, ending)()
    assert changes.exists() == (ending == "kill")
    assert everything(engine.start()) == before


def test_removing_a_device_leaves_the_scenes_that_never_had_it():
    def scene(name, *device_ids):
        zone = Zone("Shelf", "custom", "shelf", members=tuple(map(Member, device_ids)))
        return Scene(name, name, zones=(Zone("Primary", "primary", "primary"), zone))

    state = State().with_scene(scene("With", "gone", "kept")).with_scene(scene("Without", "kept"))
    scenes = state.without_device("gone").scenes
    assert scenes["With"] == scene("With", "kept")
    assert scenes["Without"] is state.scenes["Without"]


@pytest.mark.parametrize("truncated", [None, "state.json", "state.changes.json"])
def test_a_huge_store_keeps_a_new_set_up_without_being_rewritten(tmp_path, truncated):
    state, file = State(), StateFile(DataFolder(tmp_path))
    for number in range(300):
        state = state.with_scene(Scene(f"Wordy {number}", str(number), "word " * 800))
    file.save(state, is_set_up=True)
    written = (tmp_path / "state.json").read_bytes()
    state = delete_scene(state.with_scene(Scene("Precious")), state.scenes["7"])
    file.save(state, is_set_up=True)
    assert (tmp_path / "state.json").read_bytes() == written
    assert (tmp_path / "state.changes.json").stat().st_size < len(written) / 100
    if truncated:
        os.truncate(tmp_path / truncated, 50)
    loaded = (file := StateFile(DataFolder(tmp_path))).load()
    assert (loaded, list(loaded.scenes)) == (state, list(state.scenes))
    assert bool(file.recovery) == bool(truncated)
    file.save(loaded)
    assert not list(tmp_path.glob("state.changes.backup*"))


@pytest.mark.parametrize("fate", ["outdated", "damaged"])
def test_changes_that_do_not_fit_the_store_cost_no_scene(engine, fate):
    changes = grow(engine).with_suffix(".changes.json")
    engine.call("set_output_power", state="paused")
    content = changes.read_bytes()
    engine.call("set_output_power", state="running")
    engine.call("create_scene", name="Later")
    engine.kill()
    changes.write_bytes(content if fate == "outdated" else content[:-9])
    assert {"Precious", "Later"} <= scene_names(engine.start())
    assert not engine.call("get_status")["paused"]
    assert ("damaged" in json.dumps(engine.call("diagnose")["checks"])) == (fate == "damaged")


@pytest.mark.parametrize(
    "damage",
    [
        lambda text: text[: len(text) // 2],
        lambda _: "",
        lambda text: text.replace('"value":[1.0', '"value":[null'),
        lambda _: '{"version": 1, "state": {"scenes": {}}}',
    ],
)
def test_a_damaged_store_is_kept_and_the_copy_loaded(engine, damage):
    engine.call("create_scene", name="Precious")
    engine.call("set_color", color="red")
    engine.call("set_output_power", state="paused")
    engine.stop()
    file = engine.data_dir / "state.json"
    file.write_text(damaged := damage(file.read_text()))
    engine.start()
    assert scene_names(engine) == {"Precious"}
    assert engine.call("get_status")["paused"]
    assert [path.read_text() for path in engine.data_dir.glob("*damaged*")] == [damaged]
    (check,) = [c for c in engine.call("diagnose")["checks"] if c["name"] == "config_manager"]
    assert check["status"] == "warning"
    assert "damaged" in check["detail"]


def test_a_store_from_a_newer_version_is_refused_untouched(tmp_path):
    (tmp_path / "data").mkdir()
    file = tmp_path / "data" / "state.json"
    file.write_text(content := '{"version": 999, "rooms": []}')
    with pytest.raises(RuntimeError, match="newer Hypercolor"):
        EngineProcess(file.parent).start()
    assert file.read_text() == content


def test_when_the_disk_refuses_set_up_fails_cleanly_and_the_lights_still_work(engine, desk):
    (obstacle := engine.data_dir / "state.json.tmp").mkdir()
    error = refusal(engine, "create_scene", name="Lost")
    assert (error["code"], scene_names(engine)) == (-32603, set())
    assert str(engine.data_dir) not in error["message"]
    engine.call("set_color", color="red")
    desk.wait_for_color(RED)
    engine.call("set_output_power", state="paused")
    desk.wait_for_color(BLACK)
    assert engine.call("diagnose")["summary"]["failed"] == 1
    obstacle.rmdir()
    engine.stop()
    assert engine.start().call("get_status")["paused"]


def test_one_engine_per_data_folder(engine):
    with pytest.raises(RuntimeError, match="another engine is using"):
        EngineProcess(engine.data_dir).start()
    assert (engine.data_dir / "address").read_text().strip() == engine.url


def test_files_are_private(engine):
    engine.call("create_scene", name="First")
    for name in ("token", "state.json", "state.backup.json"):
        assert stat.S_IMODE((engine.data_dir / name).stat().st_mode) == 0o600


@contextmanager
def opened(tmp_path, version):
    """An engine on a copy of a saved data folder. What it writes back must hold every value."""
    saved = FIXTURES / f"format-{version}"
    with EngineProcess(shutil.copytree(saved, tmp_path / "data")) as engine:
        yield engine
        name = min(scene_names(engine))
        engine.call("rename_scene", scene=name, name=name)

    def kept(old, new):
        if isinstance(old, dict):
            return all(key == "revision" or kept(value, new[key]) for key, value in old.items())
        if isinstance(old, list):
            return all(kept(*pair) for pair in zip(old, new, strict=True))
        return old == new

    old, new = (json.loads((each / "state.json").read_text()) for each in (saved, engine.data_dir))
    assert old["version"] == version
    assert kept(old["state"], new["state"])
    assert "Traceback" not in engine.log


def test_each_format_has_a_saved_data_folder():
    assert all((FIXTURES / f"format-{n + 1}").is_dir() for n in range(FORMAT_VERSION))


def test_format_1_opens_whole(tmp_path):
    with opened(tmp_path, 1) as engine:
        assert scene_names(engine) == {"Evening", "Work"}
        view = engine.call("get_lights")
        assert view["output"]["light"]["effect"] == "Plasma (palette=Ocean)"
        devices = {device["name"]: device for device in view["devices"].values()}
        assert (devices["Cove"]["light"]["kelvin"], devices["Sideboard"]["light"]["on"]) == (
            2700,
            False,
        )
        assert (devices["Desk"]["released"], devices["Desk"]["led_count"]) == (True, 30)


def test_format_2_opens_whole(tmp_path):
    with opened(tmp_path, 2) as engine:
        placed = {each["name"]: each["pieces"] for each in engine.call("get_placements")["devices"]}
        assert len(placed["Cove"][0]["topology"]["corners"]) == 3
        assert [each["name"] for each in placed["Stairs"]] == ["Lower", "Upper"]
        plan = engine.call("get_floor_plan")["floor_plan"]
        assert (plan["width"], plan["opacity"], bool(plan["data"])) == (16, 0.6, True)
        assets = {each["name"]: each["kind"] for each in engine.call("list_assets")["assets"]}
        assert assets == {"Flag": "image", "Blink": "animation", "Door": "camera"}
        zones = {each["name"]: each for each in engine.call("get_scene", scene="Gallery")["zones"]}
        kinds = [layer["source"]["type"] for layer in zones["Landing"]["layers"]]
        assert kinds == ["media", "screen_region", "web_viewport"]

        def colors():
            return base64.b64decode(engine.call("wait_for_led_colors")["colors"])

        wait_until(lambda: bytes(RED + BLUE) * 2 in colors(), 20, colors)
        # The folder's own face writes its words over the green.
        wait_until(lambda: len(preview(engine, device="LCD").getcolors(64 * 64)) > 1, 20)


def test_a_mix_keeps_its_name_across_a_restart(engine, desk):
    engine.call("set_effect", query="plasma")
    engine.call("add_layer", zone="Primary", color="red", opacity=1, adjust={"hue_shift": 30})
    engine.call("add_layer", zone="Primary", effect="rain", transform={"scale": [1, 2]})
    before = everything(engine)
    engine.stop()
    engine.start()
    assert everything(engine) == before
