"""The engine as lights and scenes: the view that is pushed to Home Assistant."""

from collections.abc import Callable, Iterable
from typing import Any
from weakref import WeakKeyDictionary

from msgspec import to_builtins

from ..color.palettes import PALETTES
from ..color.text import to_bytes
from ..devices.link import Link
from ..effects.definition import SOLID_COLOR
from ..effects.face import Face
from ..effects.look_names import FOLLOW_SCENE
from ..effects.registry import Catalog
from ..engine import Engine
from ..model.devices import Device
from ..model.errors import Json
from ..model.scenes import DEFAULT_SCENE_ID, EffectSource, Layer, Scene, Tone, Zone
from ..model.state import State
from ..model.zoning import zoning_of
from .audio import audio_entry
from .discovery import new_finds
from .displays import entities_in_use
from .light_names import effect_list, layer_name, saved_looks, stack_name

# The master light is None.
type Light = Device | Zone | None
type View = dict[str, Json]


def zone_of(state: State, light: Zone | None) -> Zone:
    """Return the zone whose look is a light's."""
    return light or state.active_scene.primary


def shown_layer(state: State, light: Light) -> Layer | None:
    """Return the layer that stands for what a light shows."""
    return state.look_of(light) if isinstance(light, Device) else zone_of(state, light).look


def _plain_color(state: State, light: Light) -> EffectSource | None:
    layer = shown_layer(state, light)
    return layer.effect if layer and layer.effect.effect_id == SOLID_COLOR else None


def shown_tone(catalog: Catalog, state: State, light: Light) -> Tone:
    """Return the colour that a light shows, or during an effect the one that it remembers."""
    color, own = _plain_color(state, light), light.light if isinstance(light, Device) else light
    if color is None:
        return own.tone if own else state.tone
    given = own.tone if own and own.look else state.tone
    red, green, blue, _ = catalog.listings[SOLID_COLOR].settings(color.controls)["color"]
    return given if given.rgb == (red, green, blue) else Tone((red, green, blue))


def _is_on(state: State, zone: Zone) -> bool:
    if not state.held_off or state.paused:
        return zone.enabled and not state.paused
    zoning, devices = zoning_of(state.active_scene), state.devices.values()
    return zone.enabled and any(d.id not in state.held_off and zoning.has(zone, d) for d in devices)


def light_document(engine: Engine, light: Light) -> Json:
    """Describe the master light, a zone's or a device's."""
    state = engine.state
    if isinstance(light, Device):
        on, brightness = state.is_on(light), light.light.brightness
        effect = layer_name(engine, light.light.look) if light.light.look else FOLLOW_SCENE
    elif light:
        on, brightness, effect = _is_on(state, light), light.brightness, stack_name(engine, light)
    else:
        on, brightness, scene = not state.paused, state.brightness, state.active_scene
        effect = scene.name if state.is_scene_the_effect else stack_name(engine, scene.primary)
    tone = shown_tone(engine.catalog, state, light)
    return {
        "on": on,
        "brightness": round(brightness * 100, 6),
        "rgb": to_bytes(tone.rgb),
        "kelvin": tone.kelvin,
        "rgbw": tone.rgbw,
        "effect": effect,
    }


def _zone_names(scenes: Iterable[Scene]) -> dict[str, str]:
    return {z.id: z.name for scene in scenes for z in scene.zones if z.role == "custom"}


def _shared_controls(engine: Engine) -> Json:
    """Return the master look's speed, intensity and palette; None where it lacks one.

    `ranges` has the ends of a slider that is not from 0 to 1, and a page's own palettes.
    """
    values: Json = {"speed": None, "intensity": None, "palette": None}
    look, ranges = engine.state.scene_look, dict[str, Any]()
    if look and (effect := engine.catalog.effect(look)):
        settings = effect.settings(look.effect.controls)
        for control in effect.controls:
            key, low, high = control.id.casefold(), control.min, control.max
            if key == "palette" and control.widget == "dropdown":
                ranges |= {} if effect.shares_controls else {key: control.labels}
            elif (
                key in ("speed", "intensity")
                and low is not None
                and high is not None
                and low < high
            ):
                ranges |= {} if (low, high) == (0, 1) else {key: (low, high)}
            else:
                continue
            values[key] = settings[control.id]
    return values | ({"ranges": ranges} if ranges else {})


def _health(link: Link) -> Json:
    if link.device.released:
        return {"state": "released", "problem": None, "advice": None}
    if trouble := link.trouble:
        return {"state": "unreachable", "problem": trouble.problem, "advice": trouble.advice}
    rival = link.driver.rival
    state = "connecting" if not link.connected else "contested" if rival else "ok"
    return {"state": state, "problem": rival, "advice": None}


