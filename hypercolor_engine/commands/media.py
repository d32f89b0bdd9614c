"""Commands that show assets, and what is reported of those that are showing."""

import asyncio
import time
from collections.abc import Iterator
from typing import get_args

from msgspec import to_builtins
from msgspec.structs import replace

from ..engine import Engine
from ..model import schema, showing
from ..model.errors import BadArgumentError, Json
from ..model.mixing import Fit, Transform
from ..model.scenes import MAX_ZONES, Layer, new_id
from ..model.schema import optional, required
from ..model.selectors import reference
from ..model.state import MAX_DEVICES
from ..store.assets import MediaError
from .arguments import BY_NAME, TRANSITION_S, select_device, select_zone
from .assets import CAMERA
from .documents import hidden_devices, why_unlit
from .media_sources import ASSET_HELP, PLAYBACK, read_asset, with_playback
from .table import command


@command(
    "Show asset",
    {
        required("asset", ASSET_HELP): schema.TEXT,
        optional("zones", f"Zones to show it in, {BY_NAME}"): schema.list_of(
            schema.TEXT, MAX_ZONES, fewest=1
        ),
        optional("devices", f"Devices that each show all of it, {BY_NAME}"): schema.list_of(
            schema.TEXT, MAX_DEVICES, fewest=1
        ),
        optional("fit", "How it fills them", "cover"): schema.one_of(*get_args(Fit)),
        **PLAYBACK,
        **TRANSITION_S,
    },
    role="control",
    destructive=True,
)
async def show_asset(
    engine: Engine,
    asset: str,
    fit: Fit,
    zones: list[str] | None = None,
    devices: list[str] | None = None,
    playback: Json | None = None,
    transition_s: float = 0,
) -> Json:
    """Show a picture, video, stream or camera on all lights or on some, and switch them on.

    No named scene is edited.
    """
    async with engine.edit() as draft:
        state, source = draft.state, read_asset(draft.state, asset)
        layer = with_playback(Layer(source, transform=Transform(fit=fit)), playback or {})
        chosen = [select_device(state, query, "devices") for query in devices or ()]
        if zones or not devices:
            named = [select_zone(state, query, "zones") for query in zones or ()]
            state = showing.leave_named_scene(state)
            for zone in named or [state.active_scene.primary]:
                # Of the copied zones, only the primary one has another ID.
                zone = state.active_scene.zone(zone.id) or state.active_scene.primary
                zone = replace(zone, enabled=True)
                state = showing.set_layers(state, zone, replace(layer, id=new_id()))
                state = showing.drop_own_looks(state, zone)
                state = showing.wake_zone(state, zone) if zones else showing.resume(state)
        for device in chosen:
            own = showing.with_light(state.devices[device.id], look=replace(layer, id=new_id()))
            state = showing.switch_device(state.with_devices(own), device.id, on=True)
        draft.state, draft.fade_s = engine.mixes.keeping(state, time.monotonic()), transition_s
    await engine.media.settled()
    shown = state.assets[source.asset_id]
    problem = next(filter(None, (feed.problem for feed in engine.media.feeds_of(shown))), None)
    hidden = hidden_devices(engine, state.active_scene.primary)["hidden_devices"]
    if zones or devices:
        reasons = ((device, why_unlit(engine, state.devices[device.id])) for device in chosen)
        hidden = [reference(device) | {"reason": reason} for device, reason in reasons if reason]
    return {"asset": reference(shown), "problem": problem, "hidden_devices": hidden}


@command(
    "Set media limits",
    {
        optional("max_video_producers", "Different videos at once"): schema.integer(1, 4),
        optional("max_livestream_producers", "Streams and cameras at once"): schema.integer(0, 2),
    },
)
async def set_media_limits(engine: Engine, **limits: int) -> Json:
    """Choose how many videos and live streams may play at once. At first that is 2 and 1."""
    async with engine.edit(set_up=True) as draft:
        draft.state = replace(draft.state, media_limits=replace(draft.state.media_limits, **limits))
    return {"limits": to_builtins(draft.state.media_limits)}


@command(
    "Feed camera",
    {
        **CAMERA,
        optional("url", "Its stream. It is kept only while the camera shows"): schema.STREAM_URL,
        optional("picture", "Its present picture in base64"): schema.BASE64,
    },
    mcp=None,
)
async def feed_camera(
    engine: Engine, entity_id: str, url: str | None = None, picture: bytes | None = None
) -> Json:
    """Give a showing camera its stream or a picture. Home Assistant calls this.

    Until the reply says `streaming`, it wants pictures, of `size` pixels on the longer side.
    """
    if (camera := engine.media.cameras.get(entity_id)) is None:
        return {"streaming": False, "size": None}
    camera.url = url or ""
    if picture and not camera.is_streaming:
        try:
            await asyncio.to_thread(camera.take_picture, picture)
        except MediaError as error:
            raise BadArgumentError("picture", str(error)) from None
    return {"streaming": camera.is_streaming, "size": camera.need.longest}


def media_sources(engine: Engine) -> Iterator[Json]:
    """Describe the health of each picture, video, stream and page that is showing."""
    for feed, users in engine.media.feeds.items():
        source: Json = {
            "source_id": f"media:{feed.title}",
            "kind": "media",
            "backend": feed.backend,
            "demanded": True,
            "active_consumer_count": users,
            "state": "failed" if feed.problem else "live" if feed.shown else "starting",
            "freshness": "fresh" if feed.raster else "awaiting_sample",
            "source_graph_generation": engine.state.revision,
            "session_generation": 1,
            "resource_count": int(feed.thread.is_alive()),
            "frames_shown": feed.shown,
        }
        if problem := feed.problem:
            message, is_retried = f"{feed.title} cannot be shown: {problem}", feed.thread.is_alive()
            source["issue"] = {"code": "cannot_show", "message": message, "retryable": is_retried}
        yield source
