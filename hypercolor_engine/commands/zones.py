"""Commands that divide the active scene's LEDs into zones."""

from typing import Any

from msgspec.structs import replace

from ..color.text import to_hex
from ..engine import Engine
from ..model import schema, showing
from ..model.errors import BadArgumentError, ConflictError, Json
from ..model.scenes import MAX_ZONES, Fallback, Scene, Zone
from ..model.schema import optional, required
from ..model.selectors import reference
from ..model.zoning import assigned
from .arguments import BRIEF, MEMBERS, TRANSITION_S, ZONE, read_color, read_members, select_zone
from .documents import scene_document, zone_reply
from .table import command

_NOTES = {
    optional("description", "A note on what it is for"): schema.TEXT,
    optional("color", "A swatch for user interfaces; it lights nothing"): schema.TEXT,
}


def _with_notes(zone: Zone, changes: Json) -> Zone:
    if "color" in changes:
        changes = changes | {"color": to_hex(read_color(changes["color"]))}
    return replace(zone, **changes)


def _refuse_namesake(scene: Scene, zone: Zone) -> None:
    for other in scene.zones:
        if other.id != zone.id and other.name.casefold() == zone.name.casefold():
            raise ConflictError(f"a zone named {other.name!r} exists; choose another name")


@command(
    "Create zone",
    {
        required("name", "The zone's name"): schema.NAME,
        optional("members", "The LEDs that move to it", list): MEMBERS,
        **_NOTES,
    },
    idempotent=False,
)
async def create_zone(engine: Engine, name: str, members: list[Json], **notes: str) -> Json:
    """Add a zone to the active scene. It is dark until add_layer or set_light gives it a look."""
    async with engine.edit(set_up=True) as draft:
        zone = _with_notes(Zone(name, "custom"), notes)
        moved = read_members(draft.state, members, "members")
        scene = showing.editable_scene(draft.state)
        if len(scene.zones) >= MAX_ZONES:
            raise ConflictError(f"the scene already has {MAX_ZONES} zones")
        _refuse_namesake(scene, zone)
        draft.state = draft.state.with_scene(assigned(scene.with_zone(zone), zone, moved))
    return zone_reply(engine, draft.state, zone.id)


@command(
    "Update zone",
    {
        **ZONE,
        optional("name", "Its new name"): schema.NAME,
        optional("enabled", "Whether it is lit"): schema.BOOLEAN,
        optional("brightness", "Its share of the brightness, 0 to 1"): schema.number(0, 1),
        **_NOTES,
        **TRANSITION_S,
        **BRIEF,
    },
)
async def update_zone(
    engine: Engine, zone: str, transition_s: float = 0, brief: bool = False, **changes: Any
) -> Json:
    """Rename, dim or switch a zone of the active scene."""
    async with engine.edit(set_up="name" in changes) as draft:
        old = select_zone(draft.state, zone)
        new = _with_notes(old, changes)
        if old.role == "primary" and new.name != old.name:
            raise BadArgumentError("name", "the primary zone keeps its name")
        _refuse_namesake(draft.state.active_scene, new)
        draft.state, draft.fade_s = showing.with_zone(draft.state, new), transition_s
    return zone_reply(engine, draft.state, new.id, brief=brief)


@command("Delete zone", ZONE, destructive=True, idempotent=False)
async def delete_zone(engine: Engine, zone: str) -> Json:
    """Remove a zone and its layers from the active scene. Its LEDs go back to the primary zone."""
    async with engine.edit(set_up=True) as draft:
        chosen = select_zone(draft.state, zone)
        if chosen.role == "primary":
            raise BadArgumentError("zone", "the primary zone cannot be deleted")
        scene = showing.editable_scene(draft.state)
        if scene.unassigned_behavior == Fallback(chosen.id):
            scene = replace(scene, unassigned_behavior="off")
        zones = tuple(each for each in scene.zones if each.id != chosen.id)
        draft.state = draft.state.with_scene(replace(scene, zones=zones))
    return {"deleted": True, "zone": reference(chosen)}


@command("Assign LEDs", {**ZONE, required("members", "The LEDs that move to it"): MEMBERS})
async def assign_leds(engine: Engine, zone: str, members: list[Json]) -> Json:
    """Move devices, segments or ranges of LEDs to a zone, out of whichever zone had them."""
    async with engine.edit(set_up=True) as draft:
        chosen = select_zone(draft.state, zone)
        moved = read_members(draft.state, members, "members")
        scene = assigned(showing.editable_scene(draft.state), chosen, moved)
        draft.state = draft.state.with_scene(scene)
    return zone_reply(engine, draft.state, chosen.id)


@command("Unassign LEDs", {required("members", "The LEDs that leave their zones"): MEMBERS})
async def unassign_leds(engine: Engine, members: list[Json]) -> Json:
    """Take LEDs out of every zone. The scene's `unassigned_behavior` says what they then show."""
    async with engine.edit(set_up=True) as draft:
        moved = read_members(draft.state, members, "members")
        scene = assigned(showing.editable_scene(draft.state), None, moved)
        draft.state = draft.state.with_scene(scene)
    return scene_document(draft.state, scene)
