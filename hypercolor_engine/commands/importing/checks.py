"""Holds an export, which anyone may have edited, to the rules of the commands that made it."""

import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any

import voluptuous as vol
from msgspec import to_builtins

from ...color.palettes import PALETTES
from ...color.text import parse_color
from ...devices.driver import Driver
from ...devices.drivers import DRIVERS
from ...effects.formulas.effect import compile_formula
from ...effects.formulas.syntax import FormulaError
from ...imports.bundle import UnreadableError
from ...model import schema
from ...model.addresses import origin
from ...model.devices import MAX_DISPLAY_EDGE, Device
from ...model.errors import BadArgumentError, CommandError, Json
from ...model.layout import MAX_DEVICE_LEDS, Placement, Segments
from ...model.library import Library
from ...model.media import MediaSource, ScreenRegion, WebViewport
from ...model.members import Member
from ...model.scenes import MAX_LAYERS, MAX_ZONES, Fallback, Layer, Scene, Zone
from ...model.state import State
from ..bindings import read_bindings
from ..device_setup import configure
from ..placements import check_segments
from ..scene_settings import check_metadata
from ..table import COMMANDS

_ANY = "x"


def check_own(state: State) -> None:
    """Raise UnreadableError for the first value that a command would refuse."""
    for device in state.devices.values():
        with _within("device", device.name):
            _check_device(device)
    for key, layout in state.layouts.items():
        with _within("layout", layout.name):
            _as_for("create_layout", name=layout.name)
            _need(key == layout.id, "it is not under its own ID")
            _need(layout.placements.keys() <= state.devices.keys(), "it places an unknown device")
            for placement in layout.placements.values():
                _check_placement(placement)
    for scene in state.scenes.values():
        with _within("scene", scene.name):
            _check_scene(scene, state)
    for key, zone in state.default_faces.items():
        with _within("face", zone.name):
            _need(zone.display_device_id == key and len(zone.layers) == 1, "it is not one face")
            _check_zone(zone, state)
    _check_library(state.library, state)
    with _within("setting", "audio delay"):
        _as_for("set_audio_delay", delay_s=state.audio_delay_s)


@contextmanager
def _within(kind: str, name: object) -> Iterator[None]:
    try:
        yield
    except (CommandError, FormulaError, ValueError, vol.Invalid) as error:
        raise UnreadableError(f"the {kind} {schema.tidy_name(str(name))!r}: {error}") from None


def _need(condition: object, otherwise: str) -> None:
    if not condition:
        raise ValueError(otherwise)


def _as_for(command: str, **values: Any) -> None:
    """Check values as the arguments of a command."""
    given = {key: value for key, value in values.items() if value is not None}
    schema.validate(COMMANDS[command].arguments, _as_json(to_builtins(given)))


def _as_json(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _as_json(item) for key, item in value.items()}
    return list(map(_as_json, value)) if isinstance(value, list | tuple) else value


def _driver_of(device: Device) -> Driver | None:
    """Return None for a device that is sound elsewhere. It alone is left out, later."""
    try:
        return configure(device.driver, device.config) if device.driver in DRIVERS else None
    except BadArgumentError as error:
        # Each system names its serial ports in its own way.
        if (error.details or {}).get("parameter") == "config.path":
            return None
        raise


def _check_device(device: Device) -> None:
    hardware = device.hardware
    if driver := _driver_of(device):
        shape = hardware.shape if driver.answers else driver.declared().shape
        _need(shape.led_count == device.led_count, "its LED count is not that of its settings")
    _as_for("update_device", device=_ANY, name=device.name, settings=device.tuning)
    _need(device.led_count <= MAX_DEVICE_LEDS, f"it has more than {MAX_DEVICE_LEDS} LEDs")
    _need(0.1 <= hardware.gamma <= 3, "its gamma is out of range")
    _need(hardware.proportion is None or 1e-4 < hardware.proportion < 1e4, "it has no proportion")
    _need(len(hardware.keys) in (0, device.led_count), "it does not have one key for each LED")
    if screen := hardware.screen:
        edges = screen.width, screen.height
        _need(0 < min(edges) <= max(edges) <= 4 * MAX_DISPLAY_EDGE, "its screen has no such size")
    for segment in hardware.segments:
        if segment.name:  # A device may have given none.
            schema.NAME(segment.name)
        _need(0 <= segment.start <= segment.start + segment.count, "a segment has no such LEDs")
    for placement in filter(None, (device.placement, device.planned)):
        _check_placement(placement)
    if device.placement:
        count = device.placement.topology.led_count
        _need(count == device.led_count, f"its place has {count} LEDs, and it {device.led_count}")


