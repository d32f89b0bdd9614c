"""JSON in and out, for HTTP and WebSocket alike."""

from typing import Any

import msgspec
from starlette.responses import Response

from ..model.errors import BadArgumentError, CommandError, ConflictError, Json, UnauthorizedError
from ..model.schema import TOO_DEEP

MAX_REQUEST_BYTES = 1024 * 1024
MAX_CLIENTS = 256


class TooLargeError(BadArgumentError):
    """The request is over the size limit."""

    http_status = 413

    def __init__(self) -> None:
        super().__init__("request", "it is larger than 1 MiB")


class Seats:
    """Counts the clients of one kind, and refuses one too many."""

    def __init__(self, kind: str) -> None:
        self._kind, self._taken = kind, 0

    def __enter__(self) -> None:
        if self._taken >= MAX_CLIENTS:
            raise ConflictError(f"there are already {MAX_CLIENTS} {self._kind}; try again later")
        self._taken += 1

    def __exit__(self, *_error: object) -> None:
        self._taken -= 1


def decode(content: bytes | bytearray | str) -> Any:
    """Return the JSON value of a request."""
    try:
        return msgspec.json.decode(content)
    except (msgspec.DecodeError, UnicodeDecodeError) as error:
        raise BadArgumentError("request", str(error)) from None
    except RecursionError:
        raise BadArgumentError("request", TOO_DEEP) from None


def encode(document: object) -> str:
    """Return a reply as JSON text."""
    return msgspec.json.encode(document).decode()


def json_response(document: Json, status: int = 200) -> Response:
    """Return a reply for HTTP."""
    return Response(msgspec.json.encode(document), status, media_type="application/json")


def error_response(error: CommandError) -> Response:
    """Return an error for HTTP."""
    response = json_response(error.document(), error.http_status)
    if isinstance(error, UnauthorizedError):
        response.headers["WWW-Authenticate"] = "Bearer"
    return response
