"""Asks an address which engine is there, and checks its proof. No token is sent."""

import hmac
import secrets
from dataclasses import dataclass, fields

import aiohttp
from homeassistant.core import HomeAssistant
from homeassistant.helpers.aiohttp_client import async_get_clientsession
from homeassistant.util.json import json_loads_object
from yarl import URL

from .errors import EngineUnavailableError

API_VERSION = 3
DEFAULT_PORT = 9420
REMOTE_PREFIX = "remote-"

_TIMEOUT = aiohttp.ClientTimeout(total=5)
_LONGEST_ANSWER = 4096


@dataclass(frozen=True)
class Identity:
    """What a machine says of itself. Nothing of it is certain until `holds` agrees."""

    id: str
    name: str
    version: str
    api: int
    # Where the engine saw the request come in, which differs behind a forwarded port.
    host: str
    port: int
    proof: str
    challenge: str

    @property
    def unique_id(self) -> str:
        return REMOTE_PREFIX + self.id

    @property
    def is_compatible(self) -> bool:
        return self.api == API_VERSION

    @property
    def version_words(self) -> dict[str, str]:
        """The placeholders of a message about a mismatch."""
        return {"api": str(self.api), "our_api": str(API_VERSION)}

    def holds(self, token: str) -> bool:
        message = f"hypercolor {self.id} {self.host} {self.port} {self.challenge}"
        expected = hmac.new(token.encode(), message.encode(), "sha256").hexdigest()
        return hmac.compare_digest(expected.encode(), self.proof.encode())


def is_engine_id(text: str) -> bool:
    """An ID goes into file names and registries."""
    return text.isascii() and text.isalnum() and len(text) <= 64


def engine_url(host: str, port: int) -> str:
    """Return the address of an engine's API."""
    return str(URL.build(scheme="http", host=host, port=port))


async def async_identify(hass: HomeAssistant, host: str, port: int) -> Identity:
    """Return what the engine at an address says of itself."""
    challenge, body = secrets.token_hex(16), b""
    try:
        async with async_get_clientsession(hass).post(
            f"{engine_url(host, port)}/api/v1/get_status",
            headers={"X-Hypercolor-Challenge": challenge},
            allow_redirects=False,
            timeout=_TIMEOUT,
        ) as response:
            while chunk := await response.content.read(_LONGEST_ANSWER - len(body)):
                body += chunk
    except (aiohttp.ClientError, TimeoutError, ValueError) as error:
        raise EngineUnavailableError(str(error) or "it did not answer") from error
    try:
        details = json_loads_object(body).get("details")
    except ValueError:
        details = None
    said = (details if isinstance(details, dict) else {}) | {"challenge": challenge}
    if all(type(said.get(each.name)) is each.type for each in fields(Identity)):
        identity = Identity(**{each.name: said[each.name] for each in fields(Identity)})  # type: ignore[arg-type]
        if is_engine_id(identity.id):
            return identity
    raise EngineUnavailableError("what answers there is not a Hypercolor engine")