def _face_entry(engine: Engine, device: Device) -> Json | None:
    if not device.screen:
        return None
    layer, scope = engine.state.face_of(device.id) or (None, None)
    face = engine.catalog.face(layer)
    return {"name": face and face.name, "scope": face and scope}


def _device_entry(engine: Engine, device: Device) -> Json:
    link = engine.fleet.links[device.id]
    return {
        "name": device.name,
        "driver": device.driver,
        "vendor": link.driver.vendor,
        "family": link.driver.label,
        "config": device.config,
        "settings": to_builtins(device.tuning),
        "hardware_id": device.hardware.hardware_id,
        "firmware": device.hardware.firmware,
        "led_count": device.led_count,
        "rgbw": device.hardware.rgbw,
        "display": device.hardware.screen is not None,
        "face": _face_entry(engine, device),
        "available": link.connected and not device.released,
        "released": device.released,
        "health": _health(link),
        "remedy": link.remedy,
        "light": light_document(engine, device),
    }


class _Viewer:
    """Makes one engine's views. A part whose inputs are as before is the last view's own object."""

    def __init__(self) -> None:
        self._parts: dict[str, tuple[object, Any]] = {}

    def view(self, engine: Engine) -> View:
        state, named = engine.state, engine.state.named_scenes
        library = (engine.catalog, engine.presets, state.library)
        effects = self._kept("effects", library, lambda: effect_list(engine))
        saved = self._kept(
            "saved_looks",
            (effects, named),
            lambda: sorted(saved_looks(engine, state), key=str.casefold),
        )
        faces = self._kept(
            "faces", library, lambda: [f.name for f in engine.catalog if isinstance(f, Face)]
        )
        return {
            "output": {
                "light": light_document(engine, None),
                "effects": effects,
                "saved_looks": saved,
                "controls": _shared_controls(engine),
                "palettes": list(PALETTES | state.library.palettes),
                "uses_cover_art": engine.plan.uses_cover_art,
                "media_problems": {f.title: f.problem for f in engine.media.feeds if f.problem},
                "cameras": sorted(engine.media.cameras),
                "sensors": sorted(engine.plan.sensors),
                "entities": sorted(entities_in_use(engine)),
                "faces": faces,
                "audio": audio_entry(engine),
                "activation": {"scene_id": engine.activated_scene_id, "count": engine.activations},
            },
            "devices": self._devices(engine),
            "zones": self._zones(engine, named),
            "found": new_finds(engine),
            "scenes": self._kept("scenes", named, lambda: {s.id: {"name": s.name} for s in named}),
        }

    def _kept[T](self, part: str, inputs: object, make: Callable[[], T]) -> T:
        old = self._parts.get(part)
        value: T = old[1] if old and old[0] == inputs else make()
        # Keeping the newest inputs lets the next comparison go by identity.
        self._parts[part] = inputs, value
        return value

    def _devices(self, engine: Engine) -> Json:
        state = engine.state
        # What every entry depends on. A slider of the scene changes no entry but a plain colour's.
        shared = (engine.catalog, engine.presets, state.assets, state.tone)
        known: dict[str, tuple[object, Json]] = self._kept("devices", shared, dict)
        for key in known.keys() - engine.state.devices.keys():
            del known[key]
        entries = {}
        for key, device in engine.state.devices.items():
            link = engine.fleet.links[key]
            inputs = (
                (device, link.driver, link.connected, link.trouble, link.driver.rival),
                state.is_on(device),
                _plain_color(state, device),
                device.screen and state.face_of(key),
            )
            if key not in known or known[key][0] != inputs:
                known[key] = inputs, _device_entry(engine, device)
            entries[key] = known[key][1]
        return entries

    def _zones(self, engine: Engine, named: list[Scene]) -> Json:
        """A zone of another scene is listed too, so that its light outlasts a change of scene."""
        state = engine.state
        names = _zone_names([state.scenes[DEFAULT_SCENE_ID]])
        names |= self._kept("zones", named, lambda: _zone_names(named))
        return {key: {"name": name, "light": None} for key, name in names.items()} | {
            zone.id: {"name": zone.name, "light": light_document(engine, zone)}
            for zone in state.active_scene.zones
            if zone.role == "custom"
        }


_viewers: WeakKeyDictionary[Engine, _Viewer] = WeakKeyDictionary()


def light_view(engine: Engine) -> View:
    """Return the whole view, in sections whose entries can be replaced one by one.

    Its parts are shared with other callers, and must not be changed.
    """
    return _viewers.setdefault(engine, _Viewer()).view(engine)
