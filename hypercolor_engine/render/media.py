"""Gives the plan its picture layers, and runs a feed for each while it shows.

Layers that show the same thing in the same way share a feed, and so stay in step.
"""

import asyncio
import math
from collections.abc import Callable, Hashable, Mapping
from contextlib import suppress
from dataclasses import replace
from functools import partial
from time import monotonic
from typing import NamedTuple

import numpy as np

from ..effects.definition import Frame
from ..effects.raster import Raster
from ..inputs.media.feed import Feed, Need, cropped
from ..inputs.media.light_copies import LightCopies
from ..inputs.media.live import Camera, Stream
from ..model.media import Asset, MediaSource, RasterSource, ScreenRegion, WebViewport
from ..model.media_limits import caps_of, group_of
from ..model.scenes import Layer
from ..model.state import State
from ..store.assets import AssetFiles
from .demands import Demand, Slot, asset_of, demands_of, has_own_speed
from .plan import Plan
from .rasters import RasterEffect
from .sources import Source

MOST_CLIPS = 8
_SETTLE_S, _LAST_FRAME_S = 3.0, 0.5


class _Recipe(NamedTuple):
    asset: Asset | None
    refusal: str | None


class _Running(NamedTuple):
    feed: Feed
    recipe: _Recipe
    users: int

    def shows(self, asset: Asset | None) -> bool:
        return bool(asset and (own := self.recipe.asset) and own.id == asset.id)


class Media:
    """Its methods are for the event loop. `replan` is called when a look must be drawn anew."""

    def __init__(self, files: AssetFiles, replan: Callable[[], None]) -> None:
        self._files, self._replan = files, replan
        self.light_copies = LightCopies(files)
        self._effects: dict[str, tuple[object, RasterEffect]] = {}
        self._running: dict[Hashable, _Running] = {}
        self._fade_end: asyncio.TimerHandle | None = None

    @property
    def feeds(self) -> dict[Feed, int]:
        """Each feed, and how many layers show it."""
        return {each.feed: each.users for each in self._running.values()}

    @property
    def cameras(self) -> dict[str, Camera]:
        return {feed.entity_id: feed for feed in self.feeds if isinstance(feed, Camera)}

    def feeds_of(self, asset: Asset) -> list[Feed]:
        return [each.feed for each in self._running.values() if each.shows(asset)]

    def effect(
        self, layer: Layer, assets: Mapping[str, Asset], *, own: bool
    ) -> RasterEffect | None:
        """Return what draws a layer that is a picture. A device's own look is fitted to it."""
        if not isinstance(source := layer.source, RasterSource):
            return None
        if (known := self._effects.get(layer.run_id)) is None or known[0] != (source, own):
            known = self._effects[layer.run_id] = (source, own), _effect(source, assets, own)
        return known[1]

    def follow(self, state: State, plan: Plan) -> None:
        if not self._effects and not self._running:
            return
        self._effects = {key: each for key, each in self._effects.items() if key in plan.sources}
        before, self._running = self._running, {}
        demands, loop = demands_of(state, plan), asyncio.get_running_loop()
        spare = [each for key, each in before.items() if key not in demands]
        for key, demand in demands.items():
            asset = asset_of(next(iter(demand.slots)).source, state)
            old = before.get(key)
            # A clip whose playback has changed keeps its decoder and its frames.
            if old is None and (old := next((r for r in spare if r.shows(asset)), None)):
                spare.remove(old)
            self._meet(key, demand, state, old)
        for feed in {each.feed for each in before.values()} - self.feeds.keys():
            feed.stopping.set()
            # Not at once, since a frame of the last plan may still be being drawn.
            loop.call_later(_LAST_FRAME_S, setattr, feed, "raster", None)
        if self._fade_end:
            self._fade_end.cancel()
        if (end := min((each.end for each in demands.values()), default=math.inf)) < math.inf:
            self._fade_end = loop.call_later(end - monotonic(), self.follow, state, plan)

    async def settled(self) -> None:
        """Wait a little for the first picture of each feed."""
        deadline = monotonic() + _SETTLE_S
        while monotonic() < deadline and not all(f.raster or f.problem for f in self.feeds):  # noqa: ASYNC110
            await asyncio.sleep(0.02)
        await asyncio.sleep(0)

    async def close(self) -> None:
        if self._fade_end:
            self._fade_end.cancel()
        feeds, self._running = self.feeds, {}
        for feed in feeds:
            feed.stopping.set()
        self.light_copies.close()
        for feed in feeds:
            if feed.thread.is_alive():
                await asyncio.to_thread(feed.ended.wait, 1)

    def _meet(self, key: Hashable, demand: Demand, state: State, old: _Running | None) -> None:
        slot, source = next(iter(demand.slots.items()))
        asset = asset_of(slot.source, state)
        recipe = _Recipe(asset, self._refusal(asset, state))
        if old and demand.end < math.inf:
            feed, recipe = old.feed, old.recipe
        elif (
            old and old.recipe == recipe and 1 <= old.feed.need.longest / demand.need.longest < 1.5
        ):
            feed = old.feed
        else:
            feed = self._new_feed(slot.source, demand.need, *recipe)
            # Until its own picture has come, so that a change of size does not blink.
            feed.raster = old.feed.raster if old and not feed.problem else None
        if isinstance(slot.source, MediaSource):
            feed.playback = slot.source.playback
        feed.clock, feed.lights_leds = partial(_clock, source), demand.lights_leds
        feed.on_health = partial(_hand_over, asyncio.get_running_loop(), self._redraw, feed)
        is_still = any(_is_still(each, feed) for each in demand.slots.values())
        feed.on_picture = feed.on_health if is_still else None
        for each in demand.slots:
            each.feed = feed
        self._running[key] = _Running(feed, recipe, len(demand.slots))
        if feed.thread.ident is None and not feed.problem:
            feed.thread.start()

    def _refusal(self, asset: Asset | None, state: State) -> str | None:
        """Commands hold a scene to the limits, but playlists, alerts and own looks are extra."""
        if asset is None or (group := group_of(asset)) is None:
            return None
        playing = [
            other.id
            for _, (other, refusal), _ in self._running.values()
            if other and not refusal and group_of(other) == group
        ]
        if len({asset.id, *playing}) > (cap := caps_of(state)[group]):
            return f"the limit for {group}s is {cap}; raise it with set_media_limits"
        return f"at most {MOST_CLIPS} layers play apart" if len(playing) >= MOST_CLIPS else None

    def _new_feed(
        self, source: MediaSource | WebViewport, need: Need, asset: Asset | None, why: str | None
    ) -> Feed:
        from ..inputs.media.clips import Animation, Still, Video

        if isinstance(source, WebViewport):
            from ..inputs.media.web import WebPage

            return WebPage(source, need)
        if asset is None:
            return _broken(source.asset_id, need, "the asset was deleted; remove its layer")
        if why:
            return _broken(asset.name, need, why)
        if asset.is_live:
            return (Camera if asset.kind == "camera" else Stream)(asset, need)
        self.light_copies.ensure(asset)
        clips = {"image": Still, "animation": Animation, "video": Video}
        return clips[asset.kind](asset, self._files, source.playback, need)

    def _redraw(self, feed: Feed) -> None:
        """A still look is drawn once, so a new picture must make a new look."""
        if feed in self.feeds:
            for key, (made_of, effect) in self._effects.items():
                if isinstance(effect.latest, Slot) and effect.latest.feed is feed:
                    self._effects[key] = made_of, replace(effect)
            self._replan()


