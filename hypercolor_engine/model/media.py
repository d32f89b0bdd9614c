"""Users' pictures, videos, streams and cameras, and the layer sources that are pictures."""

from typing import Literal

from msgspec import Struct

from .addresses import origin
from .layout import Unit

MAX_ASSETS = 1000
# A picture with no more pixels on a side is never smoothed.
PIXEL_ART_SIZE = 128
STREAM_TYPE = "application/vnd.hypercolor.stream-url"

type AssetKind = Literal["image", "animation", "video", "stream", "camera"]
LoopMode = Literal["none", "loop", "ping_pong"]
Render = Literal["live", "snapshot"]


class Asset(Struct, frozen=True, omit_defaults=True):
    """A file in the media folder, a stream or a camera. Its size is as it is seen, upright."""

    id: str
    name: str
    kind: AssetKind
    mime_type: str
    width: int = 0
    height: int = 0
    size_bytes: int = 0
    duration_s: float = 0.0
    frames: int = 0
    fps: float = 0.0
    codec: str = ""
    has_alpha: bool = False
    # A stream's URL may hold a password, and is never shown.
    url: str = ""
    entity_id: str = ""

    @property
    def is_live(self) -> bool:
        return self.kind in ("stream", "camera")


class Playback(Struct, frozen=True):
    """How an animation or a video runs. Without `auto_play` it stands still."""

    speed: float = 1.0
    loop_mode: LoopMode = "loop"
    start_offset_secs: float = 0.0
    auto_play: bool = True

    def place(self, time: float, duration_s: float) -> tuple[float, int]:
        """Return the seconds into the clip, and its direction: 1, -1, or 0 once it has ended."""
        time += self.start_offset_secs
        if time < duration_s or self.loop_mode == "loop":
            return time % duration_s, 1
        if self.loop_mode == "none":
            return duration_s, 0
        time %= 2 * duration_s
        return (time, 1) if time < duration_s else (2 * duration_s - time, -1)


class Viewport(Struct, frozen=True):
    """A part of a picture."""

    x: Unit = 0.0
    y: Unit = 0.0
    width: Unit = 1.0
    height: Unit = 1.0


class MediaSource(Struct, frozen=True, tag_field="type", tag="media"):
    """An asset."""

    asset_id: str
    playback: Playback = Playback()


class ScreenRegion(Struct, frozen=True, tag_field="type", tag="screen_region"):
    """A part of the captured screen."""

    viewport: Viewport = Viewport()


class WebViewport(Struct, frozen=True, tag_field="type", tag="web_viewport"):
    """A part of a web page. The URL may hold a password, and is never shown."""

    url: str
    viewport: Viewport = Viewport()
    render: Render = "live"

    @property
    def origin(self) -> str:
        return origin(self.url)


class MediaLimits(Struct, frozen=True):
    """How many different videos and live streams a scene may show."""

    max_video_producers: int = 2
    max_livestream_producers: int = 1


RasterSource = MediaSource | ScreenRegion | WebViewport
