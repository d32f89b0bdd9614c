"""The command that gives the palette "Cover Art" its colours."""

import asyncio

import voluptuous as vol

from ..color.palettes import COVER_ART, PALETTES
from ..engine import Engine
from ..model import schema
from ..model.errors import BadArgumentError, Json
from ..model.schema import required
from .table import command

MAX_PICTURE_BYTES = 512 * 1024
_FADE_S = 2.0


def _picture(value: object) -> bytes | None:
    if value is None:
        return None
    picture: bytes = schema.BASE64(value)
    if len(picture) > MAX_PICTURE_BYTES:
        raise vol.Invalid("it is larger than 512 KiB; shrink it")
    return picture


def _palette(picture: bytes) -> str:
    from ..color.cover_art import cover_palette

    return cover_palette(picture)


@command(
    "Set cover art",
    {
        required(
            "picture",
            "A JPEG, PNG, WebP or GIF in base64, of at most 512 KiB and 2048 by 2048 pixels, "
            "or null for the default colours",
        ): schema.Check({"type": ["string", "null"]}, _picture)
    },
    role="control",
    mcp=None,
)
async def set_cover_art(engine: Engine, picture: bytes | None) -> Json:
    """Fade the palette "Cover Art" to the colours of a picture. They last until a restart."""
    try:
        colors = (
            PALETTES[COVER_ART] if picture is None else await asyncio.to_thread(_palette, picture)
        )
    except ValueError as error:
        raise BadArgumentError("picture", str(error)) from None
    async with engine.edit() as draft:
        engine.catalog, draft.fade_s = engine.catalog.with_cover(colors), _FADE_S
    return {"colors": list(dict.fromkeys(colors.split()))}
