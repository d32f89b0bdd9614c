"""Serves the Studio and the card from the engine's wheel, and keeps the sidebar panel.

The frontend's service worker answers with its stored copy of the page, so a versioned address in
that page would be stale after an upgrade. The page gets a loader instead, whose address never
changes and is never cached, and the loader names the version.
"""

import gzip
import hashlib
import zipfile
from contextlib import suppress
from http import HTTPStatus

from aiohttp import hdrs, web
from aiohttp.web_fileresponse import CONTENT_TYPES
from homeassistant.components import frontend, panel_custom
from homeassistant.core import HomeAssistant, callback
from homeassistant.helpers.http import HomeAssistantView

from .const import DOMAIN, NAME
from .environment import MissingBundleError, bundled_wheel

# The service worker leaves everything under /api/ to the network.
LOADER_URL = f"/api/{DOMAIN}/studio.js"
_FILES_URL = f"/api/{DOMAIN}/studio"
_FOLDER_IN_WHEEL = "hypercolor_engine/server/studio/"
# The frontend replaces the browser's element registry as it starts, and loses earlier elements.
_LOADER = 'customElements.whenDefined("home-assistant").then(() => import("{}/home-assistant.js"));'


async def async_setup_studio(hass: HomeAssistant) -> None:
    """Have every page load the card. Without an entry, the card says that there is none."""
    if frontend.DOMAIN not in hass.config.components:
        return
    # A missing or damaged wheel gets its repair issue when the engine is installed.
    with suppress(MissingBundleError, zipfile.BadZipFile, OSError):
        files = _FilesView(await hass.async_add_executor_job(_read_compressed))
        hass.http.register_view(files)
        hass.http.register_view(_LoaderView(files.folder_url))
        frontend.add_extra_js_url(hass, LOADER_URL)


async def async_add_panel(hass: HomeAssistant) -> None:
    """Put the Studio in administrators' sidebars, once for all engines."""
    modules = hass.data.get(frontend.DATA_EXTRA_MODULE_URL)
    if modules and LOADER_URL in modules.urls and not frontend.async_panel_exists(hass, DOMAIN):
        await panel_custom.async_register_panel(
            hass,
            frontend_url_path=DOMAIN,
            webcomponent_name="hypercolor-panel",
            sidebar_title=NAME,
            sidebar_icon="mdi:led-strip-variant",
            module_url=LOADER_URL,
            require_admin=True,
            handle_safe_area=True,
        )


@callback
def async_remove_panel_if_last(hass: HomeAssistant, entry_id: str) -> None:
    """Remove the panel as an entry goes. It stays through a reload, so nobody is sent away."""
    entries = hass.config_entries.async_entries(
        DOMAIN, include_ignore=False, include_disabled=False
    )
    if all(entry.entry_id == entry_id for entry in entries):
        frontend.async_remove_panel(hass, DOMAIN, warn_if_unknown=False)


def _read_compressed() -> dict[str, bytes]:
    """Hold the files, because an update replaces the wheel before the restart that loads it."""
    with zipfile.ZipFile(bundled_wheel()) as wheel:
        return {
            name.removeprefix(_FOLDER_IN_WHEEL): gzip.compress(wheel.read(name), mtime=0)
            for name in sorted(wheel.namelist())
            if name.startswith(_FOLDER_IN_WHEEL)
        }


class _LoaderView(HomeAssistantView):
    url = LOADER_URL
    name = f"api:{DOMAIN}:studio_loader"
    # A browser sends no token for a script. These files are the same for everyone.
    requires_auth = False

    def __init__(self, folder_url: str) -> None:
        self._script = _LOADER.format(folder_url)

    async def get(self, _: web.Request) -> web.Response:
        headers = {hdrs.CACHE_CONTROL: "no-store"}
        return web.Response(text=self._script, content_type="text/javascript", headers=headers)


class _FilesView(HomeAssistantView):
    name = f"api:{DOMAIN}:studio"
    requires_auth = False

    def __init__(self, compressed: dict[str, bytes]) -> None:
        self._compressed = compressed
        version = hashlib.sha256(b"".join(compressed.values())).hexdigest()[:16]
        self.folder_url = f"{_FILES_URL}/{version}"
        self.url = f"{self.folder_url}/{{name:.+}}"

    async def get(self, request: web.Request, name: str) -> web.Response:
        if (body := self._compressed.get(name)) is None:
            return web.Response(status=HTTPStatus.NOT_FOUND)
        headers = {
            hdrs.CACHE_CONTROL: "public, max-age=31536000, immutable",
            hdrs.VARY: hdrs.ACCEPT_ENCODING,
        }
        if "gzip" in request.headers.get(hdrs.ACCEPT_ENCODING, ""):
            headers[hdrs.CONTENT_ENCODING] = "gzip"
        else:
            body = gzip.decompress(body)
        kind, _ = CONTENT_TYPES.guess_file_type(name)
        return web.Response(body=body, content_type=kind, headers=headers)
