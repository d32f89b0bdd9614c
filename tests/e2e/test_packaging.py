"""What a release holds, and that the engine stands on its own once installed."""

import base64
import io
import json
import shutil
import subprocess
import sys
import zipfile

import pytest
from PIL import Image

from hypercolor_engine import __version__
from scripts.lib.home_assistant import TOOLS
from scripts.lib.release import ROOT, build
from tests.support.ddp import DdpSink
from tests.support.engine import EngineProcess
from tests.support.waiting import wait_until

WHEEL = f"hypercolor_engine-{__version__}-py3-none-any.whl"


def run(*command, cwd=None):
    return subprocess.run(command, cwd=cwd, check=True, stdout=subprocess.PIPE, text=True).stdout


@pytest.fixture
def checkout(tmp_path):
    """A copy of the work tree, without what git ignores."""
    copy = tmp_path / "checkout"
    listed = run("git", "ls-files", "-z", "--cached", "--others", "--exclude-standard", cwd=ROOT)
    for name in listed.split("\0"):
        if (ROOT / name).is_file():
            (copy / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, copy / name)
    return copy


def install(folder, *requirements):
    run("uv", "venv", "--no-project", "--python", sys.executable, folder)
    offline = ("--no-cache", "--no-index", "--find-links", TOOLS / "wheels")
    run("uv", "pip", "install", "--python", folder, *offline, *requirements)


def assert_engine_works(environment, data_dir):
    python = environment / "bin/python"
    where = run(python, "-I", "-c", "import hypercolor_engine as e; print(e.__file__)")
    assert where.startswith(str(environment))

    with EngineProcess(data_dir, python=python) as engine, DdpSink() as sink:
        strip = {"host": "127.0.0.1", "port": sink.port, "led_count": 8}
        engine.call("add_device", driver="ddp", name="Strip", config=strip)
        engine.call("set_color", color="#ff8000")
        sink.wait_for_color((255, 56, 0))

        display = {"width": 240, "height": 240}
        engine.call("add_device", driver="virtual_display", name="Dial", config=display)
        engine.call("set_display_face", device="Dial", effect_id="clock-face")
        wait_until(lambda: colors_in_preview(engine, "Dial") > 10)

        command = (environment / "bin/hypercolor", "status", "--data-dir", data_dir, "--json")
        assert json.loads(run(*command))["effect"]["id"] == "solid_color"


def colors_in_preview(engine, device):
    png = base64.b64decode(engine.call("get_preview", device=device)["data"])
    return len(Image.open(io.BytesIO(png)).getcolors(2**24))


def test_the_zip_holds_the_integration_the_wheel_and_the_lock(checkout, tmp_path):
    integration = checkout / "custom_components/hypercolor"
    source = {str(path.relative_to(integration)) for path in integration.rglob("*.*")}
    for litter in ("__pycache__/light.pyc", ".DS_Store", "engine/hypercolor_engine-0.0.1.whl"):
        (integration / litter).parent.mkdir(exist_ok=True)
        (integration / litter).touch()
    name = json.loads((ROOT / "hacs.json").read_text())["filename"]

    build(checkout, tmp_path / name)

    with zipfile.ZipFile(tmp_path / "hypercolor.zip") as archive:
        files = {entry.filename for entry in archive.infolist() if not entry.is_dir()}
    assert "manifest.json" in files
    assert files == source | {f"engine/{WHEEL}", "engine/requirements.txt"}


def test_no_release_is_built_from_versions_that_differ(checkout, tmp_path):
    archive = tmp_path / "hypercolor.zip"
    with pytest.raises(SystemExit, match=r"tag is v0\.0\.1"):
        build(checkout, archive, "v0.0.1")

    manifest = checkout / "custom_components/hypercolor/manifest.json"
    manifest.write_text(json.dumps(json.loads(manifest.read_text()) | {"version": "0.0.1"}))
    with pytest.raises(SystemExit, match=r"manifest\.json says 0\.0\.1"):
        build(checkout, archive)
    assert not archive.exists()


def test_locks_name_no_address_or_path():
    for lock in (ROOT / "requirements").glob("*.txt"):
        lines = [line for line in lock.read_text().splitlines() if not line.startswith("#")]
        assert [line for line in lines if "/" in line] == [], lock.name


def test_the_engine_runs_from_its_wheel_on_the_locked_dependencies(bundle, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    environment = tmp_path / "environment"
    install(environment, "--require-hashes", "-r", bundle / "requirements.txt")
    # With no index and no links, this fails unless the lock satisfies pyproject.toml.
    run("uv", "pip", "install", "--python", environment, "--no-index", bundle / WHEEL)

    assert_engine_works(environment, tmp_path / "data")


def test_the_engine_runs_from_a_git_url(checkout, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    author = ("-c", "user.name=test", "-c", "user.email=test@localhost", "-c", "commit.gpgsign=no")
    for command in (("init", "-q"), ("add", "."), (*author, "commit", "-qm", "Copy")):
        run("git", *command, cwd=checkout)
    install(tmp_path / "environment", f"git+{checkout.as_uri()}")
    shutil.rmtree(checkout)

    assert_engine_works(tmp_path / "environment", tmp_path / "data")


@pytest.mark.index
@pytest.mark.parametrize("machine", ["x86_64", "aarch64"])
def test_the_lock_installs_on_home_assistant_os_without_a_compiler(machine, tmp_path):
    target = ("--python-version", "3.14", "--python-platform", f"{machine}-unknown-linux-musl")
    strict = ("--only-binary", ":all:", "--require-hashes", "-r", ROOT / "requirements/engine.txt")
    run("uv", "pip", "install", "--python", sys.executable, "--target", tmp_path, *target, *strict)

    assert list(tmp_path.glob(f"numpy/_core/*.cpython-314-{machine}-linux-musl.so"))
