"""Options that several subcommands share."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from ..store.folder import DataFolder
from .client import Client

type Callback = Callable[..., Any]


def data_folder() -> DataFolder:
    """Return the data folder that the options name, or the user's own."""
    path: Path | None = click.get_current_context().meta["data_dir"]
    if path is None:
        import platformdirs

        path = platformdirs.user_data_path("hypercolor", appauthor=False)
    return DataFolder(path.absolute())


def _remember(context: click.Context, option: click.Parameter, value: object) -> None:
    # These may stand before or after the subcommand. What was typed beats the environment.
    name = option.name or ""
    if context.get_parameter_source(name) is click.core.ParameterSource.COMMANDLINE:
        context.meta[name] = value
    else:
        context.meta.setdefault(name, value)


_SHARED: dict[str, Any] = {"expose_value": False, "callback": _remember}

data_dir_option = click.option(
    "--data-dir",
    envvar="HYPERCOLOR_DATA_DIR",
    type=click.Path(file_okay=False, path_type=Path),
    help="The engine's data folder.  [default: the user's data folder]",
    **_SHARED,
)


def connection_options(callback: Callback) -> Callback:
    """Add the options that say which engine to call, and how to print its answer."""
    for option in (
        click.option("--json", is_flag=True, help="Print the reply as JSON.", **_SHARED),
        click.option("--token", envvar="HYPERCOLOR_TOKEN", help="The engine's token.", **_SHARED),
        click.option("--url", envvar="HYPERCOLOR_URL", help="The engine's address.", **_SHARED),
        data_dir_option,
    ):
        callback = option(callback)
    return callback


def client() -> Client:
    """Return a client for the engine that the options name."""
    given = click.get_current_context().meta
    return Client(data_folder(), given["url"], given["token"])


def wants_json() -> bool:
    """Tell whether the output is for a script."""
    return bool(click.get_current_context().meta["json"])
