"""LedFx's config.json: its devices, and with them its scenes, presets and playlists."""

from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache
from typing import Annotated, Any

import numpy as np
from msgspec import Meta, Struct, field
from msgspec.structs import replace

from ..model.devices import Device
from ..model.errors import Json
from ..model.layout import MAX_DEVICE_LEDS
from ..model.library import MAX_ENTRIES, Library, Playlist, Preset
from ..model.members import Member
from ..model.scenes import MAX_ZONES, Layer, Scene, Zone
from ..model.schema import tidy_name
from ..model.state import MAX_DEVICES, MAX_SCENES
from .bundle import Bundle, Names, UnreadableError, counted, stable_id
from .documents import typed
from .ledfx_devices import device_of
from .ledfx_effects import Effect, Looks

_LABEL = "LedFx"
_MOST_RUNS = 200_000
_UNREAD = {
    "audio": ("Audio source", "Choose the source here; LedFx stores only its number."),
    "integrations": ("Integrations", "They have no counterpart here."),
    "user_colors": ("Named colours", "The looks that use them keep their colours."),
}

type _Led = Annotated[int, Meta(ge=0, lt=MAX_DEVICE_LEDS)]
type _Duration = Annotated[float, Meta(ge=0, le=7 * 86400_000)]


class _Device(Struct):
    id: str
    type: str
    config: dict[str, Any] = {}


class _Run(Struct, array_like=True):
    device: str
    first: _Led
    last: _Led
    is_inverted: bool = False


class _VirtualSettings(Struct):
    name: str = ""
    rows: int = 1
    max_brightness: Annotated[float, Meta(ge=0, le=1)] = 1.0


class _Virtual(Struct):
    id: str
    segments: list[_Run] = []
    config: _VirtualSettings = field(default_factory=_VirtualSettings)
    is_device: str | bool | None = None
    effect: Effect | None = None
    active: bool = True


class _Scene(Struct):
    name: str = ""
    virtuals: dict[str, Effect] = {}


class _Preset(Struct):
    name: str = ""
    config: dict[str, Any] = {}


class _Item(Struct):
    scene_id: str
    duration_ms: _Duration | None = None


class _Playlist(Struct):
    name: str = ""
    items: list[_Item] = []
    default_duration_ms: _Duration | None = None
    mode: str = "sequence"


class _Config(Struct):
    devices: Annotated[list[_Device], Meta(max_length=10 * MAX_DEVICES)] = []
    virtuals: Annotated[list[_Virtual], Meta(max_length=10 * MAX_DEVICES)] = []
    scenes: Annotated[dict[str, _Scene], Meta(max_length=MAX_SCENES)] = {}
    playlists: Annotated[dict[str, _Playlist], Meta(max_length=1000)] = {}
    user_presets: dict[str, dict[str, _Preset]] = {}
    user_gradients: dict[str, str] = {}
    user_colors: dict[str, str] = {}


def read(document: Json) -> Bundle:
    """Read everything that has a counterpart here, and name the rest."""
    config, bundle = typed(document, _Config), Bundle("ledfx", "LedFx configuration")
    looks = Looks(bundle, config.user_gradients, config.user_colors)
    devices = _devices(config, bundle)
    zoner = _Zoner(config.virtuals, devices, looks, bundle)
    names, scenes = Names(), {}
    running = {each.id: each.effect or Effect() for each in config.virtuals if each.active}
    if layout := zoner.scene(names.take(_LABEL, ""), "", running, keeps_dark_zones=True):
        bundle.notes.append(f"The scene {_LABEL} has the virtuals as zones, with what they showed.")
    for key, each in config.scenes.items():
        name = names.take(each.name or key, "Scene")
        effects = {at: _with_preset(effect, config) for at, effect in each.virtuals.items()}
        if scene := zoner.scene(name, f"scene {key}", effects):
            scenes[key] = scene
        else:
            bundle.omit("scene", name, "None of its effects or devices carries over.")
    presets = {each.id: each for each in _presets(config, looks, bundle)}
    playlists = {each.id: each for each in _playlists(config, scenes, bundle)}
    bundle.state = replace(
        bundle.state,
        devices={device.id: device for device in devices.values()},
        scenes=bundle.state.scenes | {s.id: s for s in (layout, *scenes.values()) if s},
        library=Library(looks.palettes, presets, playlists=playlists),
    )
    if devices:
        bundle.notes.append("LedFx has no room coordinates, so arrange the devices afterwards.")
    if presets or scenes or layout:
        bundle.notes.append("Each effect becomes one of the same kind, and keeps only its colours.")
    for key, (name, reason) in _UNREAD.items():
        if document.get(key):
            bundle.omit("setting", name, reason)
    return bundle


