"""Strict voluptuous validators for JSON arguments, and the JSON Schema that describes them.

Nothing is coerced: `true` and `"50"` are not numbers, and `null` is not "absent".
"""

import base64
import ipaddress
import json
import re
import sys
import unicodedata
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import reduce
from operator import getitem
from typing import Any

import voluptuous as vol
import voluptuous_openapi

from .addresses import STREAM_SCHEMES, WEB_SCHEMES, origin
from .errors import BadArgumentError, Json, MissingArgumentError

MAX_NAME_LENGTH = 128
MAX_TEXT_LENGTH = 4096
MAX_NESTING = 32
TOO_DEEP = f"it is nested more than {MAX_NESTING} levels deep"

_LONGEST_QUOTE = 200
_EXPECTS_NO_STRING = re.compile("expected (an integer|a number|true or|an object|a dict|an array)")

type Fields = Mapping[Any, Any]


@dataclass(frozen=True, eq=False)
class Check:
    """A validator together with the JSON Schema of what it accepts."""

    json_schema: Json
    convert: Callable[[Any], Any]

    def __call__(self, value: object) -> Any:
        return self.convert(value)


def is_number(value: Any) -> bool:
    """Tell whether a JSON value is a number that a float can hold."""
    return type(value) in (int, float) and abs(value) <= sys.float_info.max


def number(minimum: float, maximum: float | None = None, *, whole: bool = False) -> Check:
    """Accept a number in a range that includes both ends."""
    expected = "an integer" if whole else "a number"
    expected += f" of at least {minimum}" if maximum is None else f" from {minimum} to {maximum}"
    highest = sys.float_info.max if maximum is None else maximum

    def convert(value: Any) -> float:
        if not is_number(value) or not minimum <= value <= highest or (whole and value % 1):
            raise _expected(expected, value)
        return int(value) if whole else float(value)

    limits = {"minimum": minimum} | ({} if maximum is None else {"maximum": maximum})
    return Check({"type": "integer" if whole else "number", **limits}, convert)


def integer(minimum: int, maximum: int | None = None) -> Check:
    """Accept an integer in a range; 50.0 is the integer 50."""
    return number(minimum, maximum, whole=True)


def one_of(*options: str) -> Check:
    """Accept one of some strings, in their exact case."""
    schema = {"type": "string", "enum": list(options)}
    return _check(schema, f"one of {', '.join(options)}", lambda value: value in options)


def list_of(item: Any, most: int, *, fewest: int = 0) -> Check:
    """Accept an array of at most so many items."""
    size = f"{fewest} to {most}" if fewest else f"at most {most}"
    size = str(most) if fewest == most else size
    validate_item = vol.Schema(item)

    def convert(value: object) -> list[Any]:
        if not isinstance(value, list) or not fewest <= len(value) <= most:
            raise _expected(f"an array of {size} items", value)
        items = []
        for index, entry in enumerate(value):
            try:
                items.append(validate_item(entry))
            except vol.Invalid as error:
                error.prepend([index])
                raise
        return items

    return Check({"type": "array", "items": json_schema(item)}, convert)


def _check(schema: Json, expected: str, accepts: Callable[[Any], bool]) -> Check:
    def convert(value: object) -> object:
        if not accepts(value):
            raise _expected(expected, value)
        return value

    return Check(schema, convert)


def _expected(expected: str, value: object) -> vol.Invalid:
    match value:
        case dict() | list():
            given = "an object" if isinstance(value, dict) else "an array"
        case str():
            given = f"the string {value[:40]!r}"
        case _:
            given = "null" if value is None else str(value).lower()[:40]
    return vol.Invalid(f"expected {expected}, got {given}")


BOOLEAN = _check({"type": "boolean"}, "true or false", lambda value: isinstance(value, bool))
TEXT = _check(
    {"type": "string"},
    f"a string of at most {MAX_TEXT_LENGTH} characters",
    lambda value: isinstance(value, str) and len(value) <= MAX_TEXT_LENGTH,
)
FREE_OBJECT = _check(
    {"type": "object", "additionalProperties": True},
    "an object",
    lambda value: isinstance(value, dict),
)


def tidy_name(text: str) -> str:
    """Make a name that a device or a file gave itself fit to store and show."""
    kept = "".join(" " if unicodedata.category(c) in ("Cc", "Cs") else c for c in text)
    return kept.strip()[:MAX_NAME_LENGTH].strip()


def _name(value: object) -> str:
    name: str = TEXT(value).strip()
    if not name or name != tidy_name(name):
        raise _expected(f"a name of 1 to {MAX_NAME_LENGTH} characters on one line", value)
    return name


