"""The `devices` subcommands."""

from types import SimpleNamespace

import click

from ..model.errors import CommandError, Json
from . import tables
from .calls import (
    SETTINGS,
    arguments_of,
    ask,
    confirm,
    given,
    listing_by_default,
    read_settings,
    read_value,
    refusal_shown,
    show,
)
from .client import RefusedError
from .guide import can_ask, guided, say
from .options import Callback, connection_options

_DEVICE = click.argument("device")
_ACCEPT_RISK = click.option(
    "--accept-risk", is_flag=True, default=None, help="Use a risky driver without being asked."
)
_WAIT = click.option(
    "--wait",
    type=click.FloatRange(0),
    default=60,
    show_default=True,
    metavar="SECONDS",
    help="How long to wait for a pairing button.",
)
_HOST = click.option("--host", help="Only ask this address. It needs --driver.")
_PORT = click.option("--port", type=int, help="The port at that address.")
_DRIVER = click.option("--driver", help="Only look for this driver's devices.")


def _adding_options(callback: Callback) -> Callback:
    return SETTINGS(click.option("--name", help="What to call it.")(_ACCEPT_RISK(_WAIT(callback))))


def _select(documents: list[Json], query: str, noun: str, name_key: str = "name") -> Json:
    """Pick one by ID, name or part of a name, as the engine does."""
    from ..model.selectors import select

    named = [SimpleNamespace(id=each["id"], name=each[name_key], of=each) for each in documents]
    with refusal_shown():
        try:
            chosen: Json = select(named, query, noun).of
        except CommandError as error:
            raise RefusedError(error.document()) from None
    return chosen


def _driver(query: str) -> Json:
    return _select(ask("list_drivers")["drivers"], query, "driver", "label")


def _show_device(reply: Json) -> None:
    show(reply, lambda _: tables.devices({"devices": [reply["device"]]}))


def _add(
    driver: Json, config: Json, words: tuple[str, ...], wait: float, **options: object
) -> None:
    schemas = driver["config"]["properties"]
    config = config | read_settings(words, schemas)
    for key in driver["config"].get("required", ()):
        if key not in config and can_ask():
            choices = click.Choice(schemas[key]["enum"]) if "enum" in schemas[key] else None
            answer = click.prompt(schemas[key]["description"], type=choices, err=True)
            config[key] = read_value(answer, schemas[key])
    _show_device(guided("add_device", given(driver=driver["id"], config=config, **options), wait))


@click.group(invoke_without_command=True)
@connection_options
def devices() -> None:
    """List, find, add and change devices."""
    listing_by_default(list_devices)


@devices.command("list")
@connection_options
def list_devices() -> None:
    """List the devices, and what to do about any that have a problem."""
    show(ask("get_devices"), tables.devices)


@devices.command()
@click.argument("driver", required=False)
@connection_options
def drivers(driver: str | None) -> None:
    """List the kinds of device, or the settings of one."""
    if driver is None:
        show(ask("list_drivers"), tables.drivers)
    else:
        show(_driver(driver), tables.driver)


@devices.command()
@_DRIVER
@_HOST
@_PORT
@connection_options
def discover(driver: str | None, host: str | None, port: int | None) -> None:
    """Look for new devices on the network and on USB. None is changed."""
    show(ask("discover_devices", driver=driver, host=host, port=port), tables.finds)


@devices.command()
@_DEVICE
@_adding_options
@_DRIVER
@_HOST
@_PORT
@connection_options
def adopt(
    device: str,
    settings: tuple[str, ...],
    wait: float,
    driver: str | None,
    host: str | None,
    port: int | None,
    **options: object,
) -> None:
    """Add a device that `discover` lists, with any settings that it needs."""
    found = ask("discover_devices", driver=driver, host=host, port=port)["found"]
    find = _select(found, device, "device")
    if find["warning"]:
        say(f"{find['name']}: {find['warning']}")
    _add(_driver(find["driver"]), find["config"], settings, wait, **options)


@devices.command()
@click.argument("driver")
@_adding_options
@connection_options
def add(driver: str, settings: tuple[str, ...], wait: float, **options: object) -> None:
    """Add a device, such as: wled host=wled-desk.local."""
    _add(_driver(driver), {}, settings, wait, **options)


@devices.command()
@_DEVICE
@_WAIT
@connection_options
def pair(device: str, wait: float) -> None:
    """Get a new key from a device that no longer takes its old one."""
    _show_device(guided("pair_device", {"device": device}, wait))


@devices.command()
@_DEVICE
@click.option("--duration", type=float, metavar="SECONDS", help="How long to blink for.")
@connection_options
def identify(device: str, duration: float | None) -> None:
    """Blink a device, to tell which it is."""
    reply = ask("identify_device", device=device, duration_s=duration)
    confirm(reply, f"{reply['device']['name']} is blinking.")


@devices.command("set")
@_DEVICE
@SETTINGS
@click.option("--name", help="Its new name.")
@click.option("--replaced", is_flag=True, default=None, help="Accept the hardware at its address.")
@_ACCEPT_RISK
@connection_options
def set_device(device: str, settings: tuple[str, ...], **options: object) -> None:
    """Change a device's settings, such as: trim=60 reversed=true. Without any, show them.

    A driver's setting with nothing after the = goes back to its default.
    """
    chosen = _select(ask("get_devices")["devices"], device, "device")
    if not settings and not given(**options):
        show({"device": chosen}, tables.device_settings)
        return
    own = _driver(chosen["origin"]["driver_id"])["config"]["properties"]
    shared = arguments_of("update_device")["settings"]["properties"]
    values = read_settings(settings, shared | own)
    if unknown := values.keys() - own.keys() - shared.keys():
        raise click.UsageError(f"{min(unknown)!r} is not one of: {', '.join(own | shared)}")
    changes = {
        "config": {k: None if v in ("", [""]) else v for k, v in values.items() if k in own},
        "settings": {key: value for key, value in values.items() if key not in own},
    }
    _show_device(guided("update_device", given(device=chosen["id"], **changes, **options)))


@devices.command()
@_DEVICE
@connection_options
def release(device: str) -> None:
    """Hand a device back to its own firmware, and send it nothing more."""
    reply = ask("update_device", device=device, released=True)
    confirm(reply, f"Released {reply['device']['name']}.")


@devices.command()
@_DEVICE
@connection_options
def take(device: str) -> None:
    """Paint a released device again."""
    _show_device(ask("update_device", device=device, released=False))


@devices.command()
@_DEVICE
@connection_options
def remove(device: str) -> None:
    """Forget a device, and hand it back to its own firmware."""
    reply = ask("remove_device", device=device)
    confirm(reply, f"Removed {reply['device']['name']}.")