def _check_placement(placement: Placement) -> None:
    _need(0 < placement.topology.led_count <= MAX_DEVICE_LEDS, "a place has no LEDs, or too many")
    if isinstance(placement.topology, Segments):
        check_segments(placement.topology.segments, "placement")


def _check_scene(scene: Scene, state: State) -> None:
    _as_for("create_scene", name=scene.name, description=scene.description)
    _as_for("update_scene", scene=_ANY, priority=scene.priority)
    check_metadata(scene.metadata)
    zone_ids = {zone.id for zone in scene.zones}
    _need(len(zone_ids) == len(scene.zones), "two of its zones have one ID")
    _need(len(zone_ids) <= MAX_ZONES + len(state.devices), f"it has over {MAX_ZONES} zones")
    if isinstance(behavior := scene.unassigned_behavior, Fallback):
        _need(behavior.fallback in zone_ids, "it falls back on a zone that it does not have")
    _need(scene.lights.keys() <= state.devices.keys(), "it has the light of an unknown device")
    _check_members(scene.unassigned, state)
    for zone in scene.zones:
        _check_zone(zone, state)
    for light in scene.lights.values():
        if light.look:
            _check_layer(light.look)
    tones = [zone.tone for zone in scene.zones] + [light.tone for light in scene.lights.values()]
    for tone in (scene.tone, *tones):
        if tone:
            _need(all(0 <= channel <= 1 for channel in tone.rgb), "a colour is out of range")
            _need(
                all(0 <= channel <= 255 for channel in tone.rgbw or ()), "a white is out of range"
            )
            _need(tone.kelvin is None or 0 < tone.kelvin <= 40000, "a white is out of range")


def _check_zone(zone: Zone, state: State) -> None:
    _as_for("create_zone", name=zone.name, description=zone.description, color=zone.color)
    if zone.color:
        parse_color(zone.color)
    _need(len(zone.layers) <= MAX_LAYERS, f"a zone has more than {MAX_LAYERS} layers")
    _need(len({layer.id for layer in zone.layers}) == len(zone.layers), "two layers have one ID")
    displays = state.devices if zone.role == "display" else [None]
    _need(zone.display_device_id in displays, "a zone is on an unknown display")
    _check_members(zone.members, state)
    for layer in zone.layers:
        _check_layer(layer)


def _check_members(members: Iterable[Member], state: State) -> None:
    for member in members:
        _need(member.device_id in state.devices, "it has LEDs of an unknown device")
        _need(0 <= member.start < member.stop <= MAX_DEVICE_LEDS, "it has no such range of LEDs")


def _check_layer(layer: Layer) -> None:
    parts: Json = {key: getattr(layer, key) for key in ("name", "transform", "adjust", "bindings")}
    match layer.source:
        case MediaSource(playback=playback):
            parts["playback"] = playback
        case ScreenRegion(viewport=viewport):
            parts["screen_region"] = viewport
        case WebViewport(url=url):
            origin(url)
    _as_for("add_layer", zone=_ANY, **parts)
    read_bindings(to_builtins(layer.bindings))
    for control, binding in layer.effect.control_bindings.items():
        _as_for("bind_control", zone=_ANY, layer=_ANY, control=control, **to_builtins(binding))
        _need(binding.sensor_min != binding.sensor_max, "a binding's sensor range is empty")


def _check_library(library: Library, state: State) -> None:
    for name, colors in library.palettes.items():
        with _within("palette", name):
            _as_for("save_palette", name=name, colors=colors.split())
            _need(re.fullmatch(r"(#[0-9a-f]{6} ?)+", colors), "its colours are not #rrggbb")
    for key, formula in library.formulas.items():
        with _within("effect", formula.name):
            _need(key == formula.id and re.fullmatch("[a-z0-9_]{1,300}", key), "its ID is no slug")
            _as_for("create_effect", **{k: v for k, v in to_builtins(formula).items() if k != "id"})
            _need(formula.palette in PALETTES | library.palettes, "its palette is unknown")
            compile_formula(formula)
    for preset in library.presets.values():
        with _within("preset", preset.name):
            _as_for("save_preset", name=preset.name)
    for playlist in library.playlists.values():
        with _within("playlist", playlist.name):
            timing = {key: getattr(playlist, key) for key in ("seconds", "beats", "transition_s")}
            _as_for(
                "save_playlist", name=playlist.name, entries=[{}] * len(playlist.entries), **timing
            )
            scenes = {entry for entry in playlist.entries if isinstance(entry, str)}
            _need(scenes <= state.scenes.keys(), "it plays an unknown scene")
    for things in (library.formulas, library.presets, library.playlists, state.layouts):
        names = {each.name.casefold() for each in things.values()}
        if len(names) < len(things):
            raise UnreadableError("two effects, presets, playlists or layouts have one name")
