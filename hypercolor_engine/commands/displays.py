"""Commands for what displays show, and for the entities that their faces tell about."""

import asyncio
import base64
import time
from typing import TYPE_CHECKING

import msgspec
from msgspec.structs import replace

from ..effects.face import Face
from ..effects.faces.samples import sample_controls, sample_subjects
from ..effects.own import waiting_for_frames
from ..effects.pages.listings import PageEffect
from ..effects.samples import sample_senses
from ..engine import Engine
from ..inputs.subjects import encoded, is_entity
from ..model import schema
from ..model.devices import Device
from ..model.errors import BadArgumentError, ConflictError, Json
from ..model.scenes import Zone
from ..model.schema import optional, required
from ..model.selectors import reference
from ..model.subjects import Subject
from ..render.displays import Display
from ..store.assets import MediaError
from .arguments import BY_NAME, CONTROLS, DEVICE, read_controls
from .faces import face_document, select_display, select_face
from .preview import device_output
from .table import command

if TYPE_CHECKING:
    from PIL.Image import Image

_COVER_EDGE = 640
_SAMPLE_TIME_S = 4.1
_FIRST_PICTURE_S, _RETRY_S = 5.0, 0.05


@command("List displays", role="read")
async def list_displays(engine: Engine) -> Json:
    """List each display with the faces of its two scopes, and every face with its controls."""
    devices = engine.state.devices.values()
    return {
        "displays": [_display_document(engine, device) for device in devices if device.screen],
        "faces": [face_document(each) for each in engine.catalog if isinstance(each, Face)],
    }


def _display_document(engine: Engine, device: Device) -> Json:
    state, showing = engine.state, engine.displays.screens.get(device.id)
    in_force = state.face_of(device.id)
    document: Json = reference(device) | msgspec.to_builtins(device.screen)
    return document | {
        "default": _slot_document(state.default_faces.get(device.id)),
        "scene": _slot_document(state.active_scene.display_zone(device.id)),
        "live_scope": in_force and in_force[1],
        "last_controls": msgspec.to_builtins(state.face_controls.get(device.id, {})),
        "problem": showing and showing.fault,
    }


def _slot_document(zone: Zone | None) -> Json | None:
    if not zone or not zone.layers:
        return None
    source = zone.layers[0].effect
    return {"effect_id": source.effect_id, "controls": msgspec.to_builtins(source.controls)}


@command(
    "Get display picture",
    {
        **DEVICE,
        optional("effect_id", f"A face to try, {BY_NAME}, without applying it"): schema.TEXT,
        **CONTROLS,
        optional("size", "The most pixels on a side", 960): schema.integer(16, 2048),
    },
    role="read",
    # They can name any uploaded picture, and entities that no display is showing.
    control_only=("controls",),
)
async def get_display_picture(
    engine: Engine,
    device: str,
    size: int,
    effect_id: str | None = None,
    controls: Json | None = None,
) -> Json:
    """Return a JPEG of what a display shows, or of a face on it, with samples if it has no data.

    `controls` needs the role control.
    """
    chosen = select_display(engine.state, device)
    device_output(engine, chosen.id)
    display = engine.displays.screens[chosen.id]
    if effect_id is None:
        if controls is not None:
            raise BadArgumentError("controls", "it needs `effect_id` too")
        await engine.subjects.settled()
        return await asyncio.to_thread(lambda: _reply(_live(display), size))
    face = select_face(engine, effect_id)
    values = read_controls(engine.state, face, controls) or sample_controls(face.id)
    subjects = await engine.subjects.read(face.reads(values), engine.state.assets)
    if face.reads(values).isdisjoint(subjects):  # Samples beside real readings would mislead.
        subjects = await asyncio.to_thread(sample_subjects)
    senses = sample_senses(_SAMPLE_TIME_S)
    output = display.output._replace(face=(face, values), level=1, overlay=None)
    trial = Display(output, display.screen, lambda _now: senses, lambda: subjects)
    return await asyncio.to_thread(lambda: _reply(_tried(trial), size))


@waiting_for_frames()
def _live(display: Display) -> "Image":
    return display.draw(time.monotonic()).picture


@waiting_for_frames()
def _tried(display: Display) -> "Image":
    deadline = time.monotonic() + _FIRST_PICTURE_S
    try:
        while True:
            picture, _, fault = display.draw(time.monotonic())
            if fault:
                raise ConflictError(f"the face cannot be drawn: {fault}")
            if display.has_face or time.monotonic() > deadline:
                return picture
            time.sleep(_RETRY_S)
    finally:
        display.close()


def _reply(picture: "Image", size: int) -> Json:
    from ..render.preview import to_jpeg

    data, (width, height) = to_jpeg(picture.convert("RGB"), size)
    text = base64.b64encode(data).decode()
    return {"mime_type": "image/jpeg", "width": width, "height": height, "data": text}


@command(
    "Set entities",
    {
        required(
            "entities",
            "For each name, such as sensor.washer: `state` and any of `name`, `unit`, `value`, "
            "`min`, `max`, `attributes` and `picture` (in base64); null forgets it",
        ): schema.FREE_OBJECT
    },
    mcp=None,
)
async def set_entities(engine: Engine, entities: Json) -> Json:
    """Give faces the entities that they name. They are kept until the engine stops."""
    engine.subjects.push(await asyncio.to_thread(_read_entities, entities))
    return {"in_use": sorted(entities_in_use(engine) & entities.keys())}


def entities_in_use(engine: Engine) -> set[str]:
    """Return the entities that pages and faces want, even on displays that are off just now."""
    faces = (output.face for output in engine.plan.outputs.values() if output.face)
    names = {name for face, values in faces for name in face.reads(values) if is_entity(name)}
    effects = (source.setting.effect for source in engine.plan.shown)
    return names.union(*(each.page.entities for each in effects if isinstance(each, PageEffect)))


def _read_entities(entities: Json) -> dict[str, Subject | None]:
    subjects = {}
    for name, given in entities.items():
        try:
            if len(name) > 2 * schema.MAX_NAME_LENGTH:
                raise ValueError("the name is too long")
            subjects[name] = subject = msgspec.convert(given, Subject | None)
            if subject and subject.picture is not None:
                from ..store.pictures import read_picture

                picture = encoded(read_picture(subject.picture, _COVER_EDGE))
                subjects[name] = replace(subject, picture=picture)
        except (ValueError, msgspec.ValidationError, MediaError) as error:
            raise BadArgumentError("entities", f"{name[:40]!r}: {error}") from None
    return subjects
