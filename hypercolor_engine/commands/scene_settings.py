"""The command that changes how a scene behaves, apart from what it shows."""

from typing import Any

import msgspec
from msgspec.structs import replace

from ..engine import Engine
from ..model import schema
from ..model.easing import LONGEST_FADE_S, Transition
from ..model.errors import BadArgumentError, Json, MissingArgumentError
from ..model.scenes import Fallback, Scene
from ..model.schema import optional, required
from ..model.selectors import select
from .arguments import BY_NAME
from .documents import scene_document
from .table import command

_MOST_METADATA = 64
_CLEARABLE = {
    "description": "description",
    "layout": "layout_id",
    "activation_brightness": "activation_brightness",
}
_TRANSITION = {
    optional("duration_ms", "For turn_on_scene"): schema.integer(0, LONGEST_FADE_S * 1000),
    optional("easing", "Its pace"): schema.one_of("Linear", "EaseIn", "EaseOut", "EaseInOut"),
    optional("bezier", "[x1, y1, x2, y2], in place of an easing"): schema.list_of(
        schema.number(-10, 10), 4, fewest=4
    ),
    optional("color_interpolation", "Where colours mix"): schema.one_of("Oklab", "Srgb"),
}


@command(
    "Update scene",
    {
        required("scene", f"The scene, {BY_NAME}"): schema.TEXT,
        optional("description", "A note on what it is for"): schema.TEXT,
        optional("enabled", "Whether enabled_only listings show it"): schema.BOOLEAN,
        optional("mutation_mode", "Only a live scene takes edits"): schema.one_of(
            "live", "snapshot"
        ),
        optional("unassigned_behavior", "What LEDs outside every zone do"): schema.one_of(
            "off", "hold", "fallback"
        ),
        optional("fallback_zone", f"For fallback: the zone to show, {BY_NAME}"): schema.TEXT,
        optional("layout", f"The layout that activating it brings, {BY_NAME}"): schema.TEXT,
        optional("activation_brightness", "The brightness that it brings, 0 to 1"): schema.number(
            0, 1
        ),
        optional("transition", "Its crossfade; keys that are left out stay"): _TRANSITION,
        optional("priority", "A number for your own use"): schema.integer(0, 100),
        optional("metadata", "Strings by key, for your own use"): schema.FREE_OBJECT,
        optional("clear", "Settings to unset", list): schema.list_of(
            schema.one_of(*_CLEARABLE), len(_CLEARABLE)
        ),
    },
)
async def update_scene(engine: Engine, scene: str, clear: list[str], **changes: Any) -> Json:
    """Change a scene's settings. Its zones and layers stay, so a snapshot takes this too."""
    async with engine.edit(set_up=True) as draft:
        old = select(draft.state.scenes.values(), scene, "scene")
        if old.is_default and changes.get("mutation_mode") == "snapshot":
            raise BadArgumentError("mutation_mode", "the Default scene is always live")
        if "layout" in changes:
            layouts = draft.state.layouts.values()
            changes["layout_id"] = select(layouts, changes.pop("layout"), "layout").id
        if "transition" in changes:
            changes["transition"] = _transition(old.transition, changes["transition"])
        _read_fallback(old, changes)
        check_metadata(changes.get("metadata", {}))
        new = replace(old, **{_CLEARABLE[key]: None for key in clear} | changes)
        draft.state = draft.state.with_scene(new)
    return scene_document(draft.state, new)


def _transition(old: Transition, given: Json) -> Transition:
    if points := given.pop("bezier", None):
        given["easing"] = {"CubicBezier": dict(zip(("x1", "y1", "x2", "y2"), points, strict=True))}
    try:
        return msgspec.convert(msgspec.to_builtins(old) | given, Transition)
    except msgspec.ValidationError:
        raise BadArgumentError("transition.bezier", "x1 and x2 must be from 0 to 1") from None


def _read_fallback(scene: Scene, changes: Json) -> None:
    query, behavior = changes.pop("fallback_zone", None), changes.get("unassigned_behavior")
    if query is None and behavior == "fallback":
        raise MissingArgumentError("fallback_zone")
    if query is not None and behavior in ("off", "hold"):
        raise BadArgumentError("fallback_zone", f"it does not go with {behavior}")
    if query is not None:
        zones = [zone for zone in scene.zones if zone.role != "display"]
        changes["unassigned_behavior"] = Fallback(select(zones, query, "fallback_zone").id)


def check_metadata(metadata: Json) -> None:
    """Refuse anything but a few short strings."""
    texts = [*metadata, *metadata.values()]
    fits = all(isinstance(text, str) and len(text) <= schema.MAX_TEXT_LENGTH for text in texts)
    if not fits or len(metadata) > _MOST_METADATA:
        raise BadArgumentError("metadata", f"expected at most {_MOST_METADATA} short strings")
