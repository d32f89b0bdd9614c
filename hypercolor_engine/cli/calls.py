"""What every subcommand does: read its words, call the engine and print the reply."""

import json
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any

import click

from ..model.errors import Json
from . import tables
from .client import RefusedError
from .options import client, wants_json

SETTINGS = click.argument("settings", nargs=-1, metavar="[KEY=VALUE]...")


def as_json(reply: Json) -> str:
    """Lay out a reply for a script."""
    return json.dumps(reply, indent=2, ensure_ascii=False)


def given(**arguments: Any) -> Json:
    """Leave out the options that were not given."""
    return {key: value for key, value in arguments.items() if value is not None}


def ask(command: str, **arguments: Any) -> Json:
    """Call a command with the options that were given."""
    return send(command, given(**arguments))


def send(command: str, arguments: Any) -> Json:
    """Call a command with exactly these arguments."""
    with refusal_shown():
        return client().call(command, arguments)


@contextmanager
def refusal_shown() -> Iterator[None]:
    """Give a script the error object of a refusal that ends the program."""
    try:
        yield
    except RefusedError as error:
        if wants_json():
            click.echo(as_json(error.document))
        raise


def show(reply: Json, for_people: Callable[[Json], str]) -> None:
    """Print a reply."""
    click.echo(as_json(reply) if wants_json() else for_people(reply))


def confirm(reply: Json, message: str) -> None:
    """Print that a change was made."""
    show(reply, lambda _: tables.changed(message, {"hidden_devices": []} | reply))


def read_value(text: str, schema: Json) -> Any:
    """Read a value as the type that it must have. The engine refuses one that does not fit."""
    kind = schema.get("type")
    if kind == "string":
        return text
    if kind == "array" and not text.lstrip().startswith("["):
        return [read_value(item.strip(), schema.get("items", {})) for item in text.split(",")]
    try:
        return json.loads(text)
    except ValueError:
        return int(text) if kind in ("integer", "number") and text.isdecimal() else text


def read_settings(words: Iterable[str], schemas: Mapping[str, Json]) -> Json:
    """Read KEY=VALUE words. The value of a key that has no schema is JSON if it can be."""
    values = {}
    for word in words:
        key, has_value, text = word.partition("=")
        if not has_value:
            raise click.UsageError(f"{word!r} is not KEY=VALUE")
        values[key] = read_value(text, schemas.get(key, {}))
    return values


def arguments_of(command: str) -> Json:
    """Return the schema of each of a command's arguments."""
    commands = ask("list_commands")["commands"]
    return next((c["input_schema"]["properties"] for c in commands if c["name"] == command), {})


def listing_by_default(listing: click.Command) -> None:
    """Run a group's listing when no subcommand was named."""
    context = click.get_current_context()
    if context.invoked_subcommand is None:
        context.invoke(listing)
