"""Running layers. Their time is continuous across changes of speed, tuning and pauses."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple

from ..effects.definition import Effect
from ..model.controls import ControlValue, Values
from ..model.mixing import AudioSignal, ConstantSignal, LayerBinding, SensorSignal, TimeSignal
from ..model.scenes import Layer, without
from ..model.sound import Sound

# An effect that has this switch gets it set while a bound sensor has no reading.
UNKNOWN = "unknown"

type Readings = Mapping[str, float]


class Clock(NamedTuple):
    """A time that runs at a rate."""

    rate: float
    since: float
    time_then: float = 0.0

    def at(self, now: float) -> float:
        return self.time_then + (now - self.since) * self.rate

    def with_rate(self, rate: float, now: float) -> "Clock":
        return self if rate == self.rate else Clock(rate, now, self.at(now))


class Drift:
    """The time that a layer has gained through a playback speed that changes with each frame."""

    def __init__(self) -> None:
        self.seconds = 0.0
        self._at: float | None = None

    def advance(self, time: float, speed: float) -> None:
        if self._at is None or time > self._at:
            self.seconds += 0 if self._at is None else (time - self._at) * (speed - 1)
            self._at = time


@dataclass(eq=False)
class Setting:
    """An effect with its controls. Its prepared shaders are kept for as long as this is."""

    effect: Effect
    controls: Values
    # The effect as `Effect.in_layer` gave it.
    drawer: Effect
    fault: str | None = None
    # Whether that fault is only for want of room, and may pass.
    is_waiting: bool = False


@dataclass(frozen=True, eq=False)
class Source:
    """A running layer. `bound` holds its bound controls, and `driven` its sensor-bound targets."""

    layer: Layer
    setting: Setting
    clock: Clock
    age: Clock
    bound: Mapping[str, float] = field(default_factory=dict)
    driven: Mapping[str, float] = field(default_factory=dict)
    drift: Drift = field(default_factory=Drift)

    @cached_property
    def live_bindings(self) -> list[LayerBinding]:
        return [b for b in self.layer.bindings if isinstance(b.source, AudioSignal | TimeSignal)]

    @property
    def moves(self) -> bool:
        is_lively = self.clock.rate or self.setting.effect.follows_senses or self.live_bindings
        return bool(self.age.rate and is_lively)

    @property
    def is_foreseeable(self) -> bool:
        """Tell whether its picture depends on nothing but the time and the sound."""
        effect = self.setting.effect
        return effect.is_pure and not effect.is_prompted and not self.live_bindings

    @property
    def listens(self) -> bool:
        is_bound = any(isinstance(each.source, AudioSignal) for each in self.live_bindings)
        return is_bound or self.setting.effect.audio_reactive

    def targets(self, now: float, sound: Sound) -> Mapping[str, float]:
        """Return the value of each target that a binding drives."""
        values = dict(self.driven)
        for binding in self.live_bindings:
            match binding.source:
                case TimeSignal() as wave:
                    values[binding.target] = binding.value(wave.at(self.age.at(now)))
                case AudioSignal(band=band):
                    level = getattr(sound, "overall" if band == "rms" else band)
                    values[binding.target] = binding.value(level)
        return values

    def frozen(self, now: float) -> "Source":
        if not self.age.rate:
            return self
        return replace(self, clock=self.clock.with_rate(0, now), age=self.age.with_rate(0, now))


def sensors_of(layer: Layer) -> set[str]:
    """Return the names of the sensors that a layer is bound to."""
    names = {each.source.name for each in layer.bindings if isinstance(each.source, SensorSignal)}
    return names | {each.sensor for each in layer.effect.control_bindings.values()}


def running(
    layer: Layer,
    effect: Effect,
    old: Source | None,
    now: float,
    readings: Readings,
    *,
    paused: bool = False,
    is_update: bool = False,
    time_so_far: float = 0.0,
) -> Source:
    """Return the source for a layer: the old one itself if nothing that shows has changed."""
    bound = _bound(layer, old, readings, is_update=is_update)
    controls = layer.effect.controls | _as_controls(layer, effect, bound)
    driven = _driven(layer, readings)
    pace = 0.0 if paused else 1.0
    rate = pace * effect.rate(controls) * driven.pop("playback_speed", 1)
    if old is None:
        clock, age = Clock(rate, now, time_so_far), Clock(pace, now)
        return Source(
            layer, Setting(effect, controls, effect.in_layer(None)), clock, age, bound, driven
        )
    setting = old.setting
    if setting.effect is not effect or _drawn(effect, setting.controls) != _drawn(effect, controls):
        setting = Setting(effect, controls, effect.in_layer(setting.drawer))
    new = (_mixing(layer), setting, rate, pace, bound, driven)
    if new == (
        _mixing(old.layer),
        old.setting,
        old.clock.rate,
        old.age.rate,
        old.bound,
        old.driven,
    ):
        return old
    clock, age = old.clock.with_rate(rate, now), old.age.with_rate(pace, now)
    return Source(layer, setting, clock, age, bound, driven, old.drift)


def _mixing(layer: Layer) -> object:
    alpha = getattr(layer.source, "rgba", None)
    bindings = layer.bindings, layer.effect.control_bindings
    return layer.blend, layer.opacity, layer.transform, layer.adjust, bindings, alpha


def _drawn(effect: Effect, controls: Values) -> Values:
    """Leave out the speed, where the clock applies it."""
    return without(controls, "speed") if effect.shares_controls else controls


def _bound(
    layer: Layer, old: Source | None, readings: Readings, *, is_update: bool
) -> dict[str, float]:
    values = {}
    for key, binding in layer.effect.control_bindings.items():
        present = old.bound.get(key) if old else None
        if (reading := readings.get(binding.sensor)) is not None:
            keeps = present is not None and not is_update
            values[key] = (
                present if present is not None and keeps else binding.next(present, reading)
            )
    return values


def _as_controls(layer: Layer, effect: Effect, bound: Mapping[str, float]) -> Values:
    values = {}
    bindings = layer.effect.control_bindings
    for control in effect.controls if bindings else ():
        if control.id == UNKNOWN and bindings.keys() - bound.keys():
            values[UNKNOWN] = ControlValue("boolean", True)
        if (value := bound.get(control.id)) is None:
            continue
        if control.widget == "slider":
            values[control.id] = control.accept(ControlValue("float", value))
        elif control.widget == "toggle":
            binding = bindings[control.id]
            middle = (binding.target_min + binding.target_max) / 2
            values[control.id] = ControlValue("boolean", value >= middle)
    return values


def _driven(layer: Layer, readings: Readings) -> dict[str, float]:
    values = {}
    for binding in layer.bindings:
        match binding.source:
            case ConstantSignal(value=value):
                values[binding.target] = binding.value(value)
            case SensorSignal(name=name) if name in readings:
                values[binding.target] = binding.value(readings[name])
    return values
