"""The subcommands that call a running engine."""

import json
import sys
from pathlib import Path

import click

from .. import __version__
from ..model.errors import Json
from ..server.sign_in import sign_in_link
from . import tables
from .calls import (
    SETTINGS,
    arguments_of,
    as_json,
    ask,
    confirm,
    listing_by_default,
    read_settings,
    send,
    show,
)
from .devices import devices
from .imports import export, import_file
from .media import media
from .options import client, connection_options
from .serve import serve
from .uploads import FILE, uploaded

_PAGE = 100
# Controls for which a value such as 2027 is text.
_TEXT_KINDS = ("text", "sensor", "combobox", "color")


@click.group()
@click.version_option(__version__)
@connection_options
def main() -> None:
    """Hypercolor paints every light in a home from one picture."""


main.add_command(serve)
main.add_command(devices)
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


@main.group(invoke_without_command=True)
@connection_options
def effects() -> None:
    """List, show, install and rescan effects."""
    listing_by_default(list_effects)


@effects.command("list")
@click.argument("query", required=False)
@click.option("--category", help="Only this category.")
@connection_options
def list_effects(query: str | None = None, category: str | None = None) -> None:
    """List the effects and faces, or those that match QUERY."""
    found: list[Json] = []
    while True:
        page = ask("list_effects", query=query, category=category, limit=_PAGE, offset=len(found))
        found += page["effects"]
        if not page["has_more"]:
            break
    show({"effects": found, "total": len(found)}, tables.effects)


@effects.command("activate")
@click.argument("effect")
@SETTINGS
@connection_options
def activate_effect(effect: str, settings: tuple[str, ...]) -> None:
    """Show an effect, with controls such as speed=0.2 palette=Ocean."""
    controls = ask("get_effect", effect=effect)["effect"]["controls"] if settings else ()
    texts = {each["id"]: {"type": "string"} for each in controls if each["kind"] in _TEXT_KINDS}
    reply = ask("set_effect", query=effect, controls=read_settings(settings, texts))
    confirm(reply, f"Showing {reply['zone']['layers'][0]['source']['effect_id']}.")


@effects.command("install")
@click.argument("file", type=FILE)
@click.option("--overwrite", is_flag=True, help="Replace the page that has this file name.")
@connection_options
def install_page(file: Path, overwrite: bool) -> None:
    """Add an HTML effect or face."""
    with uploaded(file) as upload_id:
        reply = ask("install_page", filename=file.name, upload_id=upload_id, overwrite=overwrite)
    page = reply["effect"]
    but = f", but {page['unavailable']}" if "unavailable" in page else ""
    confirm(reply, f"Installed {page['name']} as {page['id']}{but}.")


@effects.command("remove")
@click.argument("effect")
@connection_options
def remove_page(effect: str) -> None:
    """Delete the file of an HTML effect or face."""
    reply = ask("remove_page", effect=effect)
    confirm(reply, f"Removed {reply['file']}.")


@effects.command()
@connection_options
def rescan() -> None:
    """Pick up the effects and faces in the data folder's effects folder."""
    show(ask("rescan_effects"), tables.rescan)


@main.group(invoke_without_command=True)
@connection_options
def scenes() -> None:
    """List, save and activate scenes."""
    listing_by_default(list_scenes)


@scenes.command("list")
@connection_options
def list_scenes() -> None:
    """List the scenes."""
    show(ask("list_scenes"), tables.scenes)


@scenes.command("activate")
@click.argument("scene")
@click.option("--transition", type=float, help="Seconds to crossfade for.")
@connection_options
def activate_scene(scene: str, transition: float | None) -> None:
    """Show a scene, and resume output."""
    reply = ask("turn_on_scene", name=scene, transition_s=transition)
    confirm(reply, f"Showing {reply['scene']['name']}.")


@scenes.command()
@click.argument("name")
@click.option("--overwrite", is_flag=True, help="Replace a scene of this name.")
@connection_options
def save(name: str, overwrite: bool) -> None:
    """Store what is showing as a scene."""
    reply = ask("save_scene", name=name, overwrite=overwrite)
    confirm(reply, f"Saved {reply['name']}.")
