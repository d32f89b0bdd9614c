"""The `effects` subcommands."""

from pathlib import Path

import click

from ..model.errors import Json
from . import tables
from .calls import SETTINGS, ask, confirm, listing_by_default, read_settings, show
from .options import connection_options
from .uploads import FILE, uploaded

_PAGE = 100
# Controls for which a value such as 2027 is text.
_TEXT_KINDS = ("text", "sensor", "combobox", "color")


@click.group(invoke_without_command=True)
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