def _host(value: object) -> str:
    host: str = TEXT(value).strip().lower()
    try:
        return str(ipaddress.ip_address(host.removeprefix("[").removesuffix("]")))
    except ValueError:
        is_name = re.fullmatch(r"([a-z0-9_][a-z0-9_-]{0,62}(\.|$))+", host) and len(host) <= 253
        if not is_name or re.fullmatch(r"[0-9.]+", host):
            raise _expected("an IP address or a host name, without port or path", value) from None
        return host


def _bytes(value: object) -> bytes:
    if not isinstance(value, str):
        raise _expected("a string in base64", value)
    try:
        return base64.b64decode("".join(value.split()), validate=True)
    except ValueError:
        raise vol.Invalid("it is not base64") from None


def _url(*schemes: str) -> Check:
    """No error quotes the URL, which may hold a password."""

    def convert(value: object) -> str:
        url = value.strip() if isinstance(value, str) and len(value) <= MAX_TEXT_LENGTH else ""
        try:
            origin(url, schemes)
        except ValueError as error:
            raise vol.Invalid(str(error)) from None
        return url

    return Check({"type": "string"}, convert)


WEB_URL, STREAM_URL = _url(*WEB_SCHEMES), _url(*STREAM_SCHEMES)
BASE64 = Check({"type": "string"}, _bytes)
NAME = Check({"type": "string"}, _name)
HOST = Check({"type": "string"}, _host)
PORT = integer(1, 65535)


def required(key: str, description: str) -> vol.Marker:
    """Declare a key that must be given."""
    return vol.Required(key, description=description)


def optional(key: str, description: str, default: object = vol.UNDEFINED) -> vol.Marker:
    """Declare a key that may be left out."""
    return vol.Optional(key, description=description, default=default)


def check_nesting(arguments: object) -> None:
    """Refuse what could exhaust the stack of code that walks it."""
    level = [arguments]
    for _ in range(MAX_NESTING + 1):
        nests = [each for each in level if isinstance(each, dict | list)]
        if not nests:
            return
        level = [v for each in nests for v in (each.values() if isinstance(each, dict) else each)]
    raise BadArgumentError("request", TOO_DEEP)


def validate(schema: vol.Schema, value: object, *within: str) -> Json:
    """Return the checked arguments with their defaults, or raise the error for the first fault."""
    try:
        checked: Json = schema(value)
    except vol.MultipleInvalid as faults:
        fault = min(faults.errors, key=lambda error: not _is_undeclared_key(error))
        parameter = ".".join(str(part) for part in (*within, *fault.path)) or "request"
        if isinstance(fault, vol.RequiredFieldInvalid):
            raise MissingArgumentError(parameter) from None
        reason = fault.msg.replace("a dictionary", "an object")
        if _is_undeclared_key(fault):
            known = ", ".join(map(str, schema.schema)) or "none"
            reason = "unknown key" + (f"; the keys are: {known}" if len(fault.path) == 1 else "")
        elif fixes := [fix for each in faults.errors if (fix := _unquoted_argument(each, value))]:
            reason += f"; send JSON without quotes around it, as in {', '.join(fixes)}"
        raise BadArgumentError(parameter, reason) from None
    return checked


def _unquoted_argument(fault: vol.Invalid, arguments: Any) -> str | None:
    """Some clients send every value as a string. Return the argument as it was meant."""
    if not fault.path or not _EXPECTS_NO_STRING.match(fault.msg):
        return None
    meant = unquoted(reduce(getitem, fault.path, arguments))
    key = fault.path[-1]
    return f'"{key}": {meant}' if meant and isinstance(key, str) else meant


def unquoted(value: object) -> str | None:
    """Return the start of the JSON that a string holds, if that is not a string or null."""
    with suppress(ValueError, RecursionError):
        if isinstance(value, str) and isinstance(json.loads(value), int | float | list | dict):
            text = value.strip()
            return text if len(text) <= _LONGEST_QUOTE else f"{text[:_LONGEST_QUOTE]}..."
    return None


def _is_undeclared_key(error: vol.Invalid) -> bool:
    return error.msg == "extra keys not allowed"


def json_schema(schema: Any) -> Json:
    """Describe a schema as JSON Schema, with every object closed."""

    def describe(part: object) -> object:
        return dict(part.json_schema) if isinstance(part, Check) else voluptuous_openapi.UNSUPPORTED

    return _closed(voluptuous_openapi.convert(schema, custom_serializer=describe))


def _closed(schema: Json) -> Json:
    if "properties" not in schema:
        return schema
    properties = {key: _closed(value) for key, value in schema["properties"].items()}
    return schema | {"properties": properties, "additionalProperties": False}
