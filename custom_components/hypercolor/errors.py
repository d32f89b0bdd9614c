"""What can go wrong with a command, and how Home Assistant's users hear of it."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from homeassistant.core import Context
from homeassistant.exceptions import HomeAssistantError, ServiceValidationError, Unauthorized

from .const import DOMAIN

CONFLICT = -32000
FORBIDDEN = -32003
BAD_ARGUMENT = -32602

_CANDIDATES_SHOWN = 25


class EngineUnavailableError(Exception):
    """The engine is not running, or did not answer."""


class RefusedError(Exception):
    """The engine answered a command with an error."""

    def __init__(self, code: int, message: str, details: dict[str, Any] | None = None) -> None:
        super().__init__(message)
        self.code = code
        self.details = details or {}


@contextmanager
def translated_errors(context: Context | None = None) -> Iterator[None]:
    """Raise the engine's errors as Home Assistant's."""
    try:
        yield
    except EngineUnavailableError as error:
        raise HomeAssistantError(
            translation_domain=DOMAIN, translation_key="engine_unavailable"
        ) from error
    except RefusedError as error:
        raise _translate(error, context) from error


def _translate(error: RefusedError, context: Context | None) -> HomeAssistantError:
    if error.code == FORBIDDEN:
        return Unauthorized(context=context)
    placeholders = {"message": str(error)}
    kind: type[HomeAssistantError] = ServiceValidationError
    if candidates := error.details.get("candidates"):
        key = "selector_failed"
        placeholders["candidates"] = _listing(candidates)
    elif error.code in (BAD_ARGUMENT, CONFLICT):
        key = "refused"
    else:
        key, kind = "command_failed", HomeAssistantError
    return kind(
        translation_domain=DOMAIN, translation_key=key, translation_placeholders=placeholders
    )


def _listing(candidates: list[dict[str, str]]) -> str:
    """Name the candidates, with the ID of each that its name does not single out."""
    names = [(candidate.get("name") or "").casefold() for candidate in candidates]
    labels = [
        candidate["name"]
        if name and names.count(name) == 1
        else f"{candidate.get('name') or ''} ({candidate['id']})".strip()
        for candidate, name in zip(candidates[:_CANDIDATES_SHOWN], names, strict=False)
    ]
    return ", ".join(labels + ["…"] * (len(candidates) > _CANDIDATES_SHOWN))