def _with_preset(effect: Effect, config: _Config) -> Effect:
    preset = config.user_presets.get(effect.type, {}).get(effect.preset or "")
    return replace(effect, config=preset.config, preset=None) if preset else effect


def _devices(config: _Config, bundle: Bundle) -> dict[str, Device]:
    own_virtuals = {each.is_device: each for each in config.virtuals}
    devices, names = {}, Names()
    for each in config.devices:
        if each.id.startswith("gap-") or each.id in devices:
            continue
        name = names.take(str(each.config.get("name") or each.id), "Device")
        virtual = own_virtuals.get(each.id) or _Virtual("")
        try:
            device = device_of(each.type, each.config, virtual.config.rows)
        except UnreadableError as error:
            bundle.omit("device", name, str(error))
            continue
        is_reversed = [run.is_inverted for run in virtual.segments] == [True]
        tuning = replace(device.tuning, reversed=is_reversed)
        identity = stable_id(_LABEL, "device", each.id, each.type, str(device.config.get("host")))
        devices[each.id] = replace(device, id=identity, given_name=name, tuning=tuning)
    return devices


class _Zoner:
    """Makes scenes whose zones are the virtuals. An LED is in one zone at most."""

    def __init__(
        self, virtuals: list[_Virtual], devices: dict[str, Device], looks: Looks, bundle: Bundle
    ) -> None:
        self._looks, self._bundle, names = looks, bundle, Names()
        names.take("Primary", "")
        self._runs, self._members = 0, lru_cache(MAX_ZONES)(_members)
        self._virtuals = {each.id: each for each in virtuals}
        self._names = {
            each.id: names.take(each.config.name or each.id, "Zone") for each in virtuals
        }
        self._leds = {each.id: _leds_of(each, devices) for each in virtuals}
        for each in virtuals:
            if not (self._leds[each.id] or each.is_device):
                bundle.omit("zone", self._names[each.id], "None of its devices carries over.")
        if any(run.is_inverted for each in virtuals if not each.is_device for run in each.segments):
            reason = "A zone has no direction. Flip the segment in the layout."
            bundle.omit("setting", "Reversed segments of virtuals", reason)

    def scene(
        self, name: str, key: str, effects: dict[str, Effect], *, keeps_dark_zones: bool = False
    ) -> Scene | None:
        scene_id, zones, lacking = stable_id(_LABEL, key), [], set()
        shown = {k: each for k, each in effects.items() if each.is_shown and self._leds.get(k)}
        dark = [k for k, each in self._virtuals.items() if keeps_dark_zones and not each.is_device]
        taken: dict[str, int] = defaultdict(int)
        virtuals = list(dict.fromkeys([*shown, *dark]))
        for virtual in virtuals[: MAX_ZONES - 1]:
            if not (members := self._claim(virtual, taken)):
                if keeps_dark_zones and self._leds[virtual]:
                    reason = "Its LEDs are all in other zones, and an LED has one zone in a scene."
                    self._bundle.omit("zone", self._names[virtual], reason)
                continue
            source = self._looks.source(shown[virtual], name) if virtual in shown else None
            if virtual in shown and source is None:
                lacking.add(tidy_name(shown[virtual].type))
            zones.append(
                Zone(
                    self._names[virtual],
                    "custom",
                    stable_id(_LABEL, "zone", virtual),
                    layers=(Layer(source, stable_id(scene_id, virtual)),) if source else (),
                    members=tuple(members),
                    brightness=self._virtuals[virtual].config.max_brightness,
                )
            )
        is_blackout = any(each.is_blackout for each in effects.values()) and not shown
        if not (any(zone.layers or keeps_dark_zones for zone in zones) or is_blackout):
            return None
        remark = f"It has {counted(len(zones), 'zone')}, and all other LEDs are dark."
        if excess := virtuals[MAX_ZONES - 1 :]:
            remark += f" A scene has no room for the other {counted(len(excess), 'virtual')}."
        if lacking:
            remark += f" These effects have no counterpart: {_listed(lacking)}."
        if absent := {tidy_name(e.preset) for e in shown.values() if e.preset and not e.config}:
            remark += f" The colours of these presets are not in the file: {_listed(absent)}."
        self._bundle.remarks[scene_id] = remark
        primary = Zone("Primary", "primary", stable_id(scene_id))
        return Scene(name, scene_id, zones=(primary, *zones))

    def _claim(self, virtual: str, taken: dict[str, int]) -> list[Member]:
        members: list[Member] = []
        for device_id, leds in self._leds[virtual].items():
            members += self._members(device_id, leds & ~taken[device_id])
            taken[device_id] |= leds
        self._runs += max(len(members), len(self._leds[virtual]))
        if self._runs > _MOST_RUNS:
            raise UnreadableError(f"its scenes have more than {_MOST_RUNS:,} runs of LEDs in all")
        return members


