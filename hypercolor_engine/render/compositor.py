"""Draws a stack of layers at any points. A layer that fails is left out, and the others go on."""

import logging
from collections.abc import Callable, Mapping
from functools import cache
from typing import cast

import numpy as np
from msgspec.structs import replace

from ..color.spaces import Floats
from ..effects.definition import Frame, Paletted, Picture, Points, Shader, to_colors
from ..effects.kit import fill
from ..effects.own import NoRoomError
from ..effects.raster import Sample
from ..model.mixing import Adjust, Transform
from ..model.scenes import ColorFill
from ..model.senses import Senses
from .blending import adjusted, blend
from .looks import Stack
from .rasters import RasterEffect, RasterShader
from .sources import Setting, Source
from .transforms import transformed

_AS_IT_IS, _IN_PLACE = Adjust(), Transform()
_ADJUSTABLE = frozenset(Adjust.__struct_fields__)

_LOGGER = logging.getLogger(__name__)

type Draw = Callable[[float, Senses], Picture]
type _Prepared = tuple[Transform, Shader | RasterShader, Floats | None]


class Shaders:
    """Prepared shaders. Most changes of plan need no new one, so each hands them to the next."""

    def __init__(self, earlier: "Shaders | None" = None) -> None:
        self._earlier = earlier._prepared if earlier else {}
        self._prepared: dict[tuple[Setting, Points], _Prepared] = {}

    def get(self, setting: Setting, points: Points, transform: Transform) -> _Prepared:
        key = (setting, points)
        prepared = self._prepared.get(key) or self._earlier.get(key)
        if prepared is None or prepared[0] != transform:
            prepared = _prepare(setting, points, transform)
        self._prepared[key] = prepared
        return prepared

    def forget_earlier(self) -> None:
        self._earlier = {}


def _prepare(setting: Setting, points: Points, transform: Transform) -> _Prepared:
    if isinstance(setting.effect, RasterEffect):
        return transform, setting.effect.placed(points, transform), None
    at, inside = (points, None) if transform == _IN_PLACE else transformed(points, transform)
    return transform, setting.drawer.shader(at, setting.controls), inside


def recolored(picture: Picture, change: Callable[[Floats], Floats]) -> Picture:
    """Change each colour of a picture, in its table if that is less work."""
    if isinstance(picture, Paletted) and len(picture.table) <= len(picture.indexes):
        return picture._replace(table=change(picture.table))
    return change(to_colors(picture))


def compose(stack: Stack, points: Points, shaders: Shaders) -> Draw:
    """Return the function that draws the stack."""
    layers = [_LayerPainter(source, points, shaders) for source in stack]
    # Nothing shows through a layer that hides everything, unless that layer fails.
    top = max((index for index, layer in enumerate(layers) if layer.hides_all), default=0)
    above, black = layers[top:], fill(points, (0, 0, 0))
    beneath = cache(lambda: compose(stack[:top], points, shaders)) if top else None

    def draw(now: float, senses: Senses) -> Picture:
        picture: Picture | None = None
        for layer in above:
            picture = layer.over(picture, now, senses)
            if beneath and layer.has_failed and layer is above[0]:
                picture = beneath()(now, senses)
        return black if picture is None else picture

    return draw


class _LayerPainter:
    def __init__(self, source: Source, points: Points, shaders: Shaders) -> None:
        layer = source.layer
        self._source, self._points, self._shaders = source, points, shaders
        self._alpha = layer.source.rgba[3] if isinstance(layer.source, ColorFill) else 1.0
        self._is_driven = bool(layer.bindings)
        is_opaque = layer.blend == "alpha" and layer.opacity * self._alpha == 1
        is_whole = layer.transform == _IN_PLACE and not self._is_driven
        is_whole &= not isinstance(source.setting.effect, RasterEffect)
        self.hides_all = is_whole and (is_opaque or layer.blend == "replace")
        self._is_plain = self.hides_all and layer.opacity * self._alpha == 1
        self._is_plain &= layer.adjust == _AS_IT_IS
        self._shader: Shader | None = None

    @property
    def has_failed(self) -> bool:
        return self._source.setting.fault is not None

    def over(self, below: Picture | None, now: float, senses: Senses) -> Picture | None:
        setting = self._source.setting
        if setting.fault is not None and not setting.is_waiting:
            return below
        try:
            picture = (
                self._plain(now, senses) if self._is_plain else self._mixed(below, now, senses)
            )
        except Exception as error:  # noqa: BLE001 - One effect must not stop the others.
            if setting.fault != (fault := str(error) or type(error).__name__):
                _LOGGER.warning("The effect %s is left out: %r", setting.effect.id, error)
            setting.fault, setting.is_waiting = fault, isinstance(error, NoRoomError)
            return below
        if setting.is_waiting:
            setting.fault, setting.is_waiting = None, False
        return picture

    def _plain(self, now: float, senses: Senses) -> Picture:
        source = self._source
        if self._shader is None:
            prepared = self._shaders.get(source.setting, self._points, _IN_PLACE)
            self._shader = cast(Shader, prepared[1])
        return self._shader(Frame(source.clock.at(now) + source.drift.seconds, *senses))

    def _mixed(self, below: Picture | None, now: float, senses: Senses) -> Picture | None:
        source, layer = self._source, self._source.layer
        driven = source.targets(now, senses.sound) if self._is_driven else {}
        time = source.clock.at(now)
        if "playback_speed" in driven:
            source.drift.advance(time, driven["playback_speed"])
        transform = _driven_transform(layer.transform, driven)
        _, shader, inside = self._shaders.get(source.setting, self._points, transform)
        if (picture := shader(Frame(time + source.drift.seconds, *senses))) is None:
            return below
        if isinstance(picture, Sample):
            inside, picture = picture.alpha, picture.colors

        adjust = replace(layer.adjust, **{key: driven[key] for key in _ADJUSTABLE & driven.keys()})
        if adjust != _AS_IT_IS:
            picture = recolored(picture, lambda colors: adjusted(colors, adjust))
        opacity = driven.get("opacity", layer.opacity) * self._alpha
        if inside is None and (
            layer.blend == "replace" or (below is None and layer.blend == "alpha")
        ):
            return recolored(picture, lambda colors: colors * np.float32(opacity))
        colors = to_colors(picture)
        base = np.zeros_like(colors) if below is None else to_colors(below)
        return blend(layer.blend, base, colors, opacity, inside)


def _driven_transform(transform: Transform, driven: Mapping[str, float]) -> Transform:
    if not driven:
        return transform
    scale = (driven.get("scale_x", transform.scale[0]), driven.get("scale_y", transform.scale[1]))
    return replace(transform, scale=scale, rotation=driven.get("rotation", transform.rotation))
