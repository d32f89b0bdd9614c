"""The HTTP transport, for devices with a JSON API."""

import asyncio
from functools import cache
from typing import TYPE_CHECKING

import msgspec

from .driver import DeviceError

if TYPE_CHECKING:
    import httpx2

TIMEOUT_S = 5.0
MAX_REPLY_BYTES = 1024 * 1024


class RefusedError(DeviceError):
    """The device is there, but does not serve this page to us."""


@cache
def _client() -> "httpx2.AsyncClient":
    import httpx2

    # Small boards have few sockets, so none is kept open; and no proxy stands inside a home.
    limits = httpx2.Limits(max_connections=None, max_keepalive_connections=0)
    return httpx2.AsyncClient(trust_env=False, limits=limits, timeout=None)


async def request_json[T](url: str, reply_type: type[T], body: object = None) -> T:
    """GET, or POST a body, and return the reply as the given type."""
    # The first call imports the library, which must not hold up the event loop.
    client = _client() if _client.cache_info().currsize else await asyncio.to_thread(_client)
    import httpx2

    content = bytearray()
    try:
        method = "GET" if body is None else "POST"
        async with asyncio.timeout(TIMEOUT_S), client.stream(method, url, json=body) as reply:
            if reply.status_code != 200:
                kind = DeviceError if reply.status_code == 503 else RefusedError  # 503 is "busy".
                raise kind(f"{url} answered with HTTP status {reply.status_code}")
            async for chunk in reply.aiter_bytes():
                content += chunk
                if len(content) > MAX_REPLY_BYTES:
                    raise DeviceError(f"{url} answered with more than 1 MiB")
        # Firmware may cut a name in the middle of a character.
        return msgspec.json.decode(content.decode(errors="replace"), type=reply_type)
    except TimeoutError:
        raise DeviceError(f"{url} did not answer within {TIMEOUT_S:g} s") from None
    except (httpx2.HTTPError, httpx2.InvalidURL) as error:
        raise DeviceError(f"{url} could not be reached: {error}") from None
    except (msgspec.DecodeError, RecursionError) as error:
        raise DeviceError(f"{url} gave an answer that makes no sense: {error}") from None
