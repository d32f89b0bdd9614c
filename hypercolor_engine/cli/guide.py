"""Takes a command through the consent and the pairing that the engine asks for."""

import sys
import time

import click

from ..model.errors import Json
from .calls import refusal_shown
from .client import RefusedError
from .options import client, wants_json
from .tables import printable

_PAIRING_INTERVAL_S = 1.0


def can_ask() -> bool:
    """Tell whether a person is there to answer."""
    return sys.stdin.isatty() and not wants_json()


def say(text: str) -> None:
    """Tell the user something, apart from the output."""
    click.echo(printable(text), err=True)


def guided(command: str, arguments: Json, wait_s: float = 0) -> Json:
    """Call a command, asking for consent if possible, and waiting this long for a pairing."""
    deadline = None
    with refusal_shown():
        while True:
            try:
                return client().call(command, arguments)
            except RefusedError as error:
                details = error.document.get("details", {})
                if details.get("kind") == "risk":
                    _get_consent(error, details["risk"])
                    arguments = arguments | {"accept_risk": True}
                    continue
                if details.get("kind") != "pairing" or not wait_s:
                    raise
                if deadline is None:
                    say(f"{details['instructions']} Waiting for up to {wait_s:g} s.")
                    deadline = time.monotonic() + wait_s
                elif time.monotonic() >= deadline:
                    if not (can_ask() and click.confirm("Not paired. Try again?", True, err=True)):
                        raise
                    deadline = None
                time.sleep(_PAIRING_INTERVAL_S)


def _get_consent(refusal: RefusedError, risk: str) -> None:
    if not can_ask():
        message = f"{risk} Give --accept-risk to use it anyway."
        raise RefusedError(refusal.document | {"message": message})
    say(risk)
    click.confirm("Use it anyway?", abort=True, err=True)