def _broken(title: str, need: Need, problem: str) -> Feed:
    feed = Feed(title, need)
    feed.problem = problem
    return feed


def _hand_over(loop: asyncio.AbstractEventLoop, call: Callable[[Feed], None], feed: Feed) -> None:
    with suppress(RuntimeError):  # The engine has stopped.
        loop.call_soon_threadsafe(call, feed)


def _is_still(source: Source, feed: Feed) -> bool:
    """A live picture whose time is stopped is being held, and must not be drawn again."""
    return not source.clock.rate and (feed.is_file or not source.setting.effect.rate({}))


def _clock(source: Source) -> tuple[float, float]:
    time = source.clock.at(monotonic()) + source.drift.seconds
    return max(time, 0), source.clock.rate * (4 if has_own_speed(source.layer) else 1)


def _effect(source: RasterSource, assets: Mapping[str, Asset], own: bool) -> RasterEffect:
    match source:
        case MediaSource(playback=playback):
            asset = assets.get(source.asset_id)
            pace = playback.speed * playback.auto_play
            pace = 0 if asset is None or asset.kind == "image" else 1 if asset.is_live else pace
        case WebViewport():
            pace = source.render == "live"
        case ScreenRegion():
            pace = 0
    is_screen = isinstance(source, ScreenRegion)
    return RasterEffect(
        id=str(source.__struct_config__.tag),
        name="Media",
        description="",
        category="source" if is_screen else "utility",
        tags=("screen",) * is_screen,
        controls=(),
        latest=_region(source) if isinstance(source, ScreenRegion) else Slot(source),
        pace=pace,
        fits_device=own,
    )


def _region(source: ScreenRegion) -> Callable[[Frame], Raster | None]:
    last: tuple[object, Raster] | None = None

    def latest(frame: Frame) -> Raster | None:
        nonlocal last
        if (screen := frame.screen) is None:
            return None
        if (made := last) is None or made[0] is not screen:
            pixels = (screen * 255).round().astype(np.uint8)
            made = last = screen, Raster(cropped(pixels, source.viewport))
        return made[1]

    return latest
