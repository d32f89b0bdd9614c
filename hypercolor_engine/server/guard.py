"""Lets a request through only with the token and from no foreign page, and notes its role."""

import secrets
from contextlib import nullcontext
from urllib.parse import urlsplit

from starlette.datastructures import Headers
from starlette.types import ASGIApp, Receive, Scope, Send

from ..commands import ROLES, Role
from ..model.errors import BadArgumentError, CommandError, ForbiddenError, UnauthorizedError
from .identity import Identity
from .wire import Seats, error_response

ROLE_HEADER = "X-Hypercolor-Role"
CHALLENGE_HEADER = "X-Hypercolor-Challenge"


def is_token(given: object, token: str) -> bool:
    """Compare without giving away, by timing, how much of a guess was right."""
    return isinstance(given, str) and secrets.compare_digest(given.encode(), token.encode())


def lowered_role(role: Role, asked: object, parameter: str) -> Role:
    """Return the lesser of a caller's role and the one that it asks to act in."""
    for candidate in ROLES:
        if candidate == asked:
            return min(role, candidate, key=ROLES.index)
    raise BadArgumentError(parameter, f"expected one of {', '.join(ROLES)}")


class Guard:
    """ASGI middleware in front of every route. It sets `role` and `signed_in` in the scope."""

    def __init__(self, app: ASGIApp, identity: Identity) -> None:
        self._app = app
        self._identity = identity
        self._seats = Seats("requests under way")

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        try:
            self._admit(scope, Headers(scope=scope))
            # A WebSocket counts once it has signed in, so that strangers cannot use up the seats.
            with self._seats if scope["type"] == "http" else nullcontext():
                await self._app(scope, receive, send)
        except CommandError as error:
            await error_response(error)(scope, receive, send)

    def _admit(self, scope: Scope, headers: Headers) -> None:
        origin = headers.get("origin")
        if origin is not None and _host_of(origin) != headers.get("host", "").lower():
            raise ForbiddenError("pages from another origin may not call the engine")
        scheme, _, given = headers.get("authorization", "").partition(" ")
        token = self._identity.token
        scope["signed_in"] = scheme.lower() == "bearer" and is_token(given.strip(), token)
        # A browser cannot set headers on a WebSocket, so it sends the token as its first message.
        signs_in_later = scope["type"] == "websocket" and origin and not scheme
        if not scope["signed_in"] and not signs_in_later:
            challenge = headers.get(CHALLENGE_HEADER)
            raise UnauthorizedError(
                "send the data folder's token as 'Authorization: Bearer <token>'",
                self._identity.answer(challenge, *scope["server"]) if challenge else None,
            )
        scope["role"] = lowered_role("admin", headers.get(ROLE_HEADER, "admin"), ROLE_HEADER)


def _host_of(origin: str) -> str | None:
    try:
        return urlsplit(origin).netloc.lower() or None
    except ValueError:
        return None
