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

_CANDIDATES_SHOWN = 12


class EngineUnavailableError(Exception):
    """The engine is not running, or did not answer."""


class RefusedError(Exception):
    """The engine answered a command with an error."""

    def __init__(self, code: int, message: str, details: dict[str, Any] | None = None) -> None:
        super().__init__(message)
        self.code = code
        self.details = details or {}

    @property
    def reason(self) -> str:
        """The message without the words that only name its code."""
        return str(self).removeprefix("operation conflict: ")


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
    # The message names a selector's candidates, but only their IDs tell namesakes apart.
    if error.details.get("kind") == "ambiguous":
        key = "ambiguous"
        shown = error.details["candidates"][:_CANDIDATES_SHOWN]
        placeholders["candidates"] = ", ".join(candidate["id"] for candidate in shown)
    elif error.code in (BAD_ARGUMENT, CONFLICT):
        key = "refused"
    else:
        key, kind = "command_failed", HomeAssistantError
    return kind(
        translation_domain=DOMAIN, translation_key=key, translation_placeholders=placeholders
    )
