"""An immutable description of what each device shows, as a function of time.

The event loop makes a new plan for each change, and any thread may draw from it.
"""

from dataclasses import dataclass
from typing import NamedTuple

from ..color.spaces import GAMMA
from ..effects.definition import Effect
from ..effects.face import Face
from ..effects.registry import Catalog
from ..model.controls import Values
from ..model.devices import Device
from ..model.scenes import Layer
from ..model.state import State

# The dimmest level at which a full channel still gets one step of 255.
DIMMEST_LEVEL = (1 / 255) ** (1 / GAMMA)
_MOST_LOOKS_IN_A_FADE = 3


@dataclass(frozen=True, eq=False, slots=True)
class Source:
    """A running effect. Its time is continuous across changes of speed and pauses."""

    effect: Effect
    controls: Values
    rate: float
    since: float
    time_then: float = 0.0

    @property
    def moves(self) -> bool:
        return self.rate > 0 or self.effect.audio_reactive

    def time(self, now: float) -> float:
        return self.time_then + (now - self.since) * self.rate


class Look(NamedTuple):
    """A source at a brightness. Without a source it is black."""

    source: Source | None
    level: float


BLACK = Look(None, 0.0)


class Fade(NamedTuple):
    """The looks that are fading out, each with its share of the picture at the start."""

    leaving: tuple[tuple[Look, float], ...]
    start: float
    end: float


class Showing(NamedTuple):
    """A look, perhaps still fading in."""

    look: Look
    fade: Fade | None = None

    def at(self, now: float) -> "Showing":
        """Return this without its fade if that is over."""
        return self if self.fade is None or now < self.fade.end else Showing(self.look)

    def shares(self, now: float) -> dict[Look, float]:
        """Return how much each look adds to the picture."""
        if self.fade is None or now >= self.fade.end:
            return {self.look: 1.0}
        progress = max(now - self.fade.start, 0) / (self.fade.end - self.fade.start)
        shares = {look: share * (1 - progress) for look, share in self.fade.leaving}
        shares[self.look] = shares.get(self.look, 0) + progress
        return shares

    def toward(self, look: Look, now: float, fade_s: float) -> "Showing":
        """Go to a look from whatever is showing, which may be the middle of another fade."""
        if look == self.look:
            return self.at(now)
        if now + fade_s <= now:
            return Showing(look)
        largest = sorted(self.shares(now).items(), key=lambda item: -item[1])
        largest = largest[:_MOST_LOOKS_IN_A_FADE]
        total = sum(share for _, share in largest)
        leaving = tuple((old, share / total) for old, share in largest)
        return Showing(look, Fade(leaving, now, now + fade_s))


class Output(NamedTuple):
    """One device's part of the plan. `level` is 0 when the device is off."""

    device: Device
    showing: Showing
    level: float
    face: tuple[Face, Values] | None

    def dark_in_s(self, now: float) -> float | None:
        """Return how soon the device is black and stays so, or None if it is lit."""
        look, fade = self.showing
        if look != BLACK or (self.face and self.level):
            return None
        return max(fade.end - now, 0) if fade else 0


@dataclass(frozen=True)
class Plan:
    """The output of every device that is not released, and the active scene's own picture."""

    outputs: dict[str, Output]
    sources: dict[str, Source]
    canvas: Look = BLACK

    @property
    def needs_sound(self) -> bool:
        looks = (self.canvas, *(output.showing.look for output in self.outputs.values()))
        return any(look.source and look.source.effect.audio_reactive for look in looks)

    def next(self, state: State, catalog: Catalog, now: float, fade_s: float = 0.0) -> "Plan":
        """Return the plan for a new state. A device whose look is unchanged carries on."""
        sources: dict[str, Source] = {}

        def look(layer: Layer | None, level: float) -> Look:
            if layer is None or (effect := catalog.effect(layer)) is None:
                return BLACK
            if layer.id not in sources:
                sources[layer.id] = self._source(layer, effect, now, paused=state.paused)
            return Look(sources[layer.id], level) if level else BLACK

        scene_look = state.scene_look
        outputs = {}
        for device in state.devices.values():
            if device.released:
                continue
            level = _visible(state.brightness * device.light.brightness * state.is_on(device))
            target = look(device.light.look or scene_look, level)
            before = self.outputs.get(device.id)
            showing = before.showing.toward(target, now, fade_s) if before else Showing(target)
            outputs[device.id] = Output(device, showing, level, _face(state, catalog, device))
        canvas = look(scene_look, _visible(state.brightness * (not state.paused)))
        return Plan(outputs, sources, canvas)

    def _source(self, layer: Layer, effect: Effect, now: float, *, paused: bool) -> Source:
        controls = layer.source.controls
        rate = 0.0 if paused else effect.rate(controls)
        if (old := self.sources.get(layer.id)) is None:
            return Source(effect, controls, rate, now)
        if (old.controls, old.rate) == (controls, rate):
            return old
        return Source(effect, controls, rate, now, old.time(now))


def _visible(level: float) -> float:
    return level and max(level, DIMMEST_LEVEL)


def _face(state: State, catalog: Catalog, device: Device) -> tuple[Face, Values] | None:
    assigned = device.hardware.screen and state.face_of(device.id)
    if assigned and (face := catalog.face(assigned[0])):
        return face, assigned[0].source.controls
    return None
