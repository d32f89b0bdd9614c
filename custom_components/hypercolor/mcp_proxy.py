"""The engine's MCP endpoints, behind Home Assistant's login."""

from collections.abc import Mapping
from contextlib import suppress
from http import HTTPStatus

import aiohttp
from aiohttp import web
from homeassistant.components.http.const import KEY_HASS_USER
from homeassistant.const import ATTR_CONFIG_ENTRY_ID
from homeassistant.core import HomeAssistant, callback
from homeassistant.exceptions import ServiceValidationError
from homeassistant.helpers.aiohttp_client import async_get_clientsession
from homeassistant.helpers.http import KEY_HASS, HomeAssistantView

from .const import DOMAIN, MAX_REQUEST_BYTES
from .errors import EngineUnavailableError
from .hub import loaded_hub
from .roles import role_of_user
from .watching import NOT_TO_WATCH, may_watch

_FULL = "/mcp/full"
# A client may hold an event stream open for as long as it likes.
_TIMEOUT = aiohttp.ClientTimeout(total=None, connect=10)


@callback
def async_register_mcp_proxy(hass: HomeAssistant) -> None:
    """Serve both tool sets."""
    for path in ("/mcp", _FULL):
        hass.http.register_view(McpView(path))


class McpView(HomeAssistantView):
    """Passes a request on with the engine's token and the caller's role."""

    def __init__(self, path: str) -> None:
        self._path = path
        self.url = f"/api/{DOMAIN}{path}"
        self.name = self.url.strip("/").replace("/", ":")

    async def post(self, request: web.Request) -> web.StreamResponse:
        hass = request.app[KEY_HASS]
        body = await request.read()
        if len(body) > MAX_REQUEST_BYTES:
            return self.json_message(
                "The request is larger than 1 MiB", HTTPStatus.REQUEST_ENTITY_TOO_LARGE
            )
        try:
            hub = loaded_hub(hass, request.query.get(ATTR_CONFIG_ENTRY_ID))
            endpoint = hub.client.endpoint
        except EngineUnavailableError:
            return self._unavailable()
        except ServiceValidationError as error:
            return self.json_message(str(error), HTTPStatus.SERVICE_UNAVAILABLE)
        # Only the full set has tools that return pictures.
        if self._path == _FULL and not may_watch(request[KEY_HASS_USER], hub):
            return self.json_message(NOT_TO_WATCH, HTTPStatus.FORBIDDEN)
        try:
            answer = await async_get_clientsession(hass).request(
                request.method,
                endpoint.url + self._path,
                params=request.query,
                data=body or None,
                headers=_mcp_headers(request.headers, "accept", "content-type")
                | endpoint.headers
                | {"X-Hypercolor-Role": role_of_user(request[KEY_HASS_USER]).value},
                allow_redirects=False,
                timeout=_TIMEOUT,
            )
        except aiohttp.ClientError:
            return self._unavailable()
        async with answer:
            return await _relay(request, answer)

    get = delete = post

    def _unavailable(self) -> web.Response:
        return self.json_message(
            "The Hypercolor engine is not running", HTTPStatus.SERVICE_UNAVAILABLE
        )


async def _relay(request: web.Request, answer: aiohttp.ClientResponse) -> web.StreamResponse:
    response = web.StreamResponse(
        status=answer.status,
        headers=_mcp_headers(answer.headers, "allow", "cache-control", "content-type"),
    )
    # Either side may hang up on a stream.
    with suppress(aiohttp.ClientError, ConnectionError):
        await response.prepare(request)
        async for chunk in answer.content.iter_any():
            await response.write(chunk)
    return response


def _mcp_headers(headers: Mapping[str, str], *also: str) -> dict[str, str]:
    """Keep MCP's own headers and those named, so that no credential or role slips through."""
    return {
        name: value
        for name, value in headers.items()
        if name.lower() in also or name.lower().startswith("mcp-")
    }
