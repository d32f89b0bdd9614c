"""Commands that bring in other programs' files, and move a whole set-up."""

import asyncio
from importlib import import_module
from typing import Any

import voluptuous as vol

from ..engine import Engine
from ..model import schema
from ..model.errors import BadArgumentError, Json, MissingArgumentError
from ..model.layout import MAX_DEVICE_LEDS
from ..model.schema import optional, required
from ..model.state import MAX_DEVICES
from .arguments import BY_NAME
from .table import command
from .uploads import UPLOAD_HELP

MAX_FILE_BYTES = 32 * 2**20


def _content(value: object) -> bytes:
    if not isinstance(value, str):
        raise vol.Invalid("expected the file's text as a string")
    return value.encode(errors="replace")


_BINDING = {
    optional("device", f"The device that has the shape, {BY_NAME}"): schema.TEXT,
    optional("first", "The device's LED at which the shape starts, from 0"): schema.integer(
        0, MAX_DEVICE_LEDS - 1
    ),
    optional("segment", "The device's segment that has the shape"): schema.TEXT,
    optional(
        "fit", "If the LED counts differ: stretch the shape along the wire, or cut the longer one"
    ): schema.one_of("stretch", "cut"),
    optional(
        "mapped_by_device", "Whether the device applies this WLED map itself, if it cannot say"
    ): schema.BOOLEAN,
}


@command(
    "Import layout",
    {
        required("filename", "The file's name, which names a shape that has none"): schema.TEXT,
        optional("content", "The file's text"): schema.Check({"type": "string"}, _content),
        optional("upload_id", f"{UPLOAD_HELP}, of at most 32 MiB and in any Unicode encoding"): (
            schema.TEXT
        ),
        optional("apply", "Make the changes; else only tell what they would be", False): (
            schema.BOOLEAN
        ),
        **_BINDING,
        optional(
            "shapes",
            "Import only these shapes, each to its device or else to a new virtual one",
        ): schema.list_of(
            {required("shape", "Its name in the preview"): schema.TEXT, **_BINDING}, MAX_DEVICES
        ),
        optional("overwrite", "Replace what the preview says is kept"): schema.BOOLEAN,
        optional("take_over", "Start to drive new devices; else they come released"): (
            schema.BOOLEAN
        ),
        optional("accept_risk", "Also add devices whose driver has a `risk`"): schema.BOOLEAN,
        optional("width", "The columns of a WLED map that does not say"): schema.integer(
            1, MAX_DEVICE_LEDS
        ),
        optional("serpentine", "For WLED gaps: every other row runs backwards"): schema.BOOLEAN,
        optional("view", "For 3D coordinates: where they are seen from"): schema.one_of(
            "front", "side", "top"
        ),
        optional("y_down", "For coordinates: larger values are lower"): schema.BOOLEAN,
        optional("drawings", "Add points from which to draw each shape"): schema.BOOLEAN,
    },
    destructive=True,
)
async def import_layout(
    engine: Engine,
    filename: str,
    content: bytes | None = None,
    upload_id: str | None = None,
    **choices: Any,
) -> Json:
    """Preview a file from WLED, LedFx, Hyperion, HyperHDR, xLights, SignalRGB or export_setup.

    A CSV of coordinates is read too. Nothing changes until it is called again with `apply`, and
    then all of it does or none. For a file with one shape, `device` says whose it is.
    """
    if upload_id is not None:
        if content is not None:
            raise BadArgumentError("content", "give either content or an upload_id")
        path = engine.uploads.finished(upload_id, MAX_FILE_BYTES)
        content = await asyncio.to_thread(path.read_bytes)
    elif content is None:
        raise MissingArgumentError("content")
    await asyncio.to_thread(import_module, ".importing.run", __package__)
    from .importing.run import run

    reply = await run(engine, filename, content, "upload_id" if upload_id else "content", choices)
    if upload_id and reply["applied"]:
        engine.uploads.discard(upload_id)
    return reply


@command("Export set-up", read_only=True, mcp=None)
async def export_setup(engine: Engine) -> Json:
    """Return the devices, layouts, scenes and library as one document for import_layout.

    It has no pairing keys, no addresses of streams, and no passwords or queries in other URLs.
    """
    from ..imports.own import exported

    return await asyncio.to_thread(exported, engine.state)
