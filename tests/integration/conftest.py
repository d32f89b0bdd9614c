"""A real engine under the real supervisor. Only building its environment is replaced."""

import math
import os
import socket
from pathlib import Path
from unittest.mock import patch

import pytest
from homeassistant.auth.const import GROUP_ID_ADMIN, GROUP_ID_READ_ONLY, GROUP_ID_USER
from pytest_homeassistant_custom_component.common import MockConfigEntry

from custom_components.hypercolor import environment, flow_steps, remote
from tests.integration.pc import Pc
from tests.integration.rig import Rig, engine_processes
from tests.support.ddp import DdpSink
from tests.support.nanoleaf import FakeNanoleaf
from tests.support.wled import FakeWled


@pytest.fixture
def hass_config_dir(tmp_path):
    (folder := tmp_path / "config").mkdir()
    return str(folder)


@pytest.fixture(autouse=True)
async def _home(hass, enable_custom_integrations, socket_enabled, caplog):
    # asyncio warns of a slow step by the wall clock, which other workers' load decides.
    hass.loop.slow_callback_duration = math.inf
    yield
    for entry in hass.config_entries.async_entries("hypercolor"):
        await hass.config_entries.async_unload(entry.entry_id)
    assert engine_processes() == []
    logged = "\n".join(record.getMessage() for record in caplog.get_records("call"))
    for complaint in ("Detected ", "Unexpected error", "deprecated"):
        assert complaint not in logged


@pytest.fixture
def engine_python():
    return Path(os.environ["HYPERCOLOR_ENGINE_PYTHON"])


@pytest.fixture
def installer(engine_python):
    with patch.object(environment, "async_ensure_environment", return_value=engine_python) as mock:
        yield mock


@pytest.fixture
def unstarted(hass):
    entry = MockConfigEntry(domain="hypercolor", title="Hypercolor", unique_id="managed")
    entry.add_to_hass(hass)
    return Rig(hass, entry)


@pytest.fixture
async def rig(unstarted, installer):
    await unstarted.start()
    return unstarted


@pytest.fixture
async def pc(hass, tmp_path, engine_python, monkeypatch):
    monkeypatch.setattr(remote, "RETRY_DELAYS", (0.01, 0.05))
    pc = Pc(hass, tmp_path / "pc", engine_python)
    await pc.wake()
    yield pc
    if pc.process:
        await pc.sleep()


async def _strip(rig, name):
    with DdpSink() as sink:
        config = {"host": "127.0.0.1", "port": sink.port, "led_count": 8}
        await rig.engine("add_device", driver="ddp", name=name, config=config)
        await rig.until_available(f"light.{name.lower()}")
        yield sink


@pytest.fixture
async def desk(rig):
    async for sink in _strip(rig, "Desk"):
        yield sink


@pytest.fixture
async def shelf(rig):
    async for sink in _strip(rig, "Shelf"):
        yield sink


@pytest.fixture
def wled():
    with FakeWled(name="Porch", led_count=12, mac="aabbcc001122") as device:
        yield device


@pytest.fixture
def panels(monkeypatch):
    monkeypatch.setattr(flow_steps, "PAIRING_INTERVAL", 0.05)
    with FakeNanoleaf() as device:
        yield device


@pytest.fixture
def silent_address():
    with socket.socket() as unheard:
        unheard.bind(("127.0.0.1", 0))
        yield f"127.0.0.1:{unheard.getsockname()[1]}"


@pytest.fixture
async def users(hass):
    # The first user becomes the owner, whatever its group.
    groups = {"admin": GROUP_ID_ADMIN, "control": GROUP_ID_USER, "read": GROUP_ID_READ_ONLY}
    return {
        role: await hass.auth.async_create_user(role, group_ids=[group])
        for role, group in groups.items()
    }