def _listed(names: set[str]) -> str:
    return ", ".join(sorted(names))


def _leds_of(virtual: _Virtual, devices: dict[str, Device]) -> dict[str, int]:
    """Return, by device ID, a number with one bit for each LED."""
    leds: dict[str, int] = defaultdict(int)
    for run in virtual.segments:
        if (device := devices.get(run.device)) and run.first <= run.last:
            # A run to the end stays one if the device turns out to be longer.
            stop = MAX_DEVICE_LEDS if run.last + 1 >= device.led_count else run.last + 1
            leds[device.id] |= (1 << stop) - (1 << run.first)
    return leds


def _members(device_id: str, leds: int) -> tuple[Member, ...]:
    edges = (leds ^ (leds << 1)).to_bytes(MAX_DEVICE_LEDS // 8 + 1, "little")
    bits = np.unpackbits(np.frombuffer(edges, np.uint8), bitorder="little")
    runs = np.flatnonzero(bits).reshape(-1, 2).tolist()
    return tuple(Member(device_id, start, stop) for start, stop in runs)


def _presets(config: _Config, looks: Looks, bundle: Bundle) -> Iterable[Preset]:
    names = Names()
    for kind, presets in config.user_presets.items():
        for key, each in presets.items():
            name = names.take(each.name or key, "Preset")
            if source := looks.source(Effect(kind, each.config), name):
                identity = stable_id(_LABEL, "preset", kind, key)
                yield Preset(name, source.effect_id, source.controls, identity)
            else:
                bundle.omit("preset", name, f"The effect {tidy_name(kind)} has no counterpart.")


def _playlists(config: _Config, scenes: dict[str, Scene], bundle: Bundle) -> Iterable[Playlist]:
    names = Names()
    for key, each in config.playlists.items():
        name, identity = names.take(each.name or key, "Playlist"), stable_id(_LABEL, "list", key)
        # An empty playlist plays every scene.
        wanted = each.items or [_Item(scene_id) for scene_id in config.scenes]
        if not (items := [item for item in wanted if item.scene_id in scenes][:MAX_ENTRIES]):
            bundle.omit("playlist", name, "None of its scenes carries over.")
            continue
        times = [(item.duration_ms or each.default_duration_ms or 60_000) / 1000 for item in items]
        seconds = max(round(float(np.median(times)), 1), 1.0)
        remark = (
            f"It shows {len(items)} of its {counted(len(wanted), 'scene')}, {seconds:g} s each."
        )
        bundle.remarks[identity] = remark
        entries = tuple(scenes[item.scene_id].id for item in items)
        yield Playlist(name, entries, seconds, 0.5, shuffle=each.mode == "shuffle", id=identity)
