"""Feeds of files: a still picture, an animation and a video."""

import math
from bisect import bisect_right
from contextlib import closing
from time import monotonic

import numpy as np
from msgspec.structs import replace

from ...effects.raster import Pixels
from ...model.media import Asset, Playback
from ...store.assets import AssetFiles, MediaError
from . import video
from .feed import Feed, Need

# What one clip may keep of its decoded frames.
_KEPT_BYTES = 48 * 2**20
_SHORTEST_WAIT_S, _LONGEST_WAIT_S = 1 / 60, 0.25
# Seeking costs a new ffmpeg, so for less than this the frames between are decoded.
_SEEK_S = 3.0
_REVERSED_RUN_S = 2.0


class Clip(Feed):
    """A file, shown at the place that its playback and the layer's time give."""

    is_file = True

    def __init__(self, asset: Asset, files: AssetFiles, playback: Playback, need: Need) -> None:
        super().__init__(asset.name, need)
        self.asset, self.playback = asset, playback
        self.file, self.light_copy = files.file(asset), files.light_copy(asset)
        self._showing: Pixels | None = None

    def show_until(self, pixels: Pixels | None, ahead_s: float) -> None:
        """Show a frame if it is new, and wait until the clip has moved on by so much."""
        if pixels is not None and pixels is not self._showing:
            self._showing = pixels
            self.show(pixels)
        wait_s = ahead_s / rate if (rate := self.clock()[1]) else math.inf
        self.stopping.wait(min(max(wait_s, _SHORTEST_WAIT_S), _LONGEST_WAIT_S))


class Still(Clip):
    """Decodes once."""

    def play(self) -> None:
        from ...store.pictures import read_picture

        longest, enlarges = self.need
        self.show(np.asarray(read_picture(self.file, longest, enlarges=enlarges)))


class Animation(Clip):
    """Decodes each frame when it is first due, and keeps it."""

    def play(self) -> None:
        from ...store.pictures import read_frames

        asset, (longest, enlarges) = self.asset, self.need
        zoom = math.sqrt(_KEPT_BYTES / (4 * asset.frames * asset.width * asset.height))
        longest = min(longest, int(zoom * max(asset.width, asset.height)))
        frames: list[Pixels] = []
        starts = [0.0]
        with closing(read_frames(self.file, longest, enlarges=enlarges)) as unread:
            while not self.stopping.is_set():
                place, direction = self.playback.place(self.clock()[0], asset.duration_s)
                if starts[-1] <= place and (frame := next(unread, None)):
                    frames.append(np.asarray(frame[0]))
                    starts.append(starts[-1] + frame[1])
                    continue
                index = min(bisect_right(starts, place), len(frames)) - 1
                ahead_s = abs(starts[index + (direction > 0)] - place) if direction else math.inf
                self.show_until(frames[index], ahead_s)


class Video(Clip):
    """Decodes as it goes. A short video is kept whole, and then needs no ffmpeg."""

    backend = "ffmpeg"

    def play(self) -> None:
        fps = self.asset.fps
        with closing(_Reel(self)) as reel:
            while not self.stopping.is_set():
                time, rate = self.clock()
                place, direction = self.playback.place(time, reel.count / fps)
                index = int(min(place * fps, reel.count - 1))
                pixels = reel.frame(index, direction)
                if pixels is not None and not (direction and rate):
                    reel.close()
                if pixels is not None or reel.latest is None:
                    place = self.playback.place(self.clock()[0], reel.count / fps)[0]
                    edge = (index + (direction > 0)) / fps
                    self.show_until(pixels, (edge - place) * direction if direction else math.inf)
                else:  # Better a late frame than none, where the machine cannot keep up.
                    self.show_until(reel.latest if direction > 0 else None, 0)


class _Reel:
    """A video's frames by number. ffmpeg only goes forwards, so going back takes them in runs."""

    def __init__(self, clip: Clip) -> None:
        asset, self._clip = clip.asset, clip
        self.count: float = round(asset.duration_s * asset.fps) or math.inf
        self.latest: Pixels | None = None
        shape = min(asset.width, asset.height) / max(asset.width, asset.height)
        self._room = int(_KEPT_BYTES / (clip.need.longest**2 * shape * (3 + asset.has_alpha)))
        self._run = max(min(self._room // 3, int(_REVERSED_RUN_S * asset.fps)), 1)
        self._kept: dict[int, Pixels] = {}
        self._decoder: video.Decoder | None = None
        self._first = self._next = 0
        self._moved_at, self._is_light = 0.0, False

    def frame(self, index: int, direction: int) -> Pixels | None:
        """Return a frame, or None if it has not come yet."""
        if self.count > self._room:
            reach = 2 * self._run if self._clip.playback.loop_mode == "ping_pong" else 1
            for far in [each for each in self._kept if abs(each - index) > reach]:
                del self._kept[far]
        into_run = index % self._run
        if index not in self._kept:
            self._decode(index, index - into_run if direction < 0 else index, _LONGEST_WAIT_S)
        elif direction < 0 and (start := index - into_run - self._run) >= 0:
            ahead = start + self._run - 1 - into_run
            if ahead not in self._kept:
                self._decode(ahead, start, 0)
        if len(self._kept) >= self.count:
            self.close()
        return self._kept.get(index)

    def close(self) -> None:
        if self._decoder:
            self._decoder.close()
            self._decoder = None

    def _decode(self, index: int, start: int, wait_s: float) -> None:
        clip, self.latest = self._clip, None
        # A child that has yet to give a frame is left to, or a slow seek would never end.
        is_far = index - self._next > _SEEK_S * clip.asset.fps and self._next > self._first
        is_light = clip.need.longest <= video.LIGHT_SIZE and clip.light_copy.exists()
        if self._decoder is None or index < self._next or is_far or is_light != self._is_light:
            self.close()
            file, asset = clip.file, clip.asset
            if is_light:
                file, asset = clip.light_copy, replace(asset, mime_type="video/webm")
            self._decoder = video.decode_file(file, asset, clip.need.longest, start)
            self._is_light = is_light
            self._first = self._next = start
            self._moved_at = monotonic()
        deadline = monotonic() + wait_s
        try:
            while self._next <= index:
                if (pixels := self._decoder.read(max(deadline - monotonic(), 0))) is None:
                    break
                self._kept[self._next] = self.latest = pixels
                self._next, self._moved_at = self._next + 1, monotonic()
        except EOFError:
            self._end()
        if monotonic() - self._moved_at > video.PATIENCE_S:
            raise MediaError("ffmpeg has stopped decoding it")

    def _end(self) -> None:
        """A file's header often overstates its length, or leaves it out."""
        assert self._decoder
        has_failed = self._decoder.has_failed
        self.close()
        if has_failed or not self._next:
            raise MediaError("ffmpeg could not decode it; the file may be damaged")
        self.count = self._next
