"""The command that returns a picture of the lighting."""

import asyncio
import base64
import time

from ..engine import Engine
from ..model import schema
from ..model.errors import BadArgumentError, ConflictError, Json
from ..model.schema import optional
from ..model.selectors import select
from ..model.sound import Sound
from ..render.plan import Look, Output, Plan, Showing, Source
from .arguments import BY_NAME, CONTROLS, read_controls, select_effect
from .table import command

# Far enough into an effect that it has left its starting pose.
_SAMPLE_TIME_S = 2.0


@command(
    "Get preview",
    {
        optional("device", f"Show only this device, {BY_NAME}"): schema.TEXT,
        optional("effect", f"Show this effect without applying it, {BY_NAME}"): schema.TEXT,
        **CONTROLS,
        optional("width", "In pixels; a display keeps its own size", 640): schema.integer(16, 1280),
    },
    role="read",
)
async def get_preview(
    engine: Engine,
    width: int,
    device: str | None = None,
    effect: str | None = None,
    controls: Json | None = None,
) -> Json:
    """Return a PNG of the room as it is lit now, of one device, or of an effect to try."""
    subject: Plan | Output | Showing = engine.plan
    if effect is not None:
        if device is not None:
            raise BadArgumentError("effect", "give either device or effect, not both")
        chosen = select_effect(engine, effect, "effect")
        source = Source(chosen, read_controls(chosen, controls), 0, 0, _SAMPLE_TIME_S)
        subject = Showing(Look(source, 1))
    elif controls is not None:
        raise BadArgumentError("controls", "they need `effect` too")
    elif device is not None:
        subject = _output(engine, device)
    return await asyncio.to_thread(_picture, subject, width, engine.audio.sound)


def _output(engine: Engine, query: str) -> Output:
    device = select(engine.state.devices.values(), query, "device")
    if device.released:
        raise ConflictError(f"{device.name!r} is released, so its picture is not known")
    if not device.hardware.frame_size:
        raise ConflictError(f"{device.name!r} has not answered yet, so its size is not known")
    return engine.plan.outputs[device.id]


def _picture(subject: Plan | Output | Showing, width: int, sound: Sound) -> Json:
    from ..render import preview

    match subject:
        case Plan():
            image = preview.draw_room(subject, width, time.monotonic(), sound)
        case Output():
            image = preview.draw_device(subject, width, time.monotonic(), sound)
        case Showing():
            image = preview.draw_canvas(subject, width, time.monotonic(), sound)
    return {
        "mime_type": "image/png",
        "width": image.width,
        "height": image.height,
        "data": base64.b64encode(preview.to_png(image)).decode(),
    }
