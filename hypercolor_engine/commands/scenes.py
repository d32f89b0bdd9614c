"""Commands that list, make, activate and remove scenes."""

from typing import Literal

from msgspec.structs import replace

from ..engine import Engine
from ..model import schema, showing
from ..model.easing import DEFAULT_TRANSITION_MS
from ..model.errors import BadArgumentError, ConflictError, Json
from ..model.scenes import Scene
from ..model.schema import optional, required
from ..model.selectors import by_name, reference, select
from ..model.state import State
from .arguments import BRIEF, BY_NAME, TRANSITION_S
from .documents import hidden_devices, scene_document, scene_summary
from .table import command

_WHICH = f"The scene, {BY_NAME}"
_SCENE = {required("scene", _WHICH): schema.TEXT}
_NEW_SCENE = {
    required("name", "The scene's name"): schema.NAME,
    optional("description", "A note on what it is for"): schema.TEXT,
}


@command(
    "List scenes",
    {optional("enabled_only", "Leave out disabled scenes", False): schema.BOOLEAN},
    role="read",
    mcp="core",
)
async def list_scenes(engine: Engine, enabled_only: bool = False) -> Json:
    """List the named scenes. The scene 'Default' is not listed, but can always be activated."""
    scenes = [
        scene_summary(scene) | {"active": scene.id == engine.state.active_scene_id}
        for scene in sorted(engine.state.named_scenes, key=by_name)
        if scene.enabled or not enabled_only
    ]
    return {"scenes": scenes, "total": len(scenes)}


@command(
    "Get scene",
    {optional("scene", f"{_WHICH}; else the active one"): schema.TEXT, **BRIEF},
    role="read",
)
async def get_scene(engine: Engine, scene: str | None = None, brief: bool = False) -> Json:
    """Return a scene with its zones, layers and controls."""
    state = engine.state
    chosen = state.active_scene if scene is None else select(state.scenes.values(), scene, "scene")
    return scene_document(state, chosen, brief=brief)


@command(
    "Create scene",
    {
        **_NEW_SCENE,
        optional("enabled", "Whether enabled_only listings show it", True): schema.BOOLEAN,
        optional(
            "mutation_mode",
            "A live scene takes edits while active; a snapshot refuses them",
            "live",
        ): schema.one_of("live", "snapshot"),
    },
    mcp="core",
    idempotent=False,
)
async def create_scene(
    engine: Engine,
    name: str,
    enabled: bool,
    mutation_mode: Literal["live", "snapshot"],
    description: str | None = None,
) -> Json:
    """Add an empty scene. It copies nothing that is showing, and is not activated or scheduled."""
    scene = Scene(name, description=description, enabled=enabled, mutation_mode=mutation_mode)
    async with engine.edit(set_up=True) as draft:
        draft.state = draft.state.with_scene(scene)
    return _stored(scene)


@command(
    "Save scene",
    {**_NEW_SCENE, optional("overwrite", "Replace a scene of this name", False): schema.BOOLEAN},
    destructive=True,
)
async def save_scene(
    engine: Engine, name: str, overwrite: bool, description: str | None = None
) -> Json:
    """Store what is showing as a snapshot scene: the look, brightness, and each device's light."""
    async with engine.edit(set_up=True) as draft:
        scene = _namesake(draft.state, name)
        if scene and not overwrite:
            raise ConflictError(
                f"a scene named {scene.name!r} exists; choose another name, or set overwrite"
            )
        scene = showing.capture(draft.state, scene or Scene(name))
        scene = scene if description is None else replace(scene, description=description)
        draft.state = draft.state.with_scene(scene)
    return _stored(scene)


def _stored(scene: Scene) -> Json:
    keys = ("name", "enabled", "mutation_mode")
    return {"scene_id": scene.id} | {key: getattr(scene, key) for key in keys}


