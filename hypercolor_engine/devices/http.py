"""The HTTP transport, for devices with a JSON API."""

import asyncio
import os
import re
from collections.abc import Iterable, Mapping
from functools import cache
from typing import TYPE_CHECKING
from urllib.parse import urlsplit

import msgspec

from .driver import DeviceError

if TYPE_CHECKING:
    import httpx2

TIMEOUT_S = 5.0
MAX_REPLY_BYTES = 1024 * 1024
STRUCK_KEY = "[key]"
_BUSY = 503
_KEY_REFUSED = (401, 403)


class RefusedError(DeviceError):
    """The device is there, but does not serve this page to us."""

    def __init__(self, message: str, status: int) -> None:
        super().__init__(message)
        self.status = status
        self.blames_key = status in _KEY_REFUSED


@cache
def _client() -> "httpx2.AsyncClient":
    import httpx2

    # Small boards have few sockets, so none is kept open; and no proxy stands inside a home.
    limits = httpx2.Limits(max_connections=None, max_keepalive_connections=0)
    # No light has a certificate that a public authority would vouch for.
    return httpx2.AsyncClient(trust_env=False, limits=limits, timeout=None, verify=False)


async def request_json[T](
    url: str,
    reply_type: type[T],
    body: object = None,
    *,
    method: str | None = None,
    headers: Mapping[str, str] | None = None,
    keys: Iterable[str] = (),
    reply_headers: dict[str, str] | None = None,
) -> T:
    """GET, or POST a body, and return the reply as the given type. An empty reply is null.

    Any of `keys` that the device echoes is struck out, so that no name or warning can hold it.
    `reply_headers` is filled in, with names in lower case.
    """
    # The first call imports the library, which must not hold up the event loop.
    client = _client() if _client.cache_info().currsize else await asyncio.to_thread(_client)
    import httpx2

    origin = urlsplit(url).netloc  # Errors leave out the path, which may hold a key.
    method = method or ("GET" if body is None else "POST")
    content = bytearray()
    try:
        async with (
            asyncio.timeout(TIMEOUT_S),
            client.stream(method, url, json=body, headers=headers) as reply,
        ):
            if not reply.is_success:
                status = reply.status_code
                message = f"{origin} answered with HTTP status {status}"
                raise DeviceError(message) if status == _BUSY else RefusedError(message, status)
            if reply_headers is not None:
                reply_headers.update(reply.headers)
            async for chunk in reply.aiter_bytes():
                content += chunk
                if len(content) > MAX_REPLY_BYTES:
                    raise DeviceError(f"{origin} answered with more than 1 MiB")
        # Firmware may cut a name in the middle of a character.
        text = content.decode(errors="replace")
        for key in keys:
            text = re.sub(re.escape(key), STRUCK_KEY, text, flags=re.IGNORECASE)
        return msgspec.json.decode(text or "null", type=reply_type)
    except TimeoutError:
        raise DeviceError(f"{origin} did not answer within {TIMEOUT_S:g} s") from None
    except httpx2.RemoteProtocolError:  # Its message quotes the reply, which may hold a new key.
        raise DeviceError(f"{origin} hung up, or did not answer in HTTP") from None
    except (httpx2.HTTPError, httpx2.InvalidURL) as error:
        raise DeviceError(f"the connection to {origin} failed: {_reason(error)}") from None
    except (msgspec.DecodeError, RecursionError) as error:
        raise DeviceError(f"{origin} gave an answer that makes no sense: {error}") from None


def _reason(error: BaseException) -> str:
    """Return the system's own words, which the HTTP library buries under vaguer ones."""
    # Only for these is errno the system's: name look-ups and TLS have their own numbers.
    if (type(error) is OSError or isinstance(error, ConnectionError)) and error.errno:
        return os.strerror(error.errno).lower()
    if isinstance(error, ExceptionGroup):
        return _reason(error.exceptions[0])
    if isinstance(error, OSError) and error.strerror:
        return error.strerror
    cause = error.__cause__ or error.__context__
    return _reason(cause) if cause else str(error)
