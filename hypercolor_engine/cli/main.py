"""The `hypercolor` group, and the subcommands that belong to no other."""

import json
import sys

import click

from .. import __version__
from ..server.sign_in import sign_in_link
from . import tables
from .calls import (
    SETTINGS,
    arguments_of,
    as_json,
    ask,
    confirm,
    read_settings,
    send,
    show,
)
from .devices import devices
from .effects import effects
from .imports import export, import_file
from .media import media
from .options import client, connection_options
from .scenes import scenes
from .serve import serve


@click.group()
@click.version_option(__version__)
@connection_options
def main() -> None:
    """Hypercolor paints every light in a home from one picture."""


main.add_command(serve)
main.add_command(devices)
main.add_command(effects)
main.add_command(scenes)
main.add_command(media)
main.add_command(import_file)
main.add_command(export)


@main.command()
@connection_options
def status() -> None:
    """Show what the engine is doing."""
    show(ask("get_status"), tables.status)


@main.command()
@click.argument("words", nargs=-1, required=True, metavar="COLOR")
@click.option("--brightness", type=int, help="The colour's own brightness, in percent.")
@connection_options
def color(words: tuple[str, ...], brightness: int | None) -> None:
    """Show one colour, such as teal, warm white or '#ff8800'."""
    text = " ".join(words)
    confirm(ask("set_color", color=text, brightness=brightness), f"Showing {text}.")


@main.command()
@click.argument("percent", type=int, required=False)
@connection_options
def brightness(percent: int | None) -> None:
    """Set the brightness of all lights, or show it."""
    if percent is None:
        reply = {"brightness": ask("get_status")["brightness"]}
    else:
        reply = ask("set_brightness", brightness=percent)
    confirm(reply, f"Brightness is {reply['brightness']}%.")


@main.command()
@connection_options
def link() -> None:
    """Print a link that opens the Studio signed in. It works once, within ten minutes."""
    address = sign_in_link(client().url, ask("create_sign_in_code")["code"])
    show({"link": address}, lambda _: address)


@main.command()
@connection_options
def diagnose() -> None:
    """Check the engine's health. The exit status is 1 if a check fails."""
    reply = ask("diagnose")
    show(reply, tables.diagnosis)
    sys.exit(1 if reply["summary"]["failed"] else 0)


@main.command()
@click.argument("command", required=False)
@SETTINGS
@connection_options
def call(command: str | None, settings: tuple[str, ...]) -> None:
    """Call any command with KEY=VALUE words or one JSON object. Without one, list them."""
    if command is None:
        show(ask("list_commands"), tables.commands)
    elif len(settings) == 1 and settings[0].lstrip().startswith("{"):
        try:
            arguments = json.loads(settings[0])
        except ValueError as error:
            raise click.UsageError(f"the arguments are not valid JSON: {error}") from None
        show(send(command, arguments), as_json)
    else:
        show(send(command, read_settings(settings, arguments_of(command))), as_json)


@main.command()
@click.option("--full", is_flag=True, help="Offer the further tools too.")
@click.option("--compat", is_flag=True, help="List schemas in the form that every client takes.")
@connection_options
def mcp(full: bool, compat: bool) -> None:
    """Serve MCP on stdio, for a running engine."""
    import asyncio

    from .bridge import bridge

    path = ("/mcp/full" if full else "/mcp") + ("?schemas=compat" if compat else "")
    asyncio.run(bridge(client(), path))
