"""How a layer meets what is below it: its blend, place and colour, and what drives them."""

import math
from typing import Literal

from msgspec import Struct

from .layout import Xy

Blend = Literal[
    "replace",
    "alpha",
    "add",
    "screen",
    "multiply",
    "overlay",
    "soft_light",
    "color_dodge",
    "difference",
    "tint",
    "luma_reveal",
]
Fit = Literal["contain", "cover", "stretch", "tile", "mirror"]
Band = Literal["bass", "mid", "treble", "rms", "peak", "beat_pulse", "onset_pulse"]
Wave = Literal["sine", "triangle", "saw", "square"]

# What a layer binding can drive, each with its range.
TARGETS: dict[str, tuple[float, float]] = {
    "opacity": (0, 1),
    "brightness": (0, 4),
    "saturation": (0, 4),
    "hue_shift": (-3600, 3600),
    "tint_strength": (0, 1),
    "contrast": (-1, 1),
    "scale_x": (0.01, 16),
    "scale_y": (0.01, 16),
    "rotation": (-20 * math.pi, 20 * math.pi),
    "playback_speed": (0, 16),
}


class Transform(Struct, frozen=True):
    """Where the layer's centre lies, its size, and its clockwise turn in radians."""

    anchor: Xy = Xy(0.5, 0.5)
    scale: tuple[float, float] = (1.0, 1.0)
    rotation: float = 0.0
    fit: Fit = "cover"


class Adjust(Struct, frozen=True):
    """Changes to the layer's colours. `hue_shift` is in degrees."""

    brightness: float = 1.0
    saturation: float = 1.0
    hue_shift: float = 0.0
    tint: tuple[float, float, float, float] = (1.0, 1.0, 1.0, 1.0)
    tint_strength: float = 0.0
    contrast: float = 0.0


class _Signal(Struct, frozen=True, forbid_unknown_fields=True, tag_field="kind"):
    pass


class AudioSignal(_Signal, frozen=True, tag="audio_band"):
    """A level of the sound, from 0 to 1."""

    band: Band


class SensorSignal(_Signal, frozen=True, tag="sensor"):
    """A host sensor, or a value that a caller pushes."""

    name: str


class TimeSignal(_Signal, frozen=True, tag="time"):
    """A wave from 0 to 1. All start at 0."""

    rate_hz: float
    wave: Wave = "sine"

    def at(self, seconds: float) -> float:
        turn = seconds * self.rate_hz % 1
        match self.wave:
            case "sine":
                return 0.5 - 0.5 * math.cos(math.tau * turn)
            case "triangle":
                return 1 - abs(2 * turn - 1)
            case "saw":
                return turn
            case "square":
                return float(turn >= 0.5)


class ConstantSignal(_Signal, frozen=True, tag="constant"):
    """A fixed number."""

    value: float


class RangeMap(Struct, frozen=True):
    """A straight line from one range onto another."""

    source_min: float = 0.0
    source_max: float = 1.0
    target_min: float = 0.0
    target_max: float = 1.0
    clamp: bool = True

    def __call__(self, value: float) -> float:
        share = (value - self.source_min) / (self.source_max - self.source_min)
        share = min(max(share, 0), 1) if self.clamp else min(max(share, -1e9), 1e9)
        return self.target_min + share * (self.target_max - self.target_min)


class LayerBinding(Struct, frozen=True):
    """Drives one of TARGETS, in place of the layer's own value."""

    target: str
    source: AudioSignal | SensorSignal | TimeSignal | ConstantSignal
    map: RangeMap = RangeMap()

    def value(self, signal: float) -> float:
        low, high = TARGETS[self.target]
        return min(max(self.map(signal), low), high)


class ControlBinding(Struct, frozen=True):
    """Drives one of an effect's controls from a sensor."""

    sensor: str
    sensor_min: float
    sensor_max: float
    target_min: float
    target_max: float
    deadband: float = 0.0
    smoothing: float = 0.0

    def next(self, present: float | None, reading: float) -> float:
        """Return the control's value after one update."""
        line = RangeMap(self.sensor_min, self.sensor_max, self.target_min, self.target_max)
        target = line(reading)
        if present is None:
            return target
        if abs(target - present) <= self.deadband:
            return present
        return round(present + (target - present) * (1 - self.smoothing), 9)
