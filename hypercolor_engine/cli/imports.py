"""The `import` and `export` subcommands."""

import json
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, TextIO

import click

from ..model.errors import Json
from .calls import ask, given, send, show
from .guide import can_ask, say
from .options import Callback, connection_options, wants_json
from .tables import printable
from .uploads import FILE, uploaded

_MAX_FILE_BYTES = 32 * 2**20
_ACTIONS = {
    "problem": "Needs a choice",
    "add": "New",
    "replace": "Replaces yours",
    "keep": "Yours is kept (--overwrite replaces it)",
    "same": "Already here",
    "skip": "Does not carry over",
}
_REMEDIES = {
    "fit": "Give --fit stretch, --fit cut or --first.",
    "mapped_by_device": "Give --mapped-by-device or --not-mapped-by-device.",
}


def _flag(name: str, help_text: str) -> Callable[[Callback], Callback]:
    return click.option(name, is_flag=True, default=None, help=help_text)


@click.command("import")
@click.argument("file", type=FILE)
@click.option("--device", help="The device that has the file's one shape.")
@click.option(
    "--shape",
    "shapes",
    multiple=True,
    metavar="SHAPE[=DEVICE[@FIRST]]",
    help="Import this shape, to a device or a new virtual one. It may be repeated.",
)
@click.option("--first", type=int, help="The device's LED at which the shape starts, from 0.")
@click.option("--segment", help="The device's segment that has the shape.")
@click.option("--fit", type=click.Choice(["stretch", "cut"]), help="If the LED counts differ.")
@click.option(
    "--mapped-by-device/--not-mapped-by-device",
    default=None,
    help="Whether the device applies this WLED map itself, if it cannot say.",
)
@click.option("--width", type=int, help="The columns of a WLED map that does not say.")
@_flag("--serpentine", "For WLED gaps: every other row runs backwards.")
@click.option("--view", type=click.Choice(["front", "side", "top"]), help="For 3D coordinates.")
@_flag("--y-down", "For coordinates: larger values are lower.")
@_flag("--overwrite", "Replace your own things of the same name.")
@_flag("--take-over", "Start to drive the new devices.")
@_flag("--accept-risk", "Also add devices that have a risky driver.")
@click.option("--yes", "-y", is_flag=True, help="Import without being asked.")
@connection_options
def import_file(file: Path, shapes: tuple[str, ...], yes: bool, **options: Any) -> None:
    """Preview a file from WLED, LedFx, Hyperion, xLights, SignalRGB or an export, and import it."""
    if file.stat().st_size > _MAX_FILE_BYTES:
        raise click.ClickException(f"{file} is larger than {_MAX_FILE_BYTES >> 20} MiB")
    arguments = given(filename=file.name, **options)
    if shapes:
        shared: Json = {
            key: arguments.pop(key) for key in ("fit", "mapped_by_device") if key in arguments
        }
        arguments["shapes"] = [_binding(text, shared) for text in shapes]
    with uploaded(file) as upload_id:
        reply = send("import_layout", arguments | {"upload_id": upload_id})
        if not wants_json():
            click.echo("\n".join(map(printable, _preview(reply))))
        if reply["can_apply"] and (yes or (can_ask() and click.confirm("Import it?", err=True))):
            done = send("import_layout", arguments | {"upload_id": upload_id, "apply": True})
            return show(done, lambda _: done["summary"])
    if wants_json():
        show(reply, str)
    if any(item["action"] == "problem" for item in reply["items"]):
        raise click.ClickException("nothing was imported, because a shape needs a choice")
    if reply["can_apply"]:
        say("Nothing was imported." + ("" if can_ask() else " Give --yes to import it."))
    return None


def _binding(text: str, shared: Json) -> Json:
    shape, _, where = text.partition("=")
    device, _, first = where.rpartition("@")
    if device and first.isdecimal():
        return {"shape": shape, "device": device, "first": int(first)} | shared
    return {"shape": shape} | ({"device": where} | shared if where else {})


def _preview(reply: Json) -> Iterator[str]:
    yield reply["label"]
    for action, heading in _ACTIONS.items():
        if items := [item for item in reply["items"] if item["action"] == action]:
            yield from ("", heading)
        for item in items:
            leds = f" ({item['led_count']:,} LEDs)" if "led_count" in item else ""
            words = [item["detail"], *item.get("notes", ()), _REMEDIES.get(item.get("needs"), "")]
            if item.get("same_count") and not item["device"]:
                names = ", ".join(each["name"] for each in item["same_count"])
                words.append(f"With as many LEDs, for --device: {names}.")
            detail = " ".join(filter(None, words))
            yield f"  {item['kind']} {item['name']}{leds}" + (f": {detail}" if detail else "")
    yield from ("", *reply["notes"], reply["summary"])


@click.command()
@click.argument("file", type=click.File("w", encoding="utf-8", lazy=True), default="-")
@connection_options
def export(file: TextIO) -> None:
    """Write the whole set-up, without secrets, to FILE or to the output."""
    # The first use of the file empties it, and an earlier backup must outlast a failed call.
    text = json.dumps(ask("export_setup"), ensure_ascii=False, separators=(",", ":"))
    file.write(text + "\n")
