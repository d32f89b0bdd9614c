"""Commands that keep users' pictures, videos, streams and cameras."""

import asyncio
import base64
import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

import voluptuous as vol
from msgspec import to_builtins
from msgspec.structs import replace

from ..engine import Engine
from ..model import schema
from ..model.addresses import origin
from ..model.errors import BadArgumentError, ConflictError, Json
from ..model.media import MAX_ASSETS, STREAM_TYPE, Asset, MediaSource
from ..model.scenes import new_id, without
from ..model.schema import optional, required
from ..model.selectors import by_name, reference
from ..model.state import State
from ..store.assets import THUMBNAIL_SIZE, MediaError
from .arguments import BY_NAME, select_asset
from .table import command
from .uploads import UPLOAD_HELP

if TYPE_CHECKING:
    from PIL.Image import Image

_ASSET = {required("asset", f"The asset, {BY_NAME}"): schema.TEXT}
_NAME = {required("name", "What to call it; a number is added if that is taken"): schema.NAME}


def _camera(value: object) -> object:
    if not re.fullmatch(r"camera\.[a-z0-9_]{1,248}", schema.TEXT(value)):
        raise vol.Invalid("expected the ID of a camera entity, such as camera.front_door")
    return value


CAMERA = {
    required("entity_id", "A camera in Home Assistant"): schema.Check({"type": "string"}, _camera)
}


def _document(engine: Engine, asset: Asset) -> Json:
    keys = ("id", "name", "kind", "mime_type")
    known = ("width", "height", "size_bytes", "duration_s", "entity_id")
    document = {key: getattr(asset, key) for key in keys}
    document |= {key: getattr(asset, key) or None for key in known}
    feeds = engine.media.feeds_of(asset)
    problems = filter(None, (feed.problem for feed in feeds))
    is_missing = engine.asset_files.is_missing(asset)
    return document | {
        "origin": (asset.url and origin(asset.url)) or None,
        "preparing": engine.media.light_copies.is_pending(asset),
        "showing": bool(feeds),
        "problem": "its file is missing" if is_missing else next(problems, None),
    }


def _users(state: State, asset: Asset) -> list[str]:
    """Say where an asset is shown: as a layer, or through a control such as a face's photo."""
    shown = {
        where
        for where, layer in state.layers()
        if isinstance(layer.source, MediaSource) and layer.source.asset_id == asset.id
    }
    faces = (("a default face", zone.layers[0].effect) for zone in state.default_faces.values())
    for where, source in (*state.sources(), *faces):
        if any(each.value == asset.id for each in source.controls.values()):
            shown.add(where)
    return sorted(shown)


@contextmanager
def _blaming(parameter: str) -> Iterator[None]:
    try:
        yield
    except MediaError as error:
        raise BadArgumentError(parameter, str(error)) from None
    except OSError as error:
        raise ConflictError(f"the media folder cannot be used: {error.strerror}") from None


def _free_name(state: State, name: str) -> str:
    taken = {asset.name.casefold() for asset in state.assets.values()}
    numbered = (f"{name[: schema.MAX_NAME_LENGTH - 5]} {n}" for n in range(2, MAX_ASSETS + 2))
    return next(each for each in (name, *numbered) if each.casefold() not in taken)


async def _add(
    engine: Engine, asset: Asset, thumbnail: "Image | None" = None, upload: Path | None = None
) -> Json:
    try:
        if thumbnail:
            await asyncio.to_thread(engine.asset_files.keep, asset, thumbnail, upload)
        async with engine.edit(set_up=True) as draft:
            if len(draft.state.assets) >= MAX_ASSETS:
                raise ConflictError(f"there are already {MAX_ASSETS} assets; delete one first")
            asset = replace(asset, name=_free_name(draft.state, asset.name))
            draft.state = replace(draft.state, assets=draft.state.assets | {asset.id: asset})
    except (ConflictError, OSError):
        engine.asset_files.delete(asset)
        raise
    engine.media.light_copies.ensure(asset)
    return {"asset": _document(engine, asset)}


def _examine_file(file: Path, name: str) -> tuple[Asset, "Image"]:
    from ..inputs.media.intake import examine_file

    return examine_file(file, name)


