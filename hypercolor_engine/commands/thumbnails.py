"""Commands for moving pictures of effects."""

import asyncio
import base64
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from typing import Any

import msgspec

from ..color.palettes import PALETTES
from ..effects.definition import Effect
from ..effects.formulas.compiler import MAX_COST
from ..effects.own import waiting_for_frames
from ..engine import Engine
from ..model import schema
from ..model.controls import Values
from ..model.errors import ConflictError, Json
from ..model.scenes import Layer
from ..model.schema import optional, required
from .arguments import CONTROLS, LOOK_HELP, read_trial
from .formulas import FORMULA, compiled
from .table import command

# Each is a width and a WebP quality.
_SMALL, _LARGE = (128, 75), (160, 90)
_MOST_KEPT = 100

# One at a time, so that a gallery takes at most one core and none of the shared threads.
_painter = ThreadPoolExecutor(1, "thumbnails")
_kept: dict[bytes, tuple[Effect, Json]] = {}


@command(
    "Get thumbnail",
    {
        required("effect", LOOK_HELP): schema.TEXT,
        **CONTROLS,
        optional("moving", "False for a single frame", True): schema.BOOLEAN,
    },
    role="read",
    mcp=None,
)
async def get_thumbnail(
    engine: Engine, effect: str, moving: bool, controls: Json | None = None
) -> Json:
    """Return a small looping WebP of an effect, with made-up sound and triggers."""
    source = read_trial(engine, effect, controls)
    chosen = engine.catalog.effect(Layer(source))
    assert chosen
    key = msgspec.json.encode([chosen.id, source.controls, moving])
    kept = _kept.pop(key, None)
    if kept is None or kept[0] is not chosen:
        kept = chosen, await _picture(chosen, source.controls, _SMALL, moving=moving)
    _kept[key] = kept
    if len(_kept) > _MOST_KEPT:
        del _kept[next(iter(_kept))]
    return kept[1]


@command("Preview formula", FORMULA, mcp=None, read_only=True)
async def preview_formula(engine: Engine, **parts: Any) -> Json:
    """Return a looping WebP of a formula and its cost, or create_effect's error. Store nothing."""
    draft = parts | {"id": "draft", "name": "Draft", "description": ""}
    _, effect, cost = compiled(engine.state.library, draft)
    effect = replace(effect, palettes=PALETTES | engine.state.library.palettes)
    picture = await _picture(effect, {}, _LARGE, moving=True)
    return picture | {"cost": cost, "cost_limit": MAX_COST}


async def _picture(
    effect: Effect, controls: Values, form: tuple[int, int], *, moving: bool
) -> Json:
    @waiting_for_frames()
    def paint() -> bytes:
        from ..render.thumbnails import thumbnail

        return thumbnail(effect, controls, *form, moving=moving)

    try:
        content = await asyncio.wrap_future(_painter.submit(paint))
    except Exception as error:  # noqa: BLE001 - A user's own effect may fail in any way.
        raise ConflictError(f"the effect {effect.id} failed: {error}") from None
    return {"mime_type": "image/webp", "data": base64.b64encode(content).decode()}
