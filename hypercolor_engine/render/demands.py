"""Works out which feeds a plan needs, and at what size."""

import math
from collections import defaultdict
from collections.abc import Hashable, Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from time import monotonic

from ..effects.definition import Frame
from ..effects.raster import Raster
from ..inputs.media.feed import Feed, Need
from ..model.devices import Device
from ..model.layout import ASPECT, Matrix
from ..model.media import PIXEL_ART_SIZE, Asset, MediaSource, Playback, WebViewport
from ..model.scenes import Layer
from ..model.state import State
from .plan import Plan
from .rasters import RasterEffect, pixels_needed
from .sources import Source

# The rows of pixels across the canvas that LEDs get, in a picture that moves and in a still.
_MOVING_ROWS, _STILL_ROWS, _MOST_ROWS = 120, 240, 480
_LONGEST_MOVING, _LONGEST_STILL = 960, 2048
_USUAL_ASPECT = 16 / 9


@dataclass(eq=False)
class Slot:
    """Where a layer finds its picture."""

    source: MediaSource | WebViewport
    feed: Feed | None = None

    def __call__(self, _frame: Frame) -> Raster | None:
        return feed.raster if (feed := self.feed) else None


@dataclass
class Demand:
    """The layers that would share one feed, and when the last will have faded out."""

    slots: dict[Slot, Source] = field(default_factory=dict)
    need: Need = field(default_factory=lambda: Need(1))
    lights_leds: bool = False
    end: float = 0.0


def asset_of(source: object, state: State) -> Asset | None:
    """Return the asset that a source shows, if it has one that still exists."""
    return state.assets.get(source.asset_id) if isinstance(source, MediaSource) else None


def has_own_speed(layer: Layer) -> bool:
    """Tell whether a binding drives the layer's time."""
    return any(binding.target == "playback_speed" for binding in layer.bindings)


def _showing(state: State, plan: Plan) -> Iterator[tuple[Source, Device | None, float]]:
    """Yield each layer on each device, with when it will have faded out. Alerts come first."""
    now = monotonic()
    for is_base in (False, True):
        for output in plan.outputs.values():
            beneath = {part for *_, part in output.base}
            for *_, part in output.runs:
                look, fade = showing = part.showing.at(now)
                for source in showing.sources if (part in beneath) == is_base else ():
                    end = fade.end if fade and source not in look.stack else math.inf
                    yield source, output.device, end
    # Previews show the canvas where no device does. A picture costs nothing to keep for them.
    for source in plan.canvas.stack:
        if (asset := asset_of(source.layer.source, state)) and asset.kind == "image":
            yield source, None, math.inf


def demands_of(state: State, plan: Plan) -> dict[Hashable, Demand]:
    """Return what each feed must do, the most pressing first."""
    demands: dict[Hashable, Demand] = defaultdict(Demand)
    # Those that are fading out come last, so that they take no place from one that stays.
    for source, device, end in sorted(_showing(state, plan), key=lambda each: -each[2]):
        effect = source.setting.effect
        if isinstance(effect, RasterEffect) and isinstance(slot := effect.latest, Slot):
            asset = asset_of(slot.source, state)
            key: Hashable = slot.source
            if asset and (asset.is_live or asset.kind == "image"):
                key = MediaSource(asset.id, Playback())
            elif has_own_speed(source.layer):
                key = slot
            demand = demands[key]
            demand.slots.setdefault(slot, source)
            demand.need = max(demand.need, _need(source, asset, device, effect.fits_device))
            demand.lights_leds |= bool(device and device.placement)
            demand.end = max(demand.end, end)
    return demands


def _need(source: Source, asset: Asset | None, device: Device | None, fits_device: bool) -> Need:
    native = max(asset.width, asset.height) if asset and asset.width else _LONGEST_STILL
    aspect = asset.width / asset.height if asset and asset.width else _USUAL_ASPECT
    if native <= PIXEL_ART_SIZE:
        return Need(native)
    most = _LONGEST_MOVING if source.moves else _LONGEST_STILL
    if device and (screen := device.hardware.screen):
        from .screens import detailed_size

        size = detailed_size(screen, moves=source.moves)
        return Need(min(_pixels_needed(source.layer.transform, aspect, size), most), enlarges=True)
    rows: float = _MOVING_ROWS if source.moves else _STILL_ROWS
    if device and (place := device.placement) and isinstance(shape := place.topology, Matrix):
        width, height = (1, 1) if fits_device else (place.size.x * ASPECT, place.size.y)
        fine = max(shape.width / max(width, 0.01), shape.height / max(height, 0.01))
        rows = min(max(rows, math.ceil(fine)), _MOST_ROWS)
    needed = _pixels_needed(source.layer.transform, aspect, (rows * ASPECT, rows))
    return Need(min(needed, native, most))


_pixels_needed = lru_cache(maxsize=64)(pixels_needed)
