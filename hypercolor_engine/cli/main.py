"""The subcommands that call a running engine."""

import json
import sys
from collections.abc import Callable, Container
from typing import Any

import click

from .. import __version__
from ..model.errors import Json
from . import tables
from .client import RefusedError
from .options import client, connection_options, wants_json
from .serve import serve

_PAGE = 100
_SETTINGS = click.argument("settings", nargs=-1, metavar="[KEY=VALUE]...")


def _as_json(reply: Json) -> str:
    return json.dumps(reply, indent=2, ensure_ascii=False)


def _ask(command: str, **arguments: Any) -> Json:
    """Call a command, leaving out the options that were not given."""
    return _call(command, {key: value for key, value in arguments.items() if value is not None})


def _call(command: str, arguments: Any) -> Json:
    try:
        return client().call(command, arguments)
    except RefusedError as error:
        if wants_json():
            click.echo(_as_json(error.document))
        raise


def _print(reply: Json, for_people: Callable[[Json], str]) -> None:
    click.echo(_as_json(reply) if wants_json() else for_people(reply))


def _confirm(reply: Json, message: str) -> None:
    _print(reply, lambda _: tables.changed(message, {"hidden_devices": []} | reply))


def _read_settings(settings: tuple[str, ...], texts: Container[str] = ()) -> Json:
    """Read KEY=VALUE words. A value is JSON if it can be, unless its key takes only text."""
    values = {}
    for setting in settings:
        key, has_value, text = setting.partition("=")
        if not has_value:
            raise click.UsageError(f"{setting!r} is not KEY=VALUE")
        try:
            values[key] = text if key in texts else json.loads(text)
        except ValueError:
            values[key] = text
    return values


def _text_arguments(command: str) -> set[str]:
    return {
        key
        for each in _ask("list_commands")["commands"]
        if each["name"] == command
        for key, schema in each["input_schema"]["properties"].items()
        if schema["type"] == "string"
    }


def _listing_by_default(listing: click.Command) -> None:
    context = click.get_current_context()
    if context.invoked_subcommand is None:
        context.invoke(listing)


@click.group()
@click.version_option(__version__)
@connection_options
def main() -> None:
    """Hypercolor paints every light in a home from one picture."""


main.add_command(serve)


@main.command()
@connection_options
def status() -> None:
    """Show what the engine is doing."""
    _print(_ask("get_status"), tables.status)


@main.command()
@click.argument("words", nargs=-1, required=True, metavar="COLOR")
@click.option("--brightness", type=int, help="The colour's own brightness, in percent.")
@connection_options
def color(words: tuple[str, ...], brightness: int | None) -> None:
    """Show one colour, such as teal, warm white or '#ff8800'."""
    text = " ".join(words)
    _confirm(_ask("set_color", color=text, brightness=brightness), f"Showing {text}.")


@main.command()
@click.argument("percent", type=int, required=False)
@connection_options
def brightness(percent: int | None) -> None:
    """Set the brightness of all lights, or show it."""
    if percent is None:
        reply = {"brightness": _ask("get_status")["brightness"]}
    else:
        reply = _ask("set_brightness", brightness=percent)
    _confirm(reply, f"Brightness is {reply['brightness']}%.")


@main.command()
@connection_options
def diagnose() -> None:
    """Check the engine's health. The exit status is 1 if a check fails."""
    reply = _ask("diagnose")
    _print(reply, tables.diagnosis)
    sys.exit(1 if reply["summary"]["failed"] else 0)


@main.command()
@click.argument("command", required=False)
@_SETTINGS
@connection_options
def call(command: str | None, settings: tuple[str, ...]) -> None:
    """Call any command with KEY=VALUE words or one JSON object. Without one, list them."""
    if command is None:
        _print(_ask("list_commands"), tables.commands)
    elif len(settings) == 1 and settings[0].lstrip().startswith("{"):
        try:
            arguments = json.loads(settings[0])
        except ValueError as error:
            raise click.UsageError(f"the arguments are not valid JSON: {error}") from None
        _print(_call(command, arguments), _as_json)
    else:
        _print(_call(command, _read_settings(settings, _text_arguments(command))), _as_json)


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
    """List, show and rescan effects."""
    _listing_by_default(list_effects)


@effects.command("list")
@click.argument("query", required=False)
@click.option("--category", help="Only this category.")
@connection_options
def list_effects(query: str | None = None, category: str | None = None) -> None:
    """List the effects and faces, or those that match QUERY."""
    found: list[Json] = []
    while True:
        page = _ask("list_effects", query=query, category=category, limit=_PAGE, offset=len(found))
        found += page["effects"]
        if not page["has_more"]:
            break
    _print({"effects": found, "total": len(found)}, tables.effects)


@effects.command("activate")
@click.argument("effect")
@_SETTINGS
@connection_options
def activate_effect(effect: str, settings: tuple[str, ...]) -> None:
    """Show an effect, with controls such as speed=0.2 palette=Ocean."""
    reply = _ask("set_effect", query=effect, controls=_read_settings(settings, {"color"}))
    _confirm(reply, f"Showing {reply['zone']['layers'][0]['source']['effect_id']}.")


@effects.command()
@connection_options
def rescan() -> None:
    """Pick up the effects and faces in the data folder's effects folder."""
    _print(_ask("rescan_effects"), tables.rescan)


@main.group(invoke_without_command=True)
@connection_options
def scenes() -> None:
    """List, save and activate scenes."""
    _listing_by_default(list_scenes)


@scenes.command("list")
@connection_options
def list_scenes() -> None:
    """List the scenes."""
    _print(_ask("list_scenes"), tables.scenes)


@scenes.command("activate")
@click.argument("scene")
@click.option("--transition", type=float, help="Seconds to crossfade for.")
@connection_options
def activate_scene(scene: str, transition: float | None) -> None:
    """Show a scene, and resume output."""
    reply = _ask("turn_on_scene", name=scene, transition_s=transition)
    _confirm(reply, f"Showing {reply['scene']['name']}.")


@scenes.command()
@click.argument("name")
@click.option("--overwrite", is_flag=True, help="Replace a scene of this name.")
@connection_options
def save(name: str, overwrite: bool) -> None:
    """Store what is showing as a scene."""
    reply = _ask("save_scene", name=name, overwrite=overwrite)
    _confirm(reply, f"Saved {reply['name']}.")


@main.group(invoke_without_command=True)
@connection_options
def devices() -> None:
    """List, add and remove devices."""
    _listing_by_default(list_devices)


@devices.command("list")
@connection_options
def list_devices() -> None:
    """List the devices."""
    _print(_ask("get_devices"), tables.devices)


@devices.command()
@click.argument("driver")
@_SETTINGS
@click.option("--name", help="What to call it.")
@connection_options
def add(driver: str, settings: tuple[str, ...], name: str | None) -> None:
    """Add a device, such as: wled host=wled-desk.local."""
    reply = _ask("add_device", driver=driver, name=name, config=_read_settings(settings))
    _print(reply, lambda _: tables.devices({"devices": [reply["device"]]}))


@devices.command()
@click.argument("device")
@connection_options
def remove(device: str) -> None:
    """Forget a device, and hand it back to its own firmware."""
    reply = _ask("remove_device", device=device)
    _confirm(reply, f"Removed {reply['device']['name']}.")
