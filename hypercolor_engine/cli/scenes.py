"""The `scenes` subcommands."""

import click

from . import tables
from .calls import ask, confirm, listing_by_default, show
from .options import connection_options


@click.group(invoke_without_command=True)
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
