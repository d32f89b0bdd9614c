"""The environment builder, with real uv, offline, on wheels made here."""

import asyncio
import hashlib
import importlib.util
import subprocess
import zipfile
from pathlib import Path
from unittest.mock import Mock

import pytest
from homeassistant.components.repairs import repairs_flow_manager
from homeassistant.setup import async_setup_component

from custom_components.hypercolor import environment
from custom_components.hypercolor.environment import BuildError, async_ensure_environment
from tests.integration.rig import finish_progress, issues, until


def make_wheel(folder, name, value):
    folder.mkdir(parents=True, exist_ok=True)
    path = folder / f"{name}-1.0-py3-none-any.whl"
    info = f"{name}-1.0.dist-info"
    with zipfile.ZipFile(path, "w") as wheel:
        wheel.writestr(f"{name}/__init__.py", f"VALUE = {value!r}\n")
        wheel.writestr(f"{info}/METADATA", f"Metadata-Version: 2.1\nName: {name}\nVersion: 1.0\n")
        wheel.writestr(f"{info}/WHEEL", "Wheel-Version: 1.0\nRoot-Is-Purelib: true\n")
        wheel.writestr(f"{info}/RECORD", "")
    return path


def values(python):
    code = "import hypercolor_engine as e, tinydep as d; print(e.VALUE, d.VALUE)"
    return subprocess.check_output([python, "-I", "-c", code], text=True).strip()


def environments(hass):
    return list(Path(hass.config.cache_path("hypercolor", "environments")).glob("*"))


@pytest.fixture
def dependency(tmp_path):
    return make_wheel(tmp_path / "links", "tinydep", "dependency")


@pytest.fixture
def bundle(tmp_path, monkeypatch, dependency):
    folder = tmp_path / "my home #1" / "engine"
    make_wheel(folder, "hypercolor_engine", "engine")
    digest = hashlib.sha256(dependency.read_bytes()).hexdigest()
    (folder / "requirements.txt").write_text(f"tinydep==1.0 --hash=sha256:{digest}\n")
    monkeypatch.setattr(environment, "BUNDLE", folder)
    monkeypatch.setenv("UV_FIND_LINKS", str(dependency.parent))
    for setting in ("UV_OFFLINE", "UV_NO_CACHE", "UV_SYSTEM_PYTHON"):
        monkeypatch.setenv(setting, "true")
    return folder


async def test_builds_once_and_apart_from_home_assistant(hass, bundle):
    on_build = Mock()
    first, second = await asyncio.gather(
        async_ensure_environment(hass, on_build), async_ensure_environment(hass, on_build)
    )
    assert first == second
    assert on_build.call_count == 1
    assert values(first) == "engine dependency"
    assert environments(hass) == [first.parent.parent]
    assert importlib.util.find_spec("tinydep") is None


async def test_a_new_wheel_or_lock_replaces_the_environment(hass, bundle):
    first = await async_ensure_environment(hass)
    make_wheel(bundle, "hypercolor_engine", "newer")
    second = await async_ensure_environment(hass)
    assert values(second) == "newer dependency"
    lock = bundle / "requirements.txt"
    lock.write_text(lock.read_text() + "# changed\n")
    third = await async_ensure_environment(hass)
    assert len({first, second, third}) == 3
    assert environments(hass) == [third.parent.parent]


@pytest.mark.parametrize("lost", ["complete", "bin/python"])
async def test_a_half_built_environment_is_built_again(hass, bundle, lost):
    folder = (await async_ensure_environment(hass)).parent.parent
    (folder / lost).unlink()
    next(folder.rglob("tinydep/__init__.py")).write_text("broken(")
    assert values(await async_ensure_environment(hass)) == "engine dependency"


async def test_a_download_with_the_wrong_hash_is_refused(hass, bundle, dependency):
    make_wheel(dependency.parent, "tinydep", "something else")
    with pytest.raises(BuildError, match=r"(?i)hash mismatch"):
        await async_ensure_environment(hass)
    assert environments(hass) == []


async def test_the_users_index_is_used_but_not_the_images(
    hass, bundle, tmp_path, monkeypatch, dependency
):
    images, users = tmp_path / "mirror.home-assistant.io" / "index", tmp_path / "users"
    for index, value in ((images, "rebuilt"), (users, "dependency")):
        wheel = make_wheel(index / "tinydep", "tinydep", value)
        (wheel.parent / "index.html").write_text(f'<a href="{wheel.name}">{wheel.name}</a>')
    dependency.replace(users / "tinydep" / dependency.name)
    monkeypatch.setenv("UV_EXTRA_INDEX_URL", f"{images.as_uri()} {users.as_uri()}")
    assert values(await async_ensure_environment(hass)) == "engine dependency"


async def test_a_failed_build_raises_an_issue_whose_fix_tries_again(
    hass, bundle, dependency, unstarted
):
    assert await async_setup_component(hass, "repairs", {})
    hidden = dependency.replace(dependency.with_suffix(".hidden"))
    assert await hass.config_entries.async_setup(unstarted.entry.entry_id)
    await until(lambda: "install_failed" in issues(hass))

    repairs = repairs_flow_manager(hass)
    form = await repairs.async_init("hypercolor", data={"issue_id": "install_failed"})
    assert "tinydep" in form["description_placeholders"]["cause"]
    again = await finish_progress(repairs, await repairs.async_configure(form["flow_id"], {}))
    assert again["step_id"] == "confirm"
    assert "install_failed" in issues(hass)

    hidden.replace(dependency)
    done = await finish_progress(repairs, await repairs.async_configure(form["flow_id"], {}))
    await hass.async_block_till_done()
    assert done["type"] == "create_entry"
    assert "install_failed" not in issues(hass)
    assert values(environments(hass)[0] / "bin" / "python") == "engine dependency"


async def test_a_source_checkout_gets_its_own_message(hass, tmp_path, monkeypatch):
    monkeypatch.setattr(environment, "BUNDLE", tmp_path / "absent")
    flows = hass.config_entries.flow
    form = await flows.async_init("hypercolor", context={"source": "user"})
    result = await finish_progress(
        flows, await flows.async_configure(form["flow_id"], {"next_step_id": "managed"})
    )
    assert result["reason"] == "source_checkout"
    assert not issues(hass)["source_checkout"].is_fixable


async def test_removing_the_entry_frees_the_environment_and_keeps_the_data(hass, bundle, unstarted):
    await async_ensure_environment(hass)
    unstarted.data_dir.mkdir()
    await hass.config_entries.async_remove(unstarted.entry.entry_id)
    assert environments(hass) == []
    assert unstarted.data_dir.is_dir()
