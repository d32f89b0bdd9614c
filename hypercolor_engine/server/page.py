"""The Studio's files. They hold nothing of the user's, and so need no token."""

from pathlib import Path

from starlette.exceptions import HTTPException
from starlette.responses import PlainTextResponse, Response
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp, Receive, Scope, Send

_FOLDER = Path(__file__).with_name("studio")
_PREFIX = "/studio/"
_HEADERS = {
    "Cache-Control": "no-cache",
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; style-src-attr 'unsafe-inline'; "
        "img-src 'self' data: blob:; connect-src 'self'; base-uri 'none'; "
        "form-action 'none'; frame-ancestors 'none'"
    ),
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
}


class Page:
    """ASGI middleware that answers for `/` and `/studio/`, and passes all else on."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app
        self._files = StaticFiles(directory=_FOLDER, check_dir=False)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        path, answer = scope["path"], self._app
        if scope.get("method") in ("GET", "HEAD") and (path == "/" or path.startswith(_PREFIX)):
            answer = await self._file("index.html" if path == "/" else path[len(_PREFIX) :], scope)
        await answer(scope, receive, send)

    async def _file(self, name: str, scope: Scope) -> Response:
        try:
            response = await self._files.get_response(name, scope)
        except HTTPException as error:
            return PlainTextResponse(error.detail, error.status_code)
        response.headers.update(_HEADERS)
        if name.endswith(".js"):  # Some Windows registries call it text/plain.
            response.headers["Content-Type"] = "text/javascript"
        return response
