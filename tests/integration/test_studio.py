"""The panel, and the files of the panel and the card."""

import re
import zipfile

import pytest
from homeassistant.components import frontend
from homeassistant.config_entries import ConfigEntryDisabler
from homeassistant.setup import async_setup_component

from custom_components.hypercolor import environment
from custom_components.hypercolor.studio import LOADER_URL


@pytest.fixture
async def release(hass, tmp_path, monkeypatch):
    """Start the frontend without its files, and return a way to put a wheel in the release."""
    (tmp_path / "hass_frontend").mkdir()
    settings = {"frontend": {"development_repo": str(tmp_path)}}
    assert await async_setup_component(hass, "frontend", settings)
    monkeypatch.setattr(environment, "BUNDLE", tmp_path)

    def pack(script):
        (tmp_path / "requirements.txt").touch()
        with zipfile.ZipFile(tmp_path / "hypercolor_engine-1.0.whl", "w") as wheel:
            wheel.writestr("hypercolor_engine/server/studio/home-assistant.js", script)
            wheel.writestr("hypercolor_engine/server/app.py", "")

    return pack


def panel(hass):
    return hass.data[frontend.DATA_PANELS].get("hypercolor")


async def test_the_loader_names_files_that_can_be_cached(
    hass, release, unstarted, installer, hass_client_no_auth
):
    release("// first")
    await unstarted.start()
    release("// downloaded, but not yet restarted")
    client = await hass_client_no_auth()

    assert LOADER_URL in hass.data[frontend.DATA_EXTRA_MODULE_URL].urls
    loader = await client.get(LOADER_URL)
    assert loader.headers["Cache-Control"] == "no-store"
    (url,) = re.findall(r'import\("(.+?)"', await loader.text())
    for encoding in ("gzip", "identity"):
        script = await client.get(url, headers={"Accept-Encoding": encoding})
        assert script.headers.get("Content-Encoding", "identity") == encoding
        assert (await script.text(), script.content_type) == ("// first", "text/javascript")
        assert "immutable" in script.headers["Cache-Control"]
    assert (await client.get(url.replace("home-assistant.js", "app.py"))).status == 404

    shown = panel(hass)
    assert shown.require_admin
    await unstarted.restart()
    assert panel(hass) is shown
    entries, entry_id = hass.config_entries, unstarted.entry.entry_id
    await entries.async_set_disabled_by(entry_id, ConfigEntryDisabler.USER)
    assert panel(hass) is None
    await entries.async_set_disabled_by(entry_id, None)
    assert panel(hass)
    await entries.async_remove(entry_id)
    assert panel(hass) is None


async def test_a_copy_of_the_source_offers_no_panel_or_card(hass, release, rig):
    assert panel(hass) is None
    assert not hass.data[frontend.DATA_EXTRA_MODULE_URL].urls
