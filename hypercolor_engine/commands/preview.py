"""The command that returns a picture of the lighting."""

import asyncio
import base64
import time

from ..effects.own import waiting_for_frames
from ..effects.sample_music import sound_at_level
from ..effects.samples import sample_senses
from ..engine import Engine
from ..model import schema
from ..model.errors import BadArgumentError, ConflictError, Json
from ..model.scenes import Layer
from ..model.schema import optional
from ..model.senses import Senses
from ..render.displays import Display
from ..render.looks import Look, Showing
from ..render.plan import Output, Plan
from ..render.sources import running
from .arguments import BY_NAME, CONTROLS, LOOK_HELP, read_trial, select_device
from .table import command

# Far enough into an effect that it has left its starting pose.
_SAMPLE_TIME_S, _TIMER_SAMPLE_S = 2.0, 240.0

type _Subject = Plan | Output | Showing | Display


@command(
    "Get preview",
    {
        optional("device", f"Show only this device, {BY_NAME}"): schema.TEXT,
        optional("effect", f"{LOOK_HELP}, to show without applying it"): schema.TEXT,
        **CONTROLS,
        optional("at_s", "The moment of the effect's own time to show"): schema.number(0, 1e8),
        optional("sound", "A made-up sound level to show the effect at"): schema.number(0, 1),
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
    at_s: float | None = None,
    sound: float | None = None,
) -> Json:
    """Return a PNG of the room as it is lit now, of one device, or of an effect to try."""
    if effect is not None:
        if device is not None:
            raise BadArgumentError("effect", "give either device or effect, not both")
        layer = Layer(read_trial(engine, effect, controls))
        chosen = engine.catalog.effect(layer)
        assert chosen
        time_s = (_TIMER_SAMPLE_S if chosen.is_timer else _SAMPLE_TIME_S) if at_s is None else at_s
        source = running(layer, chosen, None, 0, {}, paused=True, time_so_far=time_s)
        sampled = sample_senses(time_s)
        if sound is not None:
            sampled = sampled._replace(sound=sound_at_level(sound))
        elif engine.audio.sound.presence:
            sampled = sampled._replace(sound=engine.audio.sound)
        picture = await asyncio.to_thread(_picture, Showing(Look((source,), 1)), width, sampled)
        if source.setting.fault:
            raise ConflictError(f"the effect {chosen.id} failed: {source.setting.fault}")
        return picture
    for parameter, value in (("controls", controls), ("at_s", at_s), ("sound", sound)):
        if value is not None:
            raise BadArgumentError(parameter, "it needs `effect` too")
    await engine.media.settled()
    subject: _Subject = engine.plan if device is None else device_output(engine, device)
    if isinstance(subject, Output) and subject.device.hardware.screen:
        subject = engine.displays.screens[subject.device.id]
        await engine.subjects.settled()
    return await asyncio.to_thread(_picture, subject, width, engine.sense(time.monotonic()))


def device_output(engine: Engine, query: str) -> Output:
    """Return what a device shows, or refuse if that is not known."""
    device = select_device(engine.state, query)
    if device.released:
        raise ConflictError(f"{device.name!r} is released, so its picture is not known")
    if not device.hardware.frame_size:
        raise ConflictError(f"{device.name!r} has not answered yet, so its size is not known")
    return engine.plan.outputs[device.id]


@waiting_for_frames()
def _picture(subject: _Subject, width: int, senses: Senses) -> Json:
    from ..render import preview

    match subject:
        case Plan():
            image = preview.draw_room(subject, width, time.monotonic(), senses)
        case Output():
            image = preview.draw_device(subject, width, time.monotonic(), senses)
        case Display():
            picture, _, fault = subject.draw(time.monotonic())
            image = picture.convert("RGB")
            if fault:
                raise ConflictError(f"the face cannot be drawn: {fault}")
        case Showing():
            image = preview.draw_canvas(subject, width, time.monotonic(), senses)
    return {
        "mime_type": "image/png",
        "width": image.width,
        "height": image.height,
        "data": base64.b64encode(preview.to_png(image)).decode(),
    }
