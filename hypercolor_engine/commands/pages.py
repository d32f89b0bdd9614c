"""The commands that add and remove HTML effects and faces. No agent is offered them."""

import asyncio
from dataclasses import replace
from pathlib import Path

from ..effects.meta import id_of
from ..effects.pages.files import MAX_PAGE_BYTES, SUFFIXES, read_html
from ..effects.registry import clash_of, set_apart
from ..engine import Engine
from ..model import schema
from ..model.errors import BadArgumentError, ConflictError, Json
from ..model.schema import optional, required
from ..store.folder import write_atomically
from .catalog import effect_details
from .table import command
from .uploads import UPLOAD_HELP

_LONGEST_ID = 48


@command(
    "Install page",
    {
        required(
            "filename", "The file's name, such as aurora.html, which gives the ID"
        ): schema.TEXT,
        required("upload_id", UPLOAD_HELP): schema.TEXT,
        optional("overwrite", "Replace the page that has this file name", False): schema.BOOLEAN,
    },
    mcp=None,
    idempotent=False,
)
async def install_page(engine: Engine, filename: str, upload_id: str, overwrite: bool) -> Json:
    """Add an HTML effect or face of up to 8 MiB to the data folder's `effects` folder."""
    key = _id_for(filename)
    upload = engine.uploads.finished(upload_id, MAX_PAGE_BYTES)
    try:
        listing = set_apart(replace(await asyncio.to_thread(read_html, upload), id=key))
    except (OSError, ValueError) as error:
        raise BadArgumentError("upload_id", f"{filename} cannot be used: {error}") from None
    async with engine.edit():
        old = next((path for path in _html_files(engine) if id_of(path) == key), None)
        if old and not overwrite:
            reason = f"effects/{old.name} exists; replace it with overwrite, or rename the new file"
            raise ConflictError(reason, {"exists": old.name})
        path, files = old or engine.folder.effects / f"{key}.html", engine.catalog.files
        others = (each for each in engine.catalog if files.get(each.id) != path.name)
        if clash := clash_of(listing, others):
            raise ConflictError(clash)
        await asyncio.to_thread(_store, upload, path)
    engine.uploads.discard(upload_id)
    await engine.rescan()
    installed = engine.catalog.listings.get(listing.id, listing)
    return {"effect": effect_details(installed), "file": path.name, "replaced": bool(old)}


@command(
    "Remove page",
    {required("effect", "The page's ID, whole name or file name"): schema.TEXT},
    mcp=None,
    destructive=True,
)
async def remove_page(engine: Engine, effect: str) -> Json:
    """Delete the file of an HTML effect or face. Scenes keep their settings for it."""
    catalog, paths = engine.catalog, {path.name: path for path in _html_files(engine)}
    # A part of a name is not enough to delete by.
    names = {name.casefold(): name for name in paths} | {
        word.casefold(): name
        for key, name in catalog.files.items()
        for word in (catalog.listings[key].name, key)
    }
    if (path := paths.get(effect) or paths.get(names.get(effect.casefold(), ""))) is None:
        known = ", ".join(paths) or "none"
        raise BadArgumentError("effect", f"{effect!r} is not a page of yours; those are: {known}")
    try:
        await asyncio.to_thread(path.unlink)
    except OSError as error:
        raise ConflictError(f"effects/{path.name} cannot be deleted: {error.strerror}") from None
    await engine.rescan()
    return {"removed": True, "file": path.name}


def _id_for(filename: str) -> str:
    path = Path(filename)
    if {"/", "\\"} & set(filename):
        raise BadArgumentError("filename", "give the file's name alone, without a folder")
    if path.suffix.lower() not in SUFFIXES:
        raise BadArgumentError("filename", "only an .html file can be installed")
    if not (key := id_of(path))[:_LONGEST_ID].strip("-") or len(key) > _LONGEST_ID:
        raise BadArgumentError("filename", f"use a name of 1 to {_LONGEST_ID} letters and digits")
    return key


def _html_files(engine: Engine) -> list[Path]:
    paths = sorted(engine.folder.effects.glob("[!.]*"))
    return [path for path in paths if path.suffix.lower() in SUFFIXES]


def _store(upload: Path, path: Path) -> None:
    try:
        path.parent.mkdir(exist_ok=True)
        write_atomically(path, upload.read_bytes())
    except OSError as error:
        raise ConflictError(f"effects/{path.name} cannot be written: {error.strerror}") from None
