"""Feeds that come as they happen: a stream, and a camera of Home Assistant."""

from contextlib import closing, suppress
from time import monotonic

import numpy as np

from ...model.media import Asset
from ...store.assets import MediaError
from . import video
from .feed import Feed, Need

_POLL_S = 0.1
# An address that gives one picture and ends is not asked more often than this.
_SHORTEST_SESSION_S = 1.0
# Some cameras send a key frame only every ten seconds.
_FIRST_PICTURE_S = 25.0
_CAMERA_RETRY_S = 10.0
_CAMERA_STALE_S = 15.0


class Stream(Feed):
    """Plays a URL, and connects again when that ends or stalls."""

    backend = "ffmpeg"

    def __init__(self, asset: Asset, need: Need) -> None:
        super().__init__(asset.name, need)
        self.url, self._codec = asset.url, asset.codec
        self.streamed_at: float | None = None

    def play(self) -> None:
        while not self.stopping.is_set():
            again_at = monotonic() + _SHORTEST_SESSION_S
            self.play_once()
            self.stopping.wait(again_at - monotonic())

    def play_once(self) -> None:
        """Return if it ended after some pictures, so that the last stays while it reconnects."""
        decoder = video.decode_stream(self.url, self.need.longest, self._codec)
        self.streamed_at, deadline = None, monotonic() + _FIRST_PICTURE_S
        with closing(decoder), suppress(EOFError):
            while self.url and not self.stopping.is_set():
                if (pixels := decoder.read(_POLL_S)) is not None:
                    self.streamed_at = monotonic()
                    self.show(pixels)
                    deadline = self.streamed_at + video.PATIENCE_S
                elif monotonic() > deadline:
                    raise MediaError("the stream has stopped sending pictures")
        if self.streamed_at is None and self.url and not self.stopping.is_set():
            raise MediaError(decoder.open_failure or "the stream has no pictures")


class Camera(Stream):
    """Plays the stream that the integration names, and the pictures that it sends meanwhile."""

    backend = "home_assistant"

    def __init__(self, asset: Asset, need: Need) -> None:
        super().__init__(asset, need)
        self.entity_id = asset.entity_id
        self._pictured_at = monotonic()

    @property
    def is_streaming(self) -> bool:
        return (at := self.streamed_at) is not None and monotonic() - at < 2

    def take_picture(self, picture: bytes) -> None:
        """Any thread but the event loop's may call this."""
        from ...store.pictures import read_picture

        longest, enlarges = self.need
        self.show(np.asarray(read_picture(picture, longest, enlarges=enlarges)))
        self._pictured_at = monotonic()

    def play(self) -> None:
        retry_at = 0.0
        while not self.stopping.wait(_POLL_S):
            if self.url and monotonic() >= retry_at:
                retry_at = monotonic() + _SHORTEST_SESSION_S
                try:
                    self.play_once()
                except MediaError:
                    retry_at = monotonic() + _CAMERA_RETRY_S
            self._pictured_at = max(self._pictured_at, self.streamed_at or 0)
            if monotonic() - self._pictured_at > _CAMERA_STALE_S:
                self.fail(f"Home Assistant gives no picture of {self.entity_id}")
