"""JSON as other programs write it, and its conversion to typed values."""

import json
import re
from typing import Any

import msgspec

from .bundle import UnreadableError

# Enough for an export with as many freely placed LEDs as an engine can drive.
_MOST_VALUES = 2_500_000
_STRING = r'("(?:[^"\\\n]++|\\.)*+"?)'
_COMMENTS = re.compile(rf"{_STRING}|//[^\n]*+|/\*(?s:.*?)(?:\*/|\Z)")
_LAST_COMMAS = re.compile(rf"{_STRING}|,(?=\s*+[\]}}])")


def read_json(text: str) -> Any:
    """Return the value, also where it has comments or a comma after a last item."""
    if text.count(",") + text.count("[") > _MOST_VALUES:
        raise UnreadableError(f"its JSON has more than {_MOST_VALUES:,} values")
    try:
        try:
            return json.loads(text)
        except json.JSONDecodeError:
            return json.loads(_LAST_COMMAS.sub(_kept, _COMMENTS.sub(_kept, text)), strict=False)
    except json.JSONDecodeError as error:
        where = f"line {error.lineno}, column {error.colno}"
        raise UnreadableError(f"its JSON is damaged at {where}: {error.msg}") from None
    except (RecursionError, ValueError):
        raise UnreadableError("its JSON is nested too deeply, or has an endless number") from None


def _kept(match: re.Match[str]) -> str:
    return match[1] or "\n" * match[0].count("\n")


def lowered(document: dict[str, Any]) -> dict[str, Any]:
    """Return an object with its keys in lower case."""
    return {key.lower(): value for key, value in document.items()}


def typed[T](value: object, kind: type[T]) -> T:
    """Return a JSON value as a type. Numbers may be in quotes."""
    try:
        return msgspec.convert(value, kind, strict=False)
    except (msgspec.ValidationError, UnicodeError) as error:
        raise unreadable(error) from None


def unreadable(error: Exception) -> UnreadableError:
    """Return a decoder's complaint without its markup."""
    return UnreadableError(str(error).replace("`", "").replace("$.", ""))
