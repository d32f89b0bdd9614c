"""Scenes, their zones and layers, and the light that a scene can store for a device."""

from typing import Any, Literal, Self
from uuid import uuid4

from msgspec import Struct, field
from msgspec.structs import replace

from ..color.spaces import Rgb
from .controls import Values, color_value
from .easing import Transition
from .layout import Unit
from .media import RasterSource
from .members import Member
from .mixing import Adjust, Blend, ControlBinding, LayerBinding, Transform

DEFAULT_SCENE_ID = "00000000-0000-0000-0000-000000000000"
SOLID_COLOR = "solid_color"
MAX_ZONES = 256
MAX_LAYERS = 64


def new_id() -> str:
    """Return an ID that has never been used."""
    return str(uuid4())


class EffectSource(Struct, frozen=True, tag_field="type", tag="effect"):
    """An effect, with the controls that differ from its defaults."""

    effect_id: str
    controls: Values = {}
    control_bindings: dict[str, ControlBinding] = {}
    preset_id: str | None = None


_NO_EFFECT = EffectSource("")


class ColorFill(Struct, frozen=True, tag_field="type", tag="color_fill"):
    """One colour, whose alpha adds to the layer's opacity."""

    rgba: tuple[Unit, Unit, Unit, Unit]


class Layer(Struct, frozen=True):
    """One entry of a zone's stack."""

    source: EffectSource | ColorFill | RasterSource
    id: str = field(default_factory=new_id)
    name: str | None = None
    blend: Blend = "replace"
    opacity: Unit = 1.0
    transform: Transform = Transform()
    adjust: Adjust = Adjust()
    bindings: tuple[LayerBinding, ...] = ()
    enabled: bool = True
    copied_from: str | None = None

    @property
    def run_id(self) -> str:
        """Copies share this, so that the picture goes on when one takes another's place."""
        return self.copied_from or self.id

    @property
    def effect(self) -> EffectSource:
        """The effect that draws it. A picture has none that the catalog lists."""
        if isinstance(self.source, ColorFill):
            return EffectSource(SOLID_COLOR, {"color": color_value(self.source.rgba)})
        return self.source if isinstance(self.source, EffectSource) else _NO_EFFECT

    @property
    def is_picture(self) -> bool:
        return isinstance(self.source, RasterSource)

    def copy(self) -> Self:
        return replace(self, id=new_id(), copied_from=self.run_id)


class Tone(Struct, frozen=True):
    """The colour that a light was last given. It is remembered while an effect runs."""

    rgb: Rgb = (1.0, 1.0, 1.0)
    kelvin: int | None = None
    rgbw: tuple[int, int, int, int] | None = None


class Zone(Struct, frozen=True):
    """A stack of layers: over its members, the LEDs that no other zone has, or one display."""

    name: str
    role: Literal["primary", "custom", "display"]
    id: str = field(default_factory=new_id)
    display_device_id: str | None = None
    layers: tuple[Layer, ...] = ()
    layers_version: int = 0
    controls_version: int = 0
    members: tuple[Member, ...] = ()
    description: str | None = None
    enabled: bool = True
    brightness: Unit = 1.0
    color: str | None = None
    tone: Tone = Tone()

    @property
    def look(self) -> Layer | None:
        """The layer that stands for the zone as a light: its lowest effect, or else picture."""
        for layer in self.layers:
            if layer.enabled and isinstance(layer.source, EffectSource):
                return layer
        return next((layer for layer in self.layers if layer.enabled and layer.is_picture), None)

    @property
    def level(self) -> float:
        return self.brightness * self.enabled

    def with_layers(self, *layers: Layer) -> Self:
        return replace(self, layers=layers, layers_version=self.layers_version + 1)

    def with_tuned_layer(self, tuned: Layer) -> Self:
        layers = tuple(tuned if layer.run_id == tuned.run_id else layer for layer in self.layers)
        return replace(self, layers=layers, controls_version=self.controls_version + 1)


class DeviceLight(Struct, frozen=True):
    """One device's own switch, brightness and look. Without a look it follows the scene."""

    on: bool = True
    brightness: Unit = 1.0
    look: Layer | None = None
    tone: Tone = Tone()


class Fallback(Struct, frozen=True):
    """LEDs outside every zone show this zone's layers."""

    fallback: str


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
    unassigned: tuple[Member, ...] = ()
    unassigned_behavior: Literal["off", "hold"] | Fallback = "off"
    layout_id: str | None = None
    transition: Transition = Transition()
    priority: int = 50
    metadata: dict[str, str] = {}

    @property
    def is_default(self) -> bool:
        return self.id == DEFAULT_SCENE_ID

    @property
    def primary(self) -> Zone:
        return next(zone for zone in self.zones if zone.role == "primary")

    def zone(self, zone_id: str) -> Zone | None:
        return next((zone for zone in self.zones if zone.id == zone_id), None)

    def display_zone(self, device_id: str) -> Zone | None:
        return next((zone for zone in self.zones if zone.display_device_id == device_id), None)

    def with_zone(self, zone: Zone) -> Self:
        """Replace the zone that has this ID, or add it."""
        zones = {existing.id: existing for existing in self.zones} | {zone.id: zone}
        return replace(self, zones=tuple(zones.values()))

    def with_zones_of(self, other: "Scene") -> Self:
        """Take copies of another scene's zones. The primary zone keeps its own ID."""
        zones = tuple(
            replace(
                zone,
                id=self.primary.id if zone.role == "primary" else zone.id,
                layers=tuple(layer.copy() for layer in zone.layers),
            )
            for zone in other.zones
        )
        behavior = other.unassigned_behavior
        if behavior == Fallback(other.primary.id):
            behavior = Fallback(self.primary.id)
        return replace(self, zones=zones, unassigned=other.unassigned, unassigned_behavior=behavior)

    def without_device(self, device_id: str) -> Self:
        """Forget a device. What never had it stays the same object, and need not be saved again."""

        def rest(members: tuple[Member, ...]) -> tuple[Member, ...]:
            return tuple(member for member in members if member.device_id != device_id)

        zones = tuple(
            zone if (left := rest(zone.members)) == zone.members else replace(zone, members=left)
            for zone in self.zones
            if zone.display_device_id != device_id
        )
        unassigned = rest(self.unassigned)
        if device_id not in self.lights and (zones, unassigned) == (self.zones, self.unassigned):
            return self
        lights = without(self.lights, device_id)
        return replace(self, zones=zones, unassigned=unassigned, lights=lights)


def without[V](mapping: dict[str, V], key: Any) -> dict[str, V]:
    """Return a copy of a mapping that lacks one key."""
    rest = mapping.copy()
    rest.pop(key, None)
    return rest
