import asyncio
import logging
import socket
from contextlib import suppress

import pytest
from homeassistant.const import EVENT_HOMEASSISTANT_STOP
from homeassistant.exceptions import HomeAssistantError

from custom_components.hypercolor import connection, process, supervisor
from custom_components.hypercolor.environment import BuildError
from tests.integration.rig import MASTER, RED, engine_processes, issues, shows, until


@pytest.fixture
def before_engine(tmp_path, installer, engine_python):
    """Run some shell each time the engine is about to start."""

    def install(shell):
        launcher = tmp_path / "launcher"
        launcher.write_text(f'#!/bin/sh\n{shell}\nexec "{engine_python}" "$@"\n')
        launcher.chmod(0o755)
        installer.return_value = launcher

    return install


async def test_a_killed_engine_comes_back_with_its_look(rig, desk):
    await rig.call("light.turn_on", MASTER, rgb_color=RED)
    await rig.restart()
    await rig.crash()
    seen = len(desk.frames)
    await until(lambda: len(desk.frames) > seen)
    await shows(desk, RED)
    assert rig.attribute(MASTER, "rgb_color") == RED
    assert issues(rig.hass) == {}


async def test_a_frozen_engine_is_replaced(unstarted, installer, monkeypatch):
    monkeypatch.setattr(connection, "HEALTH_INTERVAL", 0.1)
    monkeypatch.setattr(connection, "HEALTH_TIMEOUT", 1)
    monkeypatch.setattr(process, "STOP_TIMEOUT", 0.5)
    await unstarted.start()
    (frozen,) = engine_processes()
    frozen.suspend()
    with pytest.raises(HomeAssistantError) as waiting:
        await unstarted.call("light.turn_off", MASTER)
    assert waiting.value.translation_key == "engine_unavailable"
    await unstarted.until_state(MASTER, "unavailable")
    await unstarted.until_available(MASTER)
    assert not frozen.is_running()
    assert len(engine_processes()) == 1


async def test_a_crash_loop_backs_off_and_raises_one_issue_that_clears(
    hass, unstarted, before_engine, tmp_path, monkeypatch, caplog
):
    monkeypatch.setattr(supervisor, "RESTART_DELAYS", (0, 0.05, 0.1))
    monkeypatch.setattr(supervisor, "STABLE_AFTER", 0.5)
    mended = tmp_path / "mended"
    before_engine(f'[ -e "{mended}" ] || {{ echo "Illegal instruction" >&2; exit 3; }}')
    assert await hass.config_entries.async_setup(unstarted.entry.entry_id)

    def delays():
        return [each.args[1] for each in caplog.records if "Restarting" in each.getMessage()]

    await until(lambda: len(delays()) >= 6)
    assert delays()[:6] == [0, 0.05, 0.1, 0.1, 0.1, 0.1]
    assert list(issues(hass)) == ["crash_loop"]
    cause = issues(hass)["crash_loop"].translation_placeholders["cause"]
    assert "Illegal instruction" in cause
    assert "exit status 3" in cause

    mended.touch()
    await unstarted.until_available(MASTER)
    await until(lambda: not issues(hass))


async def test_an_engine_that_never_gets_ready_is_replaced(
    hass, unstarted, before_engine, tmp_path, monkeypatch, caplog
):
    monkeypatch.setattr(process, "READY_TIMEOUT", 0.3)
    before_engine(f'if mkdir "{tmp_path}/tried" 2>/dev/null; then exec sleep 600; fi')
    assert await hass.config_entries.async_setup(unstarted.entry.entry_id)
    monkeypatch.setattr(process, "READY_TIMEOUT", 60)
    await unstarted.until_available(MASTER)
    assert "it was not ready in" in caplog.text


async def test_set_up_does_not_wait_for_a_build(
    hass, unstarted, installer, engine_python, monkeypatch
):
    monkeypatch.setattr(supervisor, "SETUP_WAIT", 600)
    built = asyncio.Event()

    async def build(_, on_build):
        on_build()
        await built.wait()
        return engine_python

    installer.side_effect = build
    assert await hass.config_entries.async_setup(unstarted.entry.entry_id)
    await hass.async_block_till_done()
    assert engine_processes() == []
    with pytest.raises(HomeAssistantError, match="engine is not running"):
        await unstarted.call("hypercolor.get_status")
    built.set()
    await unstarted.until_available(MASTER)


async def test_a_failed_build_is_tried_again(
    hass, unstarted, installer, engine_python, monkeypatch
):
    monkeypatch.setattr(supervisor, "INSTALL_RETRY", 0.1)
    installer.side_effect = [BuildError("offline"), engine_python]
    await unstarted.start()
    assert installer.call_count == 2
    assert issues(hass) == {}


async def test_the_engines_log_keeps_its_levels(unstarted, before_engine, caplog):
    line = '{"level": "ERROR", "logger": "hypercolor_engine.store", "message": "100%s full"}'
    before_engine(
        "head -c 3000000 /dev/zero | tr '\\0' x >&2; echo >&2\n"
        f"echo '{line}' >&2; echo '{line.replace('ERROR', 'INFO')}' >&2; echo plain >&2; echo noise"
    )
    await unstarted.start()
    prefix = "custom_components.hypercolor.engine"
    assert {
        (f"{prefix}.store", logging.ERROR, "100%s full"),
        (f"{prefix}.store", logging.INFO, "100%s full"),
        (f"{prefix}.stderr", logging.WARNING, "plain"),
    } <= set(caplog.record_tuples)


async def test_the_engine_gets_only_allowed_variables(hass, unstarted, installer, monkeypatch):
    monkeypatch.setenv("SOME_SECRET", "secret")
    monkeypatch.setenv("PULSE_PROP", "media.role=music")
    await unstarted.start()
    variables = engine_processes()[0].environ()
    assert "SOME_SECRET" not in variables
    assert variables["PULSE_PROP"] == "media.role=music"
    assert variables["TZ"] == hass.config.time_zone
    assert "PATH" in variables


async def test_a_new_time_zone_reaches_the_engine(hass, rig):
    await hass.config.async_update(time_zone="Asia/Tokyo")
    await hass.async_block_till_done()
    await rig.until_available(MASTER)
    assert engine_processes()[0].environ()["TZ"] == "Asia/Tokyo"


async def test_a_busy_port_is_no_clash(unstarted, installer):
    with socket.socket() as squatter:
        # If binding fails, the port is busy already.
        with suppress(OSError):
            squatter.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
            squatter.bind(("127.0.0.1", 9420))
            squatter.listen()
        await unstarted.start()
        assert ":9420" not in (unstarted.data_dir / "address").read_text()


async def test_unloading_at_any_moment_leaves_no_engine(hass, unstarted, installer, monkeypatch):
    for wait in (0, 0.002, 0.01, 0.05, 0.3):
        monkeypatch.setattr(supervisor, "SETUP_WAIT", wait)
        assert await hass.config_entries.async_setup(unstarted.entry.entry_id)
        await unstarted.stop()
        assert engine_processes() == []


async def test_stopping_home_assistant_ends_the_engine(hass, rig):
    (engine,) = engine_processes()
    hass.bus.async_fire(EVENT_HOMEASSISTANT_STOP)
    await hass.async_block_till_done()
    assert not engine.is_running()
    assert engine_processes() == []


async def test_the_engine_ends_quietly_on_unload(rig, caplog):
    # Several times, since the closing connection races with the signal.
    for _ in range(10):
        await rig.restart()
    assert [each.getMessage() for each in caplog.records if each.levelno >= logging.WARNING] == []
