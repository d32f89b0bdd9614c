"""A really full disk and a really read-only one: a small tmpfs in a mount namespace of its own."""

import errno
import json
import subprocess
from pathlib import Path

import pytest

from hypercolor_engine.store.saver import RETRY_S
from tests.engine.helpers import BLACK, BLUE, RED
from tests.engine.test_store import everything, scene_names
from tests.support.engine import EngineProcess, Refused
from tests.support.pages import install, page
from tests.support.pictures import add_asset, bands, saved
from tests.support.uploads import upload
from tests.support.waiting import wait_until

PICTURE = saved(bands(BLUE))


class Disk:
    def __init__(self, holder, place):
        self.place, self.seen_at = place, Path(f"/proc/{holder.pid}/root{place}")
        self.enter = ["nsenter", f"--target={holder.pid}", "--mount"]

    def run(self, *command):
        subprocess.run([*self.enter, *command, self.place], check=True)

    def remount(self, mode):
        self.run("mount", "-o", f"remount,{mode}")

    def fill(self):
        with pytest.raises(OSError, match=str(errno.ENOSPC)):
            (self.seen_at / "filler").write_bytes(bytes(100 * 2**20))


@pytest.fixture
def disk(tmp_path):
    (place := tmp_path / "disk").mkdir()
    # An upload is refused unless 64 MiB would be left.
    script = 'mount -t tmpfs -o size=66m small "$0" && echo mounted && exec cat'
    command = ["unshare", "--mount", "sh", "-c", script, place]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as holder:
        assert holder.stdout.readline(), "use scripts/test"
        yield Disk(holder, place)


@pytest.fixture
def engine(disk, tmp_path):
    process = EngineProcess(disk.place / "data")
    process.command[:0] = disk.enter
    process.data_dir, process.log_file = disk.seen_at / "data", tmp_path / "log"
    with process:
        yield process
    assert "Traceback" not in process.log


@pytest.fixture
def kept(engine, desk):
    """Fill the data folder, and return a check that all of it is still there."""

    def holdings():
        assets, plan = engine.call("list_assets"), engine.call("get_floor_plan")
        return scene_names(engine), engine.call("get_layout"), assets, plan

    add_asset(engine, "Photo", PICTURE)
    engine.call("set_floor_plan", upload_id=upload(engine, PICTURE))
    engine.call("set_color", color="red")
    engine.call("create_scene", name="Precious")
    before = holdings()
    return lambda: holdings() == before


def verdict(engine):
    (check,) = [c for c in engine.call("diagnose")["checks"] if c["name"] == "config_manager"]
    return check["detail"]


def set_up_is_refused(engine, cause):
    before = everything(engine)
    for attempt in (
        lambda: engine.call("create_scene", name="Lost"),
        lambda: engine.call("add_device", driver="virtual", config={"led_count": 3}),
        lambda: engine.call("remove_device", device="Desk"),
        lambda: engine.call("delete_asset", asset="Photo"),
        lambda: engine.call("remove_floor_plan"),
        lambda: add_asset(engine, "Lost", PICTURE),
        lambda: install(engine, "lost.html", page("Lost")),
    ):
        with pytest.raises(Refused, match=f"{cause}|room for only 0"):
            attempt()
    assert everything(engine) == before


def lights_work(engine, desk):
    engine.call("set_output_power", state="paused")
    desk.wait_for_color(BLACK)
    engine.call("set_output_power", state="running")
    desk.wait_for_color(RED)


def test_a_full_disk(engine, desk, disk, kept):
    uploads = [upload(engine, content) for content in (PICTURE, PICTURE, page("Late").encode())]
    begun = engine.call("upload_chunk", data="AAAA", size=30003)["upload_id"]
    disk.fill()
    for command, arguments in (
        ("upload_chunk", {"upload_id": begun, "data": "AAAA" * 10000}),
        ("install_page", {"upload_id": uploads[2], "filename": "late.html"}),
        ("add_asset", {"upload_id": uploads[0], "name": "Late"}),
        ("set_floor_plan", {"upload_id": uploads[1]}),
    ):
        disk.fill()  # A failed upload gives its room back.
        with pytest.raises(Refused, match="No space left"):
            engine.call(command, **arguments)
    disk.fill()
    set_up_is_refused(engine, "No space left")
    lights_work(engine, desk)
    assert not list(engine.data_dir.rglob("*.tmp"))

    for leftover in (*engine.data_dir.glob("uploads/*"), engine.data_dir / "address"):
        leftover.unlink()
    engine.kill()
    disk.fill()
    engine.start()
    wait_until(lambda: "No space left" in verdict(engine))
    assert kept()
    assert desk.next_frames(1) == [[RED] * 12]

    (disk.seen_at / "filler").unlink()
    engine.call("create_scene", name="Later")
    assert "No space" not in verdict(engine)


@pytest.mark.parametrize("is_truncated", [pytest.param(False, marks=pytest.mark.long), True])
def test_a_read_only_folder(engine, desk, disk, kept, is_truncated):
    engine.kill()
    file = engine.data_dir / "state.json"
    if is_truncated:
        file.write_bytes(file.read_bytes()[:200])
    content = file.read_bytes()
    disk.remount("ro")
    engine.start()
    wait_until(lambda: "Read-only" in verdict(engine))
    assert "Read-only" in engine.log
    set_up_is_refused(engine, "Read-only")
    lights_work(engine, desk)
    assert engine.stop() == 0
    engine.start()
    assert kept()

    disk.remount("rw")
    engine.call("create_scene", name="Later")
    assert "Later" in json.dumps(json.loads(file.read_text()))
    damaged = [path.read_bytes() for path in engine.data_dir.glob("*damaged*")]
    assert (damaged, "damaged" in verdict(engine)) == ([content] * is_truncated, is_truncated)


def test_a_folder_that_turns_read_only_under_the_engine(engine, desk, disk, kept):
    arrived = upload(engine, PICTURE)
    begun = engine.call("upload_chunk", data="AAAA", size=6)["upload_id"]
    # A disk with an open file cannot be remounted, so a read-only view is laid over it.
    disk.run("mount", "--bind", "-o", "ro", disk.place)
    lights_work(engine, desk)
    assert "Read-only" in verdict(engine)
    set_up_is_refused(engine, "Read-only")
    for command, arguments in (
        ("upload_chunk", {"upload_id": begun, "data": "AAAA"}),
        ("add_asset", {"upload_id": arrived, "name": "Late"}),
    ):
        with pytest.raises(Refused, match="Read-only"):
            engine.call(command, **arguments)
    engine.call("rescan_effects")
    assert kept()
    assert engine.log.count("Could not save") == 1

    engine.call("set_color", color="blue")
    disk.run("umount")
    wait_until(lambda: "Read-only" not in verdict(engine), RETRY_S + 10)
    engine.kill()
    desk.frames.clear()
    engine.start()
    assert desk.next_frames(1) == [[BLUE] * 12]
    assert kept()

    disk.run("mount", "--bind", "-o", "ro", disk.place)
    engine.call("set_color", color="red")
    assert engine.stop() == 0
