"""The routes."""

import asyncio
from contextlib import AsyncExitStack
from importlib import import_module

from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.routing import Route, Router, WebSocketRoute
from starlette.types import ASGIApp, Receive, Scope, Send
from starlette.websockets import WebSocket

from ..commands import execute
from ..engine import Engine
from ..model.errors import CommandError, ForbiddenError
from .events import StateEvents
from .guard import Guard
from .identity import Identity
from .page import Page
from .sign_in import CODE_LIFE_S, SignInCodes
from .websocket import Session
from .wire import MAX_REQUEST_BYTES, Seats, TooLargeError, decode, error_response, json_response


def make_app(
    engine: Engine, identity: Identity, codes: SignInCodes, lifetime: AsyncExitStack
) -> ASGIApp:
    """Return the engine's ASGI application. What it starts ends with `lifetime`."""
    events = StateEvents(engine)
    sockets = Seats("WebSocket clients")

    async def call(request: Request) -> Response:
        try:
            body = await _read_body(request)
            name, role = request.path_params["command"], request.scope["role"]
            return json_response(await execute(engine, name, decode(body or b"{}"), role))
        except CommandError as error:
            return error_response(error)
        except ClientDisconnect:
            return Response(status_code=400)

    async def converse(socket: WebSocket) -> None:
        await Session(engine, events, socket, identity.token, codes).run(sockets)

    async def issue_code(request: Request) -> Response:
        if request.scope["role"] != "admin":
            return error_response(ForbiddenError("a sign-in code needs the role admin"))
        return json_response({"code": codes.issue(), "expires_in_s": CODE_LIFE_S})

    routes = [
        Route("/api/v1/create_sign_in_code", issue_code, methods=["POST"]),
        Route("/api/v1/{command}", call, methods=["POST"]),
        WebSocketRoute("/api/v1/ws", converse),
        Route("/mcp", _LazyMcp(engine, lifetime, full=False)),
        Route("/mcp/full", _LazyMcp(engine, lifetime, full=True)),
    ]
    return Page(Guard(Router(routes), identity))


async def _read_body(request: Request) -> bytearray:
    body = bytearray()
    async for chunk in request.stream():
        body += chunk
        if len(body) > MAX_REQUEST_BYTES:
            raise TooLargeError
    return body


class _LazyMcp:
    """Loads the MCP library on the first request: it would double the start-up time and memory."""

    def __init__(self, engine: Engine, lifetime: AsyncExitStack, *, full: bool) -> None:
        self._engine, self._lifetime, self._full = engine, lifetime, full
        self._starting = asyncio.Lock()
        self._app: ASGIApp | None = None

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async with self._starting:
            if self._app is None:
                await asyncio.to_thread(import_module, f"{__package__}.mcp_server")
                from .mcp_server import start_endpoint

                self._app = await start_endpoint(self._engine, self._lifetime, full=self._full)
        await self._app(scope, receive, send)