@command(
    "Add asset",
    {required("upload_id", UPLOAD_HELP): schema.TEXT, **_NAME},
    mcp=None,
    idempotent=False,
)
async def add_asset(engine: Engine, upload_id: str, name: str) -> Json:
    """Keep an uploaded picture, animation or video. Its content decides which it is."""
    upload = engine.uploads.finished(upload_id)
    try:
        with _blaming("upload_id"):
            asset, thumbnail = await asyncio.to_thread(_examine_file, upload, name)
            return await _add(engine, asset, thumbnail, upload)
    finally:
        engine.uploads.discard(upload_id)


def _examine_stream(url: str, name: str) -> tuple[Asset, "Image"]:
    from ..inputs.media.intake import examine_stream

    return examine_stream(url, name)


@command(
    "Add stream",
    {required("url", "An RTSP, RTMP, HLS or MJPEG address"): schema.STREAM_URL, **_NAME},
    # Only a person may send the engine into the network.
    mcp=None,
    idempotent=False,
)
async def add_stream(engine: Engine, url: str, name: str) -> Json:
    """Keep a live stream, if a picture comes from it now. Replies show only its host."""
    with _blaming("url"):
        return await _add(engine, *await asyncio.to_thread(_examine_stream, url, name))


@command("Add camera", {**CAMERA, optional("name", "What to call it"): schema.NAME}, mcp=None)
async def add_camera(engine: Engine, entity_id: str, name: str | None = None) -> Json:
    """Let layers show a camera of Home Assistant. Only the entity's ID is stored."""
    for known in engine.state.assets.values():
        if known.entity_id == entity_id:
            return {"asset": _document(engine, known)}
    name = name or schema.tidy_name(entity_id.removeprefix("camera.").replace("_", " ").title())
    asset = Asset(new_id(), name or entity_id, "camera", STREAM_TYPE, entity_id=entity_id)
    return await _add(engine, asset)


@command("List assets", role="read")
async def list_assets(engine: Engine) -> Json:
    """List the pictures, animations, videos, streams and cameras that can be shown."""
    assets = sorted(engine.state.assets.values(), key=by_name)
    limits = to_builtins(engine.state.media_limits)
    return {"assets": [_document(engine, each) for each in assets], "limits": limits}


def _picture(engine: Engine, asset: Asset, size: int) -> Json:
    from ..store.pictures import read_picture, to_webp

    files = engine.asset_files
    if size <= THUMBNAIL_SIZE and files.thumbnail(asset).exists():
        image = read_picture(files.thumbnail(asset), size)
    else:
        image = files.picture(asset, size)
    data = base64.b64encode(to_webp(image)).decode()
    return {"mime_type": "image/webp", "width": image.width, "height": image.height, "data": data}


@command(
    "Get asset picture",
    {
        **_ASSET,
        optional("size", "The most pixels on a side", THUMBNAIL_SIZE): schema.integer(16, 2048),
    },
    role="control",
    mcp=None,
    read_only=True,
)
async def get_asset_picture(engine: Engine, asset: str, size: int) -> Json:
    """Return an asset's picture as WebP in base64. A video or a stream has only a thumbnail."""
    with _blaming("asset"):
        return await asyncio.to_thread(_picture, engine, select_asset(engine.state, asset), size)


@command("Rename asset", {**_ASSET, required("name", "Its new name"): schema.NAME})
async def rename_asset(engine: Engine, asset: str, name: str) -> Json:
    """Give an asset another name. Its ID stays."""
    async with engine.edit(set_up=True) as draft:
        renamed = replace(select_asset(draft.state, asset), name=name)
        others = without(draft.state.assets, renamed.id)
        if any(other.name.casefold() == name.casefold() for other in others.values()):
            raise ConflictError(f"an asset named {name!r} exists; choose another name")
        draft.state = replace(draft.state, assets=others | {renamed.id: renamed})
    return {"asset": _document(engine, renamed)}


@command(
    "Delete asset",
    {**_ASSET, optional("force", "Delete it even if something shows it", False): schema.BOOLEAN},
    destructive=True,
    idempotent=False,
)
async def delete_asset(engine: Engine, asset: str, force: bool) -> Json:
    """Delete an asset and its file for good. A layer that showed it becomes transparent."""
    async with engine.edit(set_up=True) as draft:
        gone = select_asset(draft.state, asset)
        if not force and (users := _users(draft.state, gone)):
            reason = f"{gone.name!r} is used by {', '.join(users)}; set force to go on"
            raise ConflictError(reason, {"used_by": users})
        draft.state = replace(draft.state, assets=without(draft.state.assets, gone.id))
    await asyncio.to_thread(engine.asset_files.delete, gone)
    return {"deleted": True, "asset": reference(gone)}
