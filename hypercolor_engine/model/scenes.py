"""Scenes, their zones and layers, and the light that a scene can store for a device."""

from typing import Any, Literal, Self
from uuid import uuid4

from msgspec import Struct, field
from msgspec.structs import replace

from ..color.spaces import Rgb
from .controls import Values
from .layout import Unit

DEFAULT_SCENE_ID = "00000000-0000-0000-0000-000000000000"
DEFAULT_TRANSITION_MS = 1000


def new_id() -> str:
    """Return an ID that has never been used."""
    return str(uuid4())


class ControlBinding(Struct, frozen=True):
    """Marks a control as driven by a sensor, so that it is not written by accident."""

    sensor: str
    sensor_min: float
    sensor_max: float
    target_min: float
    target_max: float
    deadband: float = 0.0
    smoothing: float = 0.0


class EffectSource(Struct, frozen=True, tag_field="type", tag="effect"):
    """An effect, with the controls that differ from its defaults."""

    effect_id: str
    controls: Values = {}
    control_bindings: dict[str, ControlBinding] = {}


class Layer(Struct, frozen=True):
    """One entry of a zone's stack."""

    source: EffectSource
    id: str = field(default_factory=new_id)
    name: str | None = None
    blend: Literal["replace", "alpha"] = "replace"


class Zone(Struct, frozen=True):
    """A stack of layers: over every LED (primary), or over one display."""

    name: str
    role: Literal["primary", "display"]
    id: str = field(default_factory=new_id)
    display_device_id: str | None = None
    layers: tuple[Layer, ...] = ()
    layers_version: int = 0
    controls_version: int = 0

    def with_layers(self, *layers: Layer) -> Self:
        return replace(self, layers=layers, layers_version=self.layers_version + 1)

    def with_tuned_layer(self, tuned: Layer) -> Self:
        layers = tuple(tuned if layer.id == tuned.id else layer for layer in self.layers)
        return replace(self, layers=layers, controls_version=self.controls_version + 1)

    def copy(self) -> Self:
        """Return the same zone for another scene, where it and its layers need their own IDs."""
        layers = tuple(replace(layer, id=new_id()) for layer in self.layers)
        return replace(self, id=new_id(), layers=layers)


class Tone(Struct, frozen=True):
    """The colour that a light was last given. It is remembered while an effect runs."""

    rgb: Rgb = (1.0, 1.0, 1.0)
    kelvin: int | None = None


class DeviceLight(Struct, frozen=True):
    """One device's own switch, brightness and look. Without a look it follows the scene."""

    on: bool = True
    brightness: Unit = 1.0
    look: Layer | None = None
    tone: Tone = Tone()


class Scene(Struct, frozen=True):
    """A set-up for the whole rig. A saved one also holds the lights as they were."""

    name: str
    id: str = field(default_factory=new_id)
    description: str | None = None
    enabled: bool = True
    mutation_mode: Literal["live", "snapshot"] = "live"
    zones: tuple[Zone, ...] = field(default_factory=lambda: (Zone("Primary", "primary"),))
    activation_brightness: Unit | None = None
    lights: dict[str, DeviceLight] = {}
    tone: Tone | None = None

    @property
    def is_default(self) -> bool:
        return self.id == DEFAULT_SCENE_ID

    @property
    def primary(self) -> Zone:
        return next(zone for zone in self.zones if zone.role == "primary")

    def display_zone(self, device_id: str) -> Zone | None:
        return next((zone for zone in self.zones if zone.display_device_id == device_id), None)

    def with_zone(self, zone: Zone) -> Self:
        """Replace the zone that has this ID, or add it."""
        zones = {existing.id: existing for existing in self.zones} | {zone.id: zone}
        return replace(self, zones=tuple(zones.values()))


def without[V](mapping: dict[str, V], key: Any) -> dict[str, V]:
    """Return a copy of a mapping that lacks one key."""
    return {other: value for other, value in mapping.items() if other != key}
