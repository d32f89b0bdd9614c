"""The commands that put a face on a display."""

from msgspec import to_builtins
from msgspec.structs import replace

from .. import __version__
from ..effects.face import Face
from ..engine import Engine
from ..model import schema, showing
from ..model.controls import Values
from ..model.devices import Device, Screen
from ..model.errors import BadArgumentError, Json, MissingArgumentError
from ..model.layout import Matrix
from ..model.scenes import EffectSource, Layer, Zone, without
from ..model.schema import optional
from ..model.selectors import reference, select
from ..model.state import State
from .arguments import BY_NAME, CONTROLS, DEVICE, read_controls, require_available, select_device
from .catalog import effect_summary
from .documents import zone_document
from .table import command


@command(
    "Set display face",
    {
        **DEVICE,
        optional("effect_id", f"The face, {BY_NAME}; needed unless clear is true"): schema.TEXT,
        optional("clear", "Remove the face of this scope"): schema.BOOLEAN,
        optional(
            "scope", "default (if left out) holds in every scene; scene only in the active one"
        ): schema.one_of("default", "scene"),
        **CONTROLS,
    },
    role="control",
    mcp="core",
    destructive=True,
    idempotent=False,
)
async def set_display_face(
    engine: Engine,
    device: str,
    effect_id: str | None = None,
    clear: bool = False,
    scope: str = "default",
    controls: Json | None = None,
) -> Json:
    """Show a face, such as a clock, over the lighting on a display, or remove it."""
    async with engine.edit() as draft:
        before = draft.state
        display = select_display(before, device)
        face = None if clear else select_face(engine, effect_id)
        layers = []
        if face:
            layers = [_layer(face, read_controls(before, face, controls))]
        draft.state, zone = (_in_scene if scope == "scene" else _by_default)(
            before, display, layers
        )

    state, driver = draft.state, engine.fleet.links[display.id].driver
    in_force, screen = state.face_of(display.id), display.screen
    assert screen
    reply: Json = {
        "device": reference(display)
        | {"vendor": driver.vendor, "family": driver.label, **to_builtins(screen)},
        "scope": scope,
        "live_scope": in_force and in_force[1],
        "cleared": clear and (scope == "scene" or display.id in before.default_faces),
    }
    if face:
        reply["effect"] = face_document(face)
    if face or scope == "scene":
        reply["zone"] = _display_zone_document(state, zone, screen)
    if scope == "scene":
        reply["scene_id"] = state.active_scene_id
    return reply


@command(
    "Pick face",
    {**DEVICE, optional("face", f"The face, {BY_NAME}; none if left out"): schema.TEXT},
    role="control",
    mcp=None,
)
async def pick_face(engine: Engine, device: str, face: str | None = None) -> Json:
    """Show a face now, as the default, with the controls that it last had on this display.

    If the active scene has a face of its own there, the look goes on in the Default scene.
    """
    async with engine.edit() as draft:
        state = draft.state
        display, layers = select_display(state, device), []
        if face is not None:
            chosen = select_face(engine, face)
            layers = [_layer(chosen, state.face_controls.get(display.id, {}).get(chosen.id, {}))]
        if (in_force := state.face_of(display.id)) and in_force[1] == "scene":
            state, _ = _in_scene(showing.leave_named_scene(state), display, [])
        draft.state, _ = _by_default(state, display, layers)
    return {"device": reference(display), "face": layers[0].effect.effect_id if layers else None}


def select_display(state: State, query: str) -> Device:
    """Return the display that the argument `device` names."""
    device = select_device(state, query)
    if device.screen is None:
        is_matrix = device.placement and isinstance(device.placement.topology, Matrix)
        remedy = "; update_device can make it one, with the setting as_display" if is_matrix else ""
        raise BadArgumentError("device", f"{device.name!r} is not a display{remedy}")
    return device


def _layer(face: Face, controls: Values) -> Layer:
    return Layer(EffectSource(face.id, controls), blend="alpha")


def select_face(engine: Engine, query: str | None) -> Face:
    """Return the face that the argument `effect_id` names."""
    if query is None:
        raise MissingArgumentError("effect_id")
    listing = select(engine.catalog, query, "effect_id")
    if not isinstance(listing, Face):
        reason = f"{listing.name!r} is not a face; list_effects has them in the category display"
        raise BadArgumentError("effect_id", reason)
    require_available(listing)
    return listing


def _filled(zone: Zone | None, display: Device, layers: list[Layer]) -> Zone:
    return (zone or Zone(display.name, "display", display_device_id=display.id)).with_layers(
        *layers
    )


def _in_scene(state: State, display: Device, layers: list[Layer]) -> tuple[State, Zone]:
    scene = showing.editable_scene(state)
    zone = _filled(scene.display_zone(display.id), display, layers)
    return state.with_scene(scene.with_zone(zone)), zone


def _by_default(state: State, display: Device, layers: list[Layer]) -> tuple[State, Zone]:
    zone = _filled(state.default_faces.get(display.id), display, layers)
    faces = without(state.default_faces, display.id) | ({display.id: zone} if layers else {})
    # The face that is leaving may have been set before its controls were remembered.
    old = state.default_faces.get(display.id)
    sources = [layer.effect for layer in (*(old.layers if old else ()), *layers)]
    last = state.face_controls.get(display.id, {}) | {s.effect_id: s.controls for s in sources}
    remembered = state.face_controls | {display.id: last} if last else state.face_controls
    return replace(state, default_faces=faces, face_controls=remembered), zone


def face_document(face: Face) -> Json:
    """Describe a face with its controls in full."""
    return effect_summary(face) | {
        "author": face.author,
        "version": __version__,
        "controls": [
            to_builtins(each) | {"control_type": "asset" if each.id in face.assets else each.widget}
            for each in face.controls
        ],
        "screen_reactive": False,
        "input_reactive": False,
        "source": {"html": {"path": face.path.name}},
        "license": None,
    }


def _display_zone_document(state: State, zone: Zone, screen: Screen) -> Json:
    source = zone.layers[0].effect if zone.layers else None
    return zone_document(state, zone) | {
        "effect_id": source and source.effect_id,
        "controls": to_builtins(source.controls) if source else {},
        "preset_id": None,
        "layout": {
            "id": zone.id,
            "name": zone.name,
            "description": None,
            "canvas_width": screen.width,
            "canvas_height": screen.height,
            "zones": [],
        },
        "controls_version": zone.controls_version,
        "layers_version": zone.layers_version,
    }
