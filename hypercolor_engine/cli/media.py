"""The subcommands for pictures, videos, streams and cameras."""

from pathlib import Path

import click

from ..model.errors import Json
from . import tables
from .calls import ask, confirm, given, listing_by_default, show
from .options import connection_options
from .uploads import FILE, uploaded


def _added(reply: Json) -> None:
    confirm(reply, f"Added the {reply['asset']['kind']} {reply['asset']['name']}.")


@click.group(invoke_without_command=True)
@connection_options
def media() -> None:
    """Keep and show pictures, videos and streams."""
    listing_by_default(list_media)


@media.command("list")
@connection_options
def list_media() -> None:
    """List the assets."""
    show(ask("list_assets"), tables.assets)


@media.command()
@click.argument("file", type=FILE)
@click.option("--name", help="What to call it.  [default: the file's name]")
@connection_options
def add(file: Path, name: str | None) -> None:
    """Send the engine a picture, an animation or a video."""
    from ..model.schema import tidy_name

    with uploaded(file) as upload_id:
        _added(ask("add_asset", upload_id=upload_id, name=name or tidy_name(file.stem)))


@media.command("add-stream")
@click.argument("name")
@click.argument("url", required=False)
@connection_options
def add_stream(name: str, url: str | None) -> None:
    """Add a live stream. Leave URL out to be asked, which keeps it out of the shell's history."""
    _added(ask("add_stream", name=name, url=url or click.prompt("URL", hide_input=True, err=True)))


@media.command("show")
@click.argument("asset")
@click.option("--zone", "zones", multiple=True, help="Only in this zone; may be repeated.")
@click.option("--device", "devices", multiple=True, help="Fitted to this device; likewise.")
@click.option("--fit", help="cover, contain, stretch, tile or mirror.  [default: cover]")
@click.option("--speed", type=float, help="1 is as recorded.")
@click.option("--loop", help="loop, ping_pong or none.  [default: loop]")
@connection_options
def show_media(
    asset: str,
    zones: tuple[str, ...],
    devices: tuple[str, ...],
    fit: str | None,
    speed: float | None,
    loop: str | None,
) -> None:
    """Show an asset on the lights."""
    where = {"zones": zones or None, "devices": devices or None}
    playback = given(speed=speed, loop_mode=loop)
    reply = ask("show_asset", asset=asset, fit=fit, playback=playback, **where)
    name, problem = reply["asset"]["name"], reply["problem"]
    confirm(reply, f"{name} cannot be shown yet: {problem}." if problem else f"Showing {name}.")


@media.command()
@click.argument("asset")
@click.argument("name")
@connection_options
def rename(asset: str, name: str) -> None:
    """Give an asset another name."""
    confirm(ask("rename_asset", asset=asset, name=name), f"Renamed it to {name}.")


@media.command()
@click.argument("asset")
@click.option("--force", is_flag=True, help="Even if a scene or a device shows it.")
@connection_options
def delete(asset: str, force: bool) -> None:
    """Delete an asset for good."""
    reply = ask("delete_asset", asset=asset, force=force)
    confirm(reply, f"Deleted {reply['asset']['name']}.")
