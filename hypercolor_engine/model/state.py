"""Everything that survives a restart, as one immutable value."""

from collections.abc import Iterator
from typing import Literal, Self

from msgspec import Struct, field
from msgspec.structs import replace

from .addresses import host_and_port
from .alerts import Alert
from .controls import Values
from .desktop import InputChoice, ScreenChoice
from .devices import Device, Hardware
from .errors import ConflictError
from .layout import Placement, Unit, place, reshaped
from .library import Library
from .media import Asset, MediaLimits
from .scenes import DEFAULT_SCENE_ID, EffectSource, Layer, Scene, Tone, Zone, without
from .zoning import zoning_of

MAX_DEVICES = 1000
MAX_SCENES = 5000
MAX_LEDS = 1_000_000
DEFAULT_LAYOUT_ID = "default"


LONGEST_AUDIO_DELAY_S = 5

type AudioKind = Literal["device", "pulse", "sendspin", "snapcast", "url", "file"]


class AudioChoice(Struct, frozen=True):
    """The audio source that the user chose, never by an index.

    `source` is an input's name, a path, a URL or a server's host, and may hold a password. `name`
    is what may be shown. `player` is what the engine is called in a speaker group.
    """

    kind: AudioKind
    source: str
    name: str = ""
    port: int = 0
    player: str = ""

    @property
    def address(self) -> str:
        return host_and_port(self.source, self.port)


class ReceiverChoice(Struct, frozen=True):
    """Where the DDP receiver listens, to whom, and how long a frame stays (0: for ever)."""

    host: str
    port: int
    timeout_s: float
    sender: str | None = None


class Layout(Struct, frozen=True):
    """A named set of places, by device ID."""

    name: str
    id: str
    placements: dict[str, Placement] = {}


class FloorPlan(Struct, frozen=True):
    """The picture that the devices are shown over. `id` names its file."""

    id: str
    width: int
    height: int
    opacity: Unit = 0.4
    # A drawing on white paper is shown light on dark, so that LEDs can glow over it.
    inverted: bool = False


class Playing(Struct, frozen=True):
    """The playlist that is running, and its showing entry."""

    playlist_id: str
    position: int
    # The devices that its own scenes switched off, and so may switch on again.
    switched_off: frozenset[str] = frozenset()
    # The master brightness that it left, or None once a person has set another.
    brightness: float | None = None


