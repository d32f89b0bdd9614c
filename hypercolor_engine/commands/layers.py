"""Commands that stack and mix the layers of the active scene's zones."""

from typing import Any, get_args

import msgspec
from msgspec.structs import replace

from ..effects.pages.finding import why_unavailable
from ..engine import Engine
from ..model import mixing, schema, showing
from ..model.errors import BadArgumentError, ConflictError, Json, MissingArgumentError
from ..model.media import RasterSource, Render, WebViewport
from ..model.scenes import MAX_LAYERS, ColorFill, EffectSource, Layer, Zone, new_id
from ..model.schema import optional, required
from ..model.selectors import select
from .arguments import (
    BRIEF,
    COLOR_HELP,
    CONTROLS,
    LAYER,
    LOOK_HELP,
    TRANSITION_S,
    ZONE,
    read_color,
    read_look,
    select_zone,
    tune_layer,
)
from .bindings import LAYER_BINDING, read_bindings
from .documents import layer_document, zone_reply
from .media_sources import (
    ASSET_HELP,
    PLAYBACK,
    VIEWPORT,
    read_asset,
    read_screen_region,
    read_viewport,
    with_playback,
)
from .table import command

_UNIT = schema.number(0, 1)


def _within(target: str) -> schema.Check:
    return schema.number(*mixing.TARGETS[target])


_TRANSFORM = {
    optional("anchor", "Where its centre lies on the canvas"): {
        required("x", "0 is the left edge"): _UNIT,
        required("y", "0 is the top edge"): _UNIT,
    },
    optional("scale", "[x, y]"): schema.list_of(_within("scale_x"), 2, fewest=2),
    optional("rotation", "Clockwise, in radians"): _within("rotation"),
    optional("fit", "How it fills the canvas"): schema.one_of(*get_args(mixing.Fit)),
}
_ADJUST = {
    optional("brightness", "1 is unchanged"): _within("brightness"),
    optional("saturation", "1 is unchanged"): _within("saturation"),
    optional("hue_shift", "In degrees"): _within("hue_shift"),
    optional("tint", "[r, g, b, a] to multiply by"): schema.list_of(_UNIT, 4, fewest=4),
    optional("tint_strength", "0 is none"): _within("tint_strength"),
    optional("contrast", "0 is unchanged"): _within("contrast"),
}
_SOURCE = {
    optional("effect", LOOK_HELP): schema.TEXT,
    optional("color", f"A plain fill, in place of an effect. {COLOR_HELP}"): schema.TEXT,
    **CONTROLS,
    optional("asset", ASSET_HELP): schema.TEXT,
    **PLAYBACK,
    optional("screen_region", "A part of the captured screen, in place of an effect"): VIEWPORT,
}
_MIX = {
    optional("name", "A name to find it by"): schema.NAME,
    optional("blend", "How it meets the layers below"): schema.one_of(*get_args(mixing.Blend)),
    optional("opacity", "0 to 1"): _UNIT,
    optional("transform", "Its place; keys that are left out stay"): _TRANSFORM,
    optional("adjust", "Its colours; keys that are left out stay"): _ADJUST,
    optional("bindings", "All of its layer bindings"): schema.list_of(
        LAYER_BINDING, len(mixing.TARGETS)
    ),
    optional("enabled", "Whether it is drawn"): schema.BOOLEAN,
    optional("index", "Its place in the stack; 0 is the bottom"): schema.integer(0, MAX_LAYERS),
    **TRANSITION_S,
}
_SETTINGS = _SOURCE | _MIX


def _read_source(engine: Engine, given: Json) -> EffectSource | ColorFill | RasterSource | None:
    kinds = [key for key in ("color", "asset", "screen_region", "effect") if key in given]
    if len(kinds) > 1 or ("controls" in given and kinds not in ([], ["effect"])):
        reason = "give one of: a color, an asset, a screen_region, or an effect and its controls"
        raise BadArgumentError(kinds[0], reason)
    match kinds:
        case ["color"]:
            return ColorFill((*read_color(given.pop("color")), 1))
        case ["asset"]:
            return read_asset(engine.state, given.pop("asset"))
        case ["screen_region"]:
            return read_screen_region(engine.state, given.pop("screen_region"))
        case ["effect"]:
            return read_look(engine, given.pop("effect"), given.pop("controls", None))
    return None


def _changed(layer: Layer, changes: Json) -> Layer:
    for key in changes.keys() & {"transform", "adjust"}:
        old = getattr(layer, key)
        changes[key] = msgspec.convert(msgspec.to_builtins(old) | changes[key], type(old))
    if "playback" in changes:
        layer = with_playback(layer, changes.pop("playback"))
    if "bindings" in changes:
        changes["bindings"] = read_bindings(changes["bindings"])
    return replace(layer, **changes)


