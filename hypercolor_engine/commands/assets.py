"""Commands that keep users' pictures, videos, streams and cameras."""

import asyncio
import base64
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from msgspec.structs import replace

from ..engine import Engine
from ..model import schema
from ..model.errors import BadArgumentError, ConflictError, Json
from ..model.media import MAX_ASSETS, Asset
from ..model.scenes import without
from ..model.schema import optional, required
from ..model.selectors import by_name, reference, select
from ..model.state import State
from ..store.assets import THUMBNAIL_SIZE, MediaError
from .arguments import BY_NAME
from .table import command
from .uploads import UPLOAD_HELP

if TYPE_CHECKING:
    from PIL.Image import Image

_ASSET = {required("asset", f"The asset, {BY_NAME}"): schema.TEXT}
_NAME = {required("name", "What to call it; a number is added if that is taken"): schema.NAME}


def select_asset(state: State, query: str, parameter: str = "asset") -> Asset:
    """Find an asset."""
    return select(state.assets.values(), query, parameter)


def _document(engine: Engine, asset: Asset) -> Json:
    keys = ("id", "name", "kind", "mime_type")
    known = ("width", "height", "size_bytes", "duration_s", "entity_id")
    document = {key: getattr(asset, key) for key in keys}
    document |= {key: getattr(asset, key) or None for key in known}
    return document | {"used_by": _users(engine.state, asset)}


def _users(state: State, asset: Asset) -> list[str]:
    names = (asset.id, asset.name)
    faces = (("a default face", zone.layers[0].effect) for zone in state.default_faces.values())
    return sorted(
        {
            where
            for where, source in (*state.sources(), *faces)
            if any(each.kind == "text" and each.value in names for each in source.controls.values())
        }
    )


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


@command("List assets", role="read")
async def list_assets(engine: Engine) -> Json:
    """List the pictures, animations, videos, streams and cameras that can be shown."""
    assets = sorted(engine.state.assets.values(), key=by_name)
    return {"assets": [_document(engine, each) for each in assets]}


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
            raise ConflictError(f"{gone.name!r} is used by {', '.join(users)}; set force to go on")
        draft.state = replace(draft.state, assets=without(draft.state.assets, gone.id))
    await asyncio.to_thread(engine.asset_files.delete, gone)
    return {"deleted": True, "asset": reference(gone)}
