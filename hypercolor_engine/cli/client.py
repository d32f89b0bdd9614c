"""Calls a running engine over HTTP."""

import json
from dataclasses import dataclass
from typing import Any

import click

from ..model.errors import Json
from ..store.folder import DataFolder

DEFAULT_PORT = 9420
_TIMEOUT_S = 30
_CANDIDATES_SHOWN = 12


class RefusedError(click.ClickException):
    """The engine answered with an error."""

    def __init__(self, document: Json) -> None:
        message, details = document["message"], document.get("details") or {}
        if details.get("kind") == "ambiguous":  # Only their IDs tell namesakes apart.
            ids = ", ".join(each["id"] for each in details["candidates"][:_CANDIDATES_SHOWN])
            message += f". Their IDs are: {ids}"
        super().__init__(message)
        self.document = document


@dataclass(frozen=True)
class Client:
    """The address and the token come from the data folder unless they are given."""

    folder: DataFolder
    given_url: str | None
    given_token: str | None

    @property
    def url(self) -> str:
        if self.given_url:
            url = self.given_url.rstrip("/")
            return url if "://" in url else f"http://{url}"
        try:
            return self.folder.address_file.read_text().strip()
        except OSError:
            return f"http://127.0.0.1:{DEFAULT_PORT}"

    @property
    def headers(self) -> dict[str, str]:
        try:
            return {"Authorization": f"Bearer {self.given_token or self.folder.read_token()}"}
        except OSError as error:
            raise click.ClickException(
                f"cannot read {self.folder.token_file}: {error.strerror}. Start the engine with "
                "`hypercolor serve`, or give --data-dir or --token."
            ) from None

    def call(self, command: str, arguments: Any = None) -> Json:
        from http.client import HTTPException
        from urllib import error, parse, request

        try:
            asked = request.Request(
                f"{self.url}/api/v1/{parse.quote(command, safe='')}",
                json.dumps({} if arguments is None else arguments).encode(),
                {"Content-Type": "application/json"},
            )
            asked.add_unredirected_header(*self.headers.popitem())
            try:
                # The token must not travel through a proxy that the environment names.
                opener = request.build_opener(request.ProxyHandler({}))
                with opener.open(asked, timeout=_TIMEOUT_S) as response:
                    reply: Json = json.load(response)
            except error.HTTPError as refusal:
                raise RefusedError(json.load(refusal)) from None
        except (OSError, HTTPException, ValueError, KeyError) as failure:
            raise click.ClickException(
                f"no engine answers at {self.url} ({getattr(failure, 'reason', failure)}). "
                "Start it with `hypercolor serve`, or give --data-dir or --url."
            ) from None
        return reply
