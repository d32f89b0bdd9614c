"""A page as an effect for LEDs, and as a face for displays."""

import itertools
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any

import numpy as np

from ...color.text import to_hex
from ...model.controls import Values
from ...model.devices import Screen
from ...model.errors import Json
from ..definition import Effect, Frame, Picture, Points, Shader
from ..face import Drawn, Face, FaceError, Moment, Renderer
from ..kit import fill
from ..own import OwnEffectError, Rewritable, may_wait
from ..raster import AreaSampler, Raster
from .page import Ask, Page

if TYPE_CHECKING:
    from PIL.Image import Image

    from .run import Run

_DENSE_POINTS = 8000

_versions = itertools.count()


@dataclass(frozen=True, kw_only=True)
class Scripted(Rewritable):
    """What a page is in the catalog. `obstacle` is why there is no browser for it."""

    page: Page
    obstacle: str | None

    @property
    def unavailable(self) -> str | None:
        fault = self.page.fault and f"it is switched off until it is rescanned: {self.page.fault}"
        return self.obstacle or fault


@dataclass(frozen=True, kw_only=True)
class PageEffect(Scripted, Effect):
    """Each layer has a tab of its own, which carries on when the layer's controls change."""

    shares_controls: bool = False
    is_detailed: bool = True

    @property
    def shows_screen(self) -> bool:
        return "screen" in self.page.wants

    @property
    def takes_presses(self) -> bool:
        return False

    def in_layer(self, before: Effect | None) -> Effect:
        is_same = isinstance(before, PageEffect) and before.page is self.page
        earlier = before.prepare if before and is_same else None
        run = earlier.run if isinstance(earlier, Preparer) else None
        return replace(self, prepare=Preparer(self.page, run))

    def shader(self, points: Points, overrides: Values) -> Shader:
        if self.obstacle:
            raise OwnEffectError(self.obstacle)
        return super().shader(points, overrides)


class Preparer:
    """Makes the shaders for one set of values of a run's controls."""

    def __init__(self, page: Page, run: "Run[Raster] | None" = None) -> None:
        from .run import Run

        self.run, self._version = run or Run(page, _as_raster), next(_versions)

    def __call__(self, at: Points, /, **settings: Any) -> Shader:
        sample, black, waits = AreaSampler(at), fill(at, (0, 0, 0)), may_wait.get()
        asked = (_control_values(settings), self._version, len(at) > _DENSE_POINTS)

        def shade(frame: Frame) -> Picture:
            raster = self.run.latest(Ask(frame, *asked), waits=waits)
            return black if raster is None else sample(raster).colors

        return shade


def _control_values(settings: dict[str, Any]) -> Json:
    """Return the settings with each colour as "#rrggbb"."""
    return {key: to_hex(it) if isinstance(it, list) else it for key, it in settings.items()}


def _as_raster(image: "Image") -> Raster:
    return Raster(np.asarray(image.convert("RGB"))).summed()


@dataclass(frozen=True, kw_only=True)
class PageFace(Scripted, Face):
    """Each display has a tab of its own size."""

    def renderer(self, screen: Screen, fps: int) -> Renderer:
        return _Renderer(self, screen, fps)

    def reads(self, overrides: Values) -> set[str]:
        return super().reads(overrides) | self.page.entities


class _Renderer:
    def __init__(self, face: PageFace, screen: Screen, fps: int) -> None:
        from .run import Run

        self._face, self._run = face, Run(face.page, lambda image: image, screen, fps)
        self._began: float | None = None
        self._picture: Image | None = None

    def draw(self, moment: Moment) -> Drawn:
        if self._face.obstacle:
            raise FaceError(self._face.obstacle)
        # Entrances are over after a second or two, and a preview should not be of one.
        waits = may_wait.get() and self._picture is None
        if self._began is None:
            self._began = moment.now - (2 if waits else 0)
        frame = Frame(moment.now - self._began, *moment.senses)
        ask = Ask(frame, _control_values(self._face.settings(moment.controls)))
        try:
            self._picture = self._run.latest(ask, waits=waits)
        except OwnEffectError as error:
            raise FaceError(str(error)) from None
        return Drawn(self._picture, 0)

    def close(self) -> None:
        self._run.close()