def _stacked(zone: Zone, layer: Layer, index: int | None) -> Zone:
    layers = [each for each in zone.layers if each.id != layer.id]
    if index is None:
        index = next((n for n, each in enumerate(zone.layers) if each.id == layer.id), len(layers))
    if len(layers) >= MAX_LAYERS:
        raise ConflictError(f"the zone already has {MAX_LAYERS} layers")
    layers.insert(index, layer)
    return zone.with_layers(*layers)


@command("Add layer", {**ZONE, **_SETTINGS}, role="control", idempotent=False)
async def add_layer(
    engine: Engine, zone: str, index: int | None = None, transition_s: float = 0, **given: Any
) -> Json:
    """Put an effect, a colour or a picture on top of a zone's stack, by default with `alpha`."""
    async with engine.edit() as draft:
        chosen = select_zone(draft.state, zone)
        if (source := _read_source(engine, given)) is None:
            raise MissingArgumentError("effect")
        layer = _changed(Layer(source, blend="alpha"), given)
        draft.state = showing.with_zone(draft.state, _stacked(chosen, layer, index))
        draft.fade_s = transition_s
    return {"layer": layer_document(layer), **zone_reply(engine, draft.state, chosen.id)}


@command("Update layer", {**ZONE, **LAYER, **_SETTINGS, **BRIEF}, role="control")
async def update_layer(
    engine: Engine,
    zone: str,
    layer: str,
    index: int | None = None,
    transition_s: float = 0,
    brief: bool = False,
    **given: Any,
) -> Json:
    """Change a layer's mix, place in the stack, controls or source. What is not named stays."""
    async with engine.edit() as draft:
        chosen = select_zone(draft.state, zone)
        old = select(chosen.layers, layer, "layer")
        if source := _read_source(engine, given):
            # Another effect starts from its own beginning.
            old = replace(old, source=source, copied_from=new_id())
        elif "controls" in given:
            old = tune_layer(engine, old, given.pop("controls"))
        new = _changed(old, given)
        draft.state = showing.with_zone(draft.state, _stacked(chosen, new, index))
        draft.fade_s = transition_s
    return {"layer": layer_document(new), **zone_reply(engine, draft.state, chosen.id, brief=brief)}


@command(
    "Set web layer",
    {
        **ZONE,
        optional("layer", "A layer to change, by ID or name; else one is added"): schema.TEXT,
        optional("url", "The page. Replies show only its host"): schema.WEB_URL,
        optional("viewport", "The part of the page to show"): VIEWPORT,
        optional("render", "Follow the page, or take one picture of it"): schema.one_of(
            *get_args(Render)
        ),
        **_MIX,
    },
    # Only a person may send the engine's browser into the network.
    mcp=None,
    idempotent=False,
)
async def set_web_layer(
    engine: Engine,
    zone: str,
    layer: str | None = None,
    index: int | None = None,
    transition_s: float = 0,
    **given: Any,
) -> Json:
    """Add a layer that shows a web page, or change one. What is not named stays."""
    page = {key: given.pop(key) for key in ("url", "viewport", "render") if key in given}
    if "viewport" in page:
        page["viewport"] = read_viewport(page["viewport"])
    async with engine.edit() as draft:
        chosen = select_zone(draft.state, zone)
        old = None if layer is None else select(chosen.layers, layer, "layer")
        if old and isinstance(old.source, WebViewport):
            source = replace(old.source, **page)
        elif "url" in page:
            source = WebViewport(**page)
        else:
            raise MissingArgumentError("url")
        new = _changed(replace(old, source=source) if old else Layer(source, blend="alpha"), given)
        if new.enabled and (obstacle := why_unavailable()):
            raise ConflictError(f"a web page cannot be shown: {obstacle}")
        draft.state = showing.with_zone(draft.state, _stacked(chosen, new, index))
        draft.fade_s = transition_s
    return {"layer": layer_document(new), **zone_reply(engine, draft.state, chosen.id)}


@command(
    "Remove layer",
    {**ZONE, **LAYER, **TRANSITION_S},
    role="control",
    destructive=True,
    idempotent=False,
)
async def remove_layer(engine: Engine, zone: str, layer: str, transition_s: float = 0) -> Json:
    """Take a layer out of a zone's stack."""
    async with engine.edit() as draft:
        chosen = select_zone(draft.state, zone)
        gone = select(chosen.layers, layer, "layer")
        rest = chosen.with_layers(*(each for each in chosen.layers if each is not gone))
        draft.state, draft.fade_s = showing.with_zone(draft.state, rest), transition_s
    return zone_reply(engine, draft.state, chosen.id)
