"""One WebSocket client: its commands, and the changes that it subscribed to.

Changes are worked out against what this client was last sent, so a slow client gets fewer
messages and never a queue. The changes that a command made go out before its reply.
"""

import asyncio
from collections.abc import Coroutine
from contextlib import suppress

from starlette.websockets import WebSocket, WebSocketDisconnect

from ..commands import execute
from ..commands.light_view import View
from ..engine import Engine
from ..model.errors import BadArgumentError, CommandError, ConflictError, Json, UnauthorizedError
from .events import StateEvents
from .guard import is_token, lowered_role
from .sign_in import SignInCodes
from .wire import Seats, decode, encode

SIGN_IN_S = 5.0
MOST_CALLS_AT_ONCE = 64
_POLICY_VIOLATION, _TRY_AGAIN_LATER = 1008, 1013

# Calls run to their end even if their client has gone, so that none is left half done.
_running: set[asyncio.Task[None]] = set()


class Session:
    """The conversation on one socket."""

    def __init__(
        self, engine: Engine, events: StateEvents, socket: WebSocket, token: str, codes: SignInCodes
    ) -> None:
        self._events = events
        self._engine, self._socket, self._token, self._codes = engine, socket, token, codes
        self._changed = asyncio.Event()
        self._sending = asyncio.Lock()
        self._calls = asyncio.Semaphore(MOST_CALLS_AT_ONCE)
        self._sent_view: View | None = None

    async def run(self, seats: Seats) -> None:
        await self._socket.accept()
        pusher = _start(self._push_changes())
        self._engine.watchers.add(self._changed.set)
        try:
            with suppress(WebSocketDisconnect):
                if self._socket.scope["signed_in"] or await self._sign_in():
                    with seats:
                        while True:
                            message = await self._receive()
                            await self._calls.acquire()
                            _start(self._answer(message))
        except ConflictError as error:
            await self._refuse(error, _TRY_AGAIN_LATER)
        finally:
            self._engine.watchers.discard(self._changed.set)
            pusher.cancel()

    async def _receive(self) -> str | bytes:
        message = await self._socket.receive()
        if message["type"] == "websocket.disconnect":
            raise WebSocketDisconnect
        return message.get("text") or message.get("bytes") or ""

    async def _sign_in(self) -> bool:
        with suppress(TimeoutError, CommandError):
            first = decode(await asyncio.wait_for(self._receive(), SIGN_IN_S))
            if isinstance(first, dict) and is_token(first.get("token"), self._token):
                await self._send({"event": "signed_in"})
                return True
            if isinstance(first, dict) and self._codes.redeem(first.get("code")):
                await self._send({"event": "signed_in", "token": self._token})
                return True
        error = UnauthorizedError('the first message must be {"token": "<token>"}')
        await self._refuse(error, _POLICY_VIOLATION)
        return False

    async def _refuse(self, error: CommandError, code: int) -> None:
        await self._send({"id": None, "error": error.document()})
        with suppress(RuntimeError, WebSocketDisconnect):
            await self._socket.close(code)

    async def _answer(self, message: str | bytes) -> None:
        reply: Json = {"id": None}
        try:
            request = decode(message)
            if not isinstance(request, dict):
                raise BadArgumentError("request", 'expected {"id", "command", "arguments"}')
            if isinstance(request.get("id"), int | str):
                reply["id"] = request["id"]
            reply["result"] = await self._execute(request)
        except CommandError as error:
            reply["error"] = error.document()
        await self._send(reply)
        self._calls.release()

    async def _execute(self, request: Json) -> Json:
        if not isinstance(name := request.get("command"), str):
            raise BadArgumentError("command", "expected a command's name")
        if name == "subscribe":
            self._sent_view = {}
            self._events.forget()
            self._changed.set()
            return {}
        role = lowered_role(self._socket.scope["role"], request.get("role", "admin"), "role")
        return await execute(self._engine, name, request.get("arguments", {}), role)

    async def _push_changes(self) -> None:
        while await self._changed.wait():
            await self._send(None)

    async def _send(self, message: Json | None) -> None:
        async with self._sending:
            with suppress(WebSocketDisconnect, RuntimeError):  # The client has gone.
                if event := self._take_event():
                    await self._socket.send_text(event)
                if message:
                    await self._socket.send_text(encode(message))

    def _take_event(self) -> str | None:
        changed = self._changed.is_set()
        self._changed.clear()
        if self._sent_view is None or not changed:
            return None
        self._sent_view, event = self._events.since(self._sent_view)
        return event


def _start(work: Coroutine[None, None, None]) -> asyncio.Task[None]:
    task = asyncio.create_task(work)
    _running.add(task)
    task.add_done_callback(_running.discard)
    return task
