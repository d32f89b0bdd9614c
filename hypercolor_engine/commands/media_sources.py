"""The arguments that make a layer show a picture."""

from typing import get_args

from msgspec.structs import replace

from ..model import schema
from ..model.errors import BadArgumentError, ConflictError, Json
from ..model.media import LoopMode, MediaSource, Playback, ScreenRegion, Viewport
from ..model.mixing import TARGETS
from ..model.scenes import Layer
from ..model.schema import optional
from ..model.state import State
from .arguments import BY_NAME, select_asset

_SMALLEST_SIDE = 0.02

ASSET_HELP = f"A picture, video, stream or camera of list_assets, {BY_NAME}"
PLAYBACK = {
    optional("playback", "How an animation or a video runs; keys that are left out stay"): {
        optional("speed", "1 is as recorded"): schema.number(*TARGETS["playback_speed"]),
        optional("loop_mode", "What happens at its end"): schema.one_of(*get_args(LoopMode)),
        optional("start_offset_secs", "Where it starts"): schema.number(0, 1e6),
        optional("auto_play", "Without this it stands still"): schema.BOOLEAN,
    }
}
VIEWPORT = {
    optional("x", "Its left edge", 0): schema.number(0, 1 - _SMALLEST_SIDE),
    optional("y", "Its top edge", 0): schema.number(0, 1 - _SMALLEST_SIDE),
    optional("width", "1 is all", 1): schema.number(_SMALLEST_SIDE, 1),
    optional("height", "1 is all", 1): schema.number(_SMALLEST_SIDE, 1),
}


def read_asset(state: State, query: str) -> MediaSource:
    """Return the source that the `asset` argument names."""
    return MediaSource(select_asset(state, query).id)


def read_viewport(given: Json) -> Viewport:
    """Return a rectangle, cut off at the picture's edges."""
    x, y = given["x"], given["y"]
    width, height = min(given["width"], round(1 - x, 9)), min(given["height"], round(1 - y, 9))
    return Viewport(x, y, width, height)


def read_screen_region(state: State, given: Json) -> ScreenRegion:
    """Return the source that the `screen_region` argument describes."""
    if state.screen is None:
        raise ConflictError("the screen is not captured; enable that with set_screen_capture")
    return ScreenRegion(read_viewport(given))


def with_playback(layer: Layer, given: Json) -> Layer:
    """Return the layer with the `playback` argument written."""
    if not isinstance(source := layer.source, MediaSource):
        raise BadArgumentError("playback", "only a layer that shows an asset has it")
    playback: Playback = replace(source.playback, **given)
    return replace(layer, source=replace(source, playback=playback))
