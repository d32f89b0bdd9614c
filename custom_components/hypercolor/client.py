"""One WebSocket connection to an engine."""

import asyncio
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from itertools import count
from typing import Any, Self

import aiohttp
from homeassistant.helpers.json import json_bytes
from homeassistant.util.json import json_loads

from .const import MAX_REQUEST_BYTES
from .errors import BAD_ARGUMENT, EngineUnavailableError, RefusedError
from .roles import Role

COMMAND_TIMEOUT = 30.0

type Payload = dict[str, Any]


@dataclass(frozen=True)
class Endpoint:
    """Where an engine listens, and the token that it asks for."""

    url: str
    token: str = field(repr=False)

    @property
    def headers(self) -> dict[str, str]:
        return {"Authorization": f"Bearer {self.token}"}


class Client:
    """Sends commands and matches their replies, while `listen` runs."""

    def __init__(self, endpoint: Endpoint, socket: aiohttp.ClientWebSocketResponse) -> None:
        self.endpoint = endpoint
        self._socket = socket
        self._ids = count(1)
        self._replies: dict[int, asyncio.Future[Payload | None]] = {}

    @classmethod
    async def connect(cls, session: aiohttp.ClientSession, endpoint: Endpoint) -> Self:
        try:
            async with asyncio.timeout(COMMAND_TIMEOUT):
                socket = await session.ws_connect(
                    f"{endpoint.url}/api/v1/ws",
                    headers=endpoint.headers,
                    max_msg_size=0,
                    timeout=aiohttp.ClientWSTimeout(ws_close=1),
                )
        except (aiohttp.ClientError, TimeoutError) as error:
            # The repr of a refused handshake holds the request's headers, and so the token.
            reason = str(error) or "it did not answer"
            raise EngineUnavailableError(f"it took no connection: {reason}") from error
        return cls(endpoint, socket)

    async def listen(self, on_changes: Callable[[Payload], None]) -> None:
        """Deliver replies and state changes, and raise when the connection ends."""
        try:
            async for frame in self._socket:
                if frame.type is aiohttp.WSMsgType.ERROR:
                    break
                message: Any = json_loads(frame.data)
                if message.get("event") == "state":
                    on_changes(message["changes"])
                elif (reply := self._replies.get(message.get("id"))) and not reply.done():
                    reply.set_result(message)
        finally:
            for reply in self._replies.values():
                if not reply.done():
                    reply.set_result(None)
            await self._socket.close()
        raise EngineUnavailableError("it closed the connection")

    async def call(
        self, command: str, arguments: Mapping[str, Any] | None = None, role: Role = Role.ADMIN
    ) -> Payload:
        """Run a command and return its payload."""
        number = next(self._ids)
        request = _encode(
            {"id": number, "command": command, "arguments": arguments or {}, "role": role}
        )
        reply = self._replies[number] = asyncio.get_running_loop().create_future()
        try:
            async with asyncio.timeout(COMMAND_TIMEOUT):
                await self._socket.send_frame(request, aiohttp.WSMsgType.TEXT)
                message = await reply
        except (aiohttp.ClientError, OSError) as error:
            raise EngineUnavailableError(f"it did not answer {command}") from error
        finally:
            del self._replies[number]
        if message is None:
            raise EngineUnavailableError("it closed the connection")
        if refusal := message.get("error"):
            raise RefusedError(refusal["code"], refusal["message"], refusal.get("details"))
        result: Payload = message["result"]
        return result


def _encode(request: Payload) -> bytes:
    try:
        encoded = json_bytes(request)
    except TypeError as error:
        raise RefusedError(BAD_ARGUMENT, f"the arguments are not JSON: {error}") from error
    # The engine would hang up on this, and everyone shares the connection.
    if len(encoded) > MAX_REQUEST_BYTES:
        raise RefusedError(BAD_ARGUMENT, "the arguments are larger than 1 MiB")
    return encoded