class State(Struct, frozen=True):
    """The set-up and the showing look."""

    revision: int = 0
    scenes: dict[str, Scene] = field(
        default_factory=lambda: {DEFAULT_SCENE_ID: Scene("Default", DEFAULT_SCENE_ID, priority=0)}
    )
    active_scene_id: str = DEFAULT_SCENE_ID
    devices: dict[str, Device] = {}
    default_faces: dict[str, Zone] = {}
    # By device and face: the controls that it last had as the default, for when it is picked again.
    face_controls: dict[str, dict[str, Values]] = {}
    brightness: Unit = 1.0
    tone: Tone = Tone()
    paused: bool = False
    # Devices that stayed dark when another was switched on alone, until output is resumed.
    held_off: frozenset[str] = frozenset()
    audio: AudioChoice | None = None
    audio_delay_s: float = 0.0
    library: Library = Library()
    alerts: dict[str, Alert] = {}
    playing: Playing | None = None
    layouts: dict[str, Layout] = field(
        default_factory=lambda: {DEFAULT_LAYOUT_ID: Layout("Default", DEFAULT_LAYOUT_ID)}
    )
    layout_id: str = DEFAULT_LAYOUT_ID
    floor_plan: FloorPlan | None = None
    receiver: ReceiverChoice | None = None
    screen: ScreenChoice | None = None
    input: InputChoice | None = None
    limits_flashes: bool = True
    # The wall time at which each running timer began, by its layer's run ID.
    timers: dict[str, float] = {}
    mixes: dict[str, tuple[Layer, ...]] = {}
    # Whether the active scene was picked from the master light's effect list.
    is_scene_the_effect: bool = False
    assets: dict[str, Asset] = {}
    media_limits: MediaLimits = MediaLimits()

    def __post_init__(self) -> None:
        if not self.scenes.keys() >= {DEFAULT_SCENE_ID, self.active_scene_id}:
            raise ValueError("the default or the active scene is missing")
        if self.layout_id not in self.layouts:
            raise ValueError("the active layout is missing")
        if self.playing and self.playing.playlist_id not in self.library.playlists:
            raise ValueError("the running playlist is missing")

    @property
    def active_scene(self) -> Scene:
        return self.scenes[self.active_scene_id]

    @property
    def named_scenes(self) -> list[Scene]:
        return [scene for key, scene in self.scenes.items() if key != DEFAULT_SCENE_ID]

    @property
    def scene_look(self) -> Layer | None:
        """The lowest effect of the active primary zone."""
        return self.active_scene.primary.look

    def layers(self) -> Iterator[tuple[str, Layer]]:
        """Yield every layer of a scene, a device or an alert, after a few words on where it is."""
        for scene in self.scenes.values():
            where = f"the scene {scene.name!r}"
            for zone in scene.zones:
                for layer in zone.layers:
                    yield where, layer
            for light in scene.lights.values():
                if light.look:
                    yield where, light.look
        for device in self.devices.values():
            if device.light.look:
                yield f"the device {device.name!r}", device.light.look
        for alert in self.alerts.values():
            yield f"the alert {alert.id!r}", alert.layer

    def sources(self) -> Iterator[tuple[str, EffectSource]]:
        """Yield every stored use of an effect, in the same way."""
        yield from ((where, layer.effect) for where, layer in self.layers())
        for preset in self.library.presets.values():
            yield f"the preset {preset.name!r}", EffectSource(preset.effect_id, preset.controls)
        for playlist in self.library.playlists.values():
            for entry in playlist.entries:
                if isinstance(entry, EffectSource):
                    yield f"the playlist {playlist.name!r}", entry

    def look_of(self, device: Device) -> Layer | None:
        """Return a device's own look, or that of the zone in which its LEDs begin."""
        _, _, zone = zoning_of(self.active_scene).runs(device)[0]
        return device.light.look or (zone.look if zone else None)

    def is_switched_on(self, device: Device) -> bool:
        """Tell whether the device is on, leaving output power aside."""
        return device.light.on and device.id not in self.held_off

    def is_on(self, device: Device) -> bool:
        return not self.paused and self.is_switched_on(device)

    def face_of(self, device_id: str) -> tuple[Layer, Literal["scene", "default"]] | None:
        """Return the face in force on a display, and the scope that it comes from."""
        if (zone := self.active_scene.display_zone(device_id)) and zone.layers:
            return zone.layers[0], "scene"
        if zone := self.default_faces.get(device_id):
            return zone.layers[0], "default"
        return None

    def with_scene(self, scene: Scene) -> Self:
        """Add or replace a scene."""
        if scene.id not in self.scenes and len(self.scenes) >= MAX_SCENES:
            raise ConflictError(f"there are already {MAX_SCENES} scenes; delete one first")
        return replace(self, scenes=self.scenes | {scene.id: scene}, revision=self.revision + 1)

    def with_devices(self, *devices: Device) -> Self:
        """Add or replace devices."""
        return replace(self, devices=self.devices | {device.id: device for device in devices})

    def with_hardware(self, device: Device, hardware: Hardware) -> Self:
        """Add a device or record what is now known of it, and give its LEDs a place."""
        others = without(self.devices, device.id).values()
        if len(others) >= MAX_DEVICES:
            raise ConflictError(f"there are already {MAX_DEVICES} devices; remove one first")
        if sum(other.led_count for other in others) + hardware.shape.led_count > MAX_LEDS:
            raise ConflictError(f"the engine drives at most {MAX_LEDS} LEDs")
        placement, taken = device.placement, (d.placement for d in others if d.placement)
        if not hardware.shape.led_count:
            placement = None
        elif planned := device.planned:
            fits = planned.topology.led_count == hardware.shape.led_count
            placement = planned if fits else reshaped(planned, hardware.shape, taken)
            placement = replace(placement, position=planned.position)
            device = replace(device, planned=None)
        elif placement is None or (hardware != device.hardware and _is_as_placed(device)):
            placement = place(hardware.shape, taken, hardware.proportion)
        elif hardware.shape != device.hardware.shape:
            placement = reshaped(placement, hardware.shape, taken)
        state = self.with_devices(replace(device, hardware=hardware, placement=placement))
        # The primary zones hold every placed device, so a new place is a write to them.
        return replace(state, revision=self.revision + (placement != device.placement))

    def without_device(self, device_id: str) -> Self:
        """Forget a device, in every scene too."""
        return replace(
            self,
            revision=self.revision + 1,
            scenes={key: scene.without_device(device_id) for key, scene in self.scenes.items()},
            devices=without(self.devices, device_id),
            default_faces=without(self.default_faces, device_id),
            face_controls=without(self.face_controls, device_id),
            held_off=self.held_off - {device_id},
            layouts={
                key: replace(layout, placements=without(layout.placements, device_id))
                for key, layout in self.layouts.items()
            },
        )


def _is_as_placed(device: Device) -> bool:
    """Tell whether a device with true proportions is untouched, and so may follow new ones."""
    shape, proportion = device.hardware.shape, device.hardware.proportion
    return bool(proportion) and device.placement == place(shape, (), proportion)