def _namesake(state: State, name: str) -> Scene | None:
    found = [scene for scene in state.scenes.values() if scene.name.casefold() == name.casefold()]
    if any(scene.is_default for scene in found):
        raise BadArgumentError("name", f"{name!r} is the built-in scene; choose another name")
    if len(found) > 1:
        raise ConflictError(f"{len(found)} scenes are named {name!r}; choose another name")
    return found[0] if found else None


def _select_named(state: State, query: str) -> Scene:
    scene = select(state.scenes.values(), query, "scene")
    if scene.is_default:
        raise BadArgumentError("scene", "the Default scene cannot be renamed or deleted")
    return scene


@command("Rename scene", {**_SCENE, required("name", "Its new name"): schema.NAME})
async def rename_scene(engine: Engine, scene: str, name: str) -> Json:
    """Give a scene another name. Its ID stays."""
    async with engine.edit(set_up=True) as draft:
        renamed = replace(_select_named(draft.state, scene), name=name)
        if (other := _namesake(draft.state, name)) and other.id != renamed.id:
            raise ConflictError(f"a scene named {other.name!r} exists; choose another name")
        draft.state = draft.state.with_scene(renamed)
    return {"scene": reference(renamed)}


@command("Delete scene", _SCENE, destructive=True, idempotent=False)
async def delete_scene(engine: Engine, scene: str) -> Json:
    """Delete a scene for good. If it is active, its look goes on in the Default scene."""
    async with engine.edit(set_up=True) as draft:
        chosen = _select_named(draft.state, scene)
        draft.state = showing.delete_scene(draft.state, chosen)
    return {"deleted": True, "scene": reference(chosen)}


@command(
    "Activate scene",
    {
        required("name", _WHICH): schema.TEXT,
        optional(
            "transition_ms", "Milliseconds to crossfade for", DEFAULT_TRANSITION_MS
        ): schema.integer(0, 10000),
    },
    role="control",
    mcp="core",
    destructive=True,
)
async def activate_scene(engine: Engine, name: str, transition_ms: int) -> Json:
    """Crossfade to a scene, and drop the devices' own looks. Paused output stays paused."""
    return await _activate(engine, name, transition_ms, resume=False)


@command(
    "Turn on scene",
    {required("name", _WHICH): schema.TEXT, **TRANSITION_S},
    role="control",
    destructive=True,
)
async def turn_on_scene(engine: Engine, name: str, transition_s: float | None = None) -> Json:
    """Activate a scene and resume output. It fades for the scene's own time unless told."""
    transition_ms = None if transition_s is None else round(transition_s * 1000)
    return await _activate(engine, name, transition_ms, resume=True)


@command("Leave scene", role="control")
async def leave_scene(engine: Engine) -> Json:
    """Go on with the same look in the Default scene, so that edits leave a saved scene as it is.

    `ids` gives each zone's and layer's ID there, by the one that it had.
    """
    async with engine.edit() as draft:
        left = draft.state.active_scene
        draft.state = showing.leave_named_scene(draft.state)
    ids = {}
    for old, new in zip(left.zones, draft.state.active_scene.zones, strict=True):
        ids[old.id] = new.id
        ids |= {layer.id: copy.id for layer, copy in zip(old.layers, new.layers, strict=True)}
    return {"left": None if left.is_default else reference(left), "ids": ids}


async def _activate(engine: Engine, name: str, transition_ms: int | None, *, resume: bool) -> Json:
    async with engine.edit() as draft:
        scene = select(draft.state.scenes.values(), name, "name")
        draft.state = showing.activate(
            showing.switch_on(draft.state) if resume else draft.state, scene
        )
        transition_ms = scene.transition.duration_ms if transition_ms is None else transition_ms
        draft.transition = scene.transition
        draft.fade_s, draft.activated_scene_id = transition_ms / 1000, scene.id
    reply = {"activated": True, "scene": reference(scene), "transition_ms": transition_ms}
    # Any own look that is left is the scene's.
    hidden = hidden_devices(engine)["hidden_devices"]
    return reply | {"hidden_devices": [each for each in hidden if each["reason"] != "covered"]}
