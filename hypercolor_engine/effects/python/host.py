"""Shows a user's Python effect: a thread relays frames to its child, and shaders take the latest.

The thread and the child exist only while frames are asked for.
"""

import itertools
import logging
import threading
from dataclasses import dataclass
from typing import Any
from weakref import WeakKeyDictionary, WeakValueDictionary

import numpy as np
from msgspec import structs

from ...color.spaces import Floats
from ...model.senses import without_presses
from ...waiting import Condition
from ..definition import Frame, Picture, Points, Shader
from ..kit import fill
from ..own import OwnEffect, OwnEffectError, may_wait
from .messages import Declaration, Draw, Load
from .process import Child, running
from .wire import Drawn

_IDLE_S = 3.0
_REMEMBERED = 64

type _Leds = tuple[int, bytes]

_LOGGER = logging.getLogger(__name__)


@dataclass(eq=False)
class _View:
    """One prepared shader."""

    number: int
    points: Points
    settings: dict[str, Any]
    is_preview: bool
    asked: Frame | None = None
    drawn: Frame | None = None
    colors: Floats | None = None

    @property
    def leds(self) -> _Leds:
        return len(self.points), self.points.led[:1].tobytes()


class Host:
    """Runs one version of one file. After a fault it stays switched off."""

    def __init__(self, load: Load) -> None:
        self.load = load
        self.fault: str | None = None
        self._numbers = itertools.count()
        self._changed = Condition()
        self._is_running = False
        self._views: WeakValueDictionary[int, _View] = WeakValueDictionary()
        self._wanted: WeakKeyDictionary[_View, Frame] = WeakKeyDictionary()
        # A new shader shows what its LEDs showed last, or moving a slider would blink them.
        self._stand_ins: dict[_Leds, Floats] = {}
        # Some callers prepare a shader for each frame, and drop it before the child has drawn it.
        self._newest: dict[_Leds, _View] = {}

    def prepare(self, at: Points, /, **settings: Any) -> Shader:
        view = _View(next(self._numbers), at, settings, is_preview=may_wait.get())
        black = fill(at, (0, 0, 0))
        with self._changed:
            self._views[view.number] = view
            if not view.is_preview:
                _remember(self._newest, view.leds, view)

        def shade(frame: Frame) -> Picture:
            colors = self._latest(view, frame._replace(triggers=without_presses(frame.triggers)))
            return black if colors is None else colors

        return shade

    def _latest(self, view: _View, frame: Frame) -> Floats | None:
        with self._changed:
            if not self.fault and not (view.asked and _is_same(view.asked, frame)):
                self._wanted[view] = view.asked = frame
                self._changed.notify_all()
                self._start()
            if view.is_preview:
                self._changed.wait_for(lambda: self.fault or view.drawn is view.asked)
            if self.fault:
                raise OwnEffectError(self.fault)
            return self._stand_ins.get(view.leds) if view.colors is None else view.colors

    def _start(self) -> None:
        if not self._is_running:
            threading.Thread(target=self._run, name="own effect", daemon=True).start()
            self._is_running = True

    def _run(self) -> None:
        try:
            with running(self.load) as (child, _):
                prepared: set[int] = set()
                while self._draw_next(child, prepared):
                    pass
        except Exception as error:  # noqa: BLE001 - A preview must never wait for a dead thread.
            _LOGGER.warning("%s is switched off: %s", self.load.filename, error)
            with self._changed:
                self.fault = str(error) or repr(error)
                self._stand_ins.clear()
                self._changed.notify_all()

    def _draw_next(self, child: Child, prepared: set[int]) -> bool:
        with self._changed:
            self._changed.wait_for(lambda: self._wanted, _IDLE_S)
            if (view := next(iter(self._wanted), None)) is None:
                self._is_running = False
                self._keep_stand_ins_in_use()
                return False
            frame = self._wanted.pop(view)
            prepared.intersection_update(self._views)
        prepare = None if view.number in prepared else (view.points, view.settings)
        drawn = child.ask(Draw(view.number, frame, prepare, prepared), Drawn)
        prepared.add(view.number)
        colors = np.frombuffer(drawn.colors, np.float32).reshape(len(view.points), 3)
        with self._changed:
            view.drawn, view.colors = frame, colors
            if not view.is_preview:
                _remember(self._stand_ins, view.leds, colors)
            self._changed.notify_all()
        return True

    def _keep_stand_ins_in_use(self) -> None:
        self._newest.clear()
        in_use = {view.leds for view in self._views.values()}
        self._stand_ins = {key: each for key, each in self._stand_ins.items() if key in in_use}


def _remember[T](recent: dict[_Leds, T], leds: _Leds, value: T) -> None:
    recent.pop(leds, None)
    recent[leds] = value
    if len(recent) > _REMEMBERED:
        del recent[next(iter(recent))]


def _is_same(a: Frame, b: Frame) -> bool:
    is_same_input = a.sound is b.sound and a.received is b.received and a.triggers == b.triggers
    return is_same_input and a.screen is b.screen and a.time == b.time


@dataclass(frozen=True, kw_only=True)
class PythonEffect(OwnEffect):
    """An effect whose frames come from a child process."""

    host: Host
    declaration: Declaration

    @property
    def follows_senses(self) -> bool:
        # Even a still picture arrives some frames after it was asked for.
        return True

    @property
    def takes_presses(self) -> bool:
        return False


def python_effect(load: Load, declaration: Declaration) -> PythonEffect:
    """Return the effect that a file has declared."""
    host = Host(load)
    return PythonEffect(
        **structs.asdict(declaration), prepare=host.prepare, host=host, declaration=declaration
    )
