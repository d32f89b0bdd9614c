"""Commands for the floor plan or photo that the devices are shown over."""

import asyncio
import base64
from pathlib import Path
from typing import Any

from msgspec import to_builtins
from msgspec.structs import replace

from ..engine import Engine
from ..model import schema
from ..model.errors import BadArgumentError, ConflictError, ExecutionError, Json
from ..model.scenes import new_id
from ..model.schema import optional
from ..model.state import FloorPlan
from ..store.folder import DataFolder, remove_leftover, write_atomically
from .table import command
from .uploads import UPLOAD_HELP

MAX_FILE_BYTES = 32 * 2**20


@command(
    "Set floor plan",
    {
        optional("upload_id", f"{UPLOAD_HELP}: a JPEG, PNG, WebP, GIF or BMP of at most 32 MiB"): (
            schema.TEXT
        ),
        optional("opacity", "How strongly it shows, 0 to 1"): schema.number(0, 1),
        optional("inverted", "Swap light and dark; at first, true of a drawing on white"): (
            schema.BOOLEAN
        ),
    },
    mcp=None,
)
async def set_floor_plan(engine: Engine, upload_id: str | None = None, **changes: Any) -> Json:
    """Put a floor plan or photo behind the devices, or change how it shows. It lights nothing.

    It is turned upright, scaled down to 1600 pixels and stored without its metadata.
    """
    new = None
    if upload_id is not None:
        path = engine.uploads.finished(upload_id, MAX_FILE_BYTES)
        try:
            new = await asyncio.to_thread(_stored, path, engine.folder)
        finally:
            engine.uploads.discard(upload_id)
    unused = new
    try:
        async with engine.edit(set_up=new is not None) as draft:
            old = draft.state.floor_plan
            if (plan := new or old) is None:
                raise ConflictError("there is no floor plan yet; give an upload_id")
            draft.state = replace(draft.state, floor_plan=replace(plan, **changes))
        unused = new and old
    finally:
        _delete(engine.folder, unused)
    return {"floor_plan": to_builtins(draft.state.floor_plan)}


def _stored(upload: Path, folder: DataFolder) -> FloorPlan:
    from ..store.floor_plan import prepared

    try:
        picture = prepared(upload)
        plan = FloorPlan(new_id(), picture.width, picture.height, inverted=picture.is_on_paper)
        write_atomically(folder.floor_plan(plan.id), picture.content)
    except ValueError as error:
        raise BadArgumentError("upload_id", str(error)) from None
    except OSError as error:
        raise ExecutionError(f"the picture could not be saved: {error.strerror}") from None
    return plan


def _delete(folder: DataFolder, plan: FloorPlan | None) -> None:
    if plan:
        remove_leftover(folder.floor_plan(plan.id))


@command(
    "Get floor plan",
    {optional("known", "The `id` of a plan whose picture need not be sent again"): schema.TEXT},
    role="read",
    mcp=None,
)
async def get_floor_plan(engine: Engine, known: str | None = None) -> Json:
    """Return the floor plan with its picture as WebP in base64, or null if there is none."""
    if (plan := engine.state.floor_plan) is None:
        return {"floor_plan": None}
    if plan.id == known:
        return {"floor_plan": to_builtins(plan)}
    try:
        content = await asyncio.to_thread(engine.folder.floor_plan(plan.id).read_bytes)
    except FileNotFoundError:
        return {"floor_plan": None}
    picture = {"mime_type": "image/webp", "data": base64.b64encode(content).decode()}
    return {"floor_plan": to_builtins(plan) | picture}


@command("Remove floor plan", mcp=None, destructive=True)
async def remove_floor_plan(engine: Engine) -> Json:
    """Delete the floor plan. The devices keep their places."""
    async with engine.edit(set_up=True) as draft:
        old, draft.state = draft.state.floor_plan, replace(draft.state, floor_plan=None)
    _delete(engine.folder, old)
    return {"removed": old is not None}
