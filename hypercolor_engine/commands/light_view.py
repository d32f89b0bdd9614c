"""The engine as lights and scenes: the view that is pushed to Home Assistant."""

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
from ..model.scenes import Layer, Tone, Zone
from ..model.state import State
from ..model.zoning import zoning_of
from .audio import audio_entry
from .discovery import new_finds
from .displays import entities_in_use
from .light_names import effect_list, layer_name, saved_looks, stack_name

# The master light is None.
type Light = Device | Zone | None


def zone_of(state: State, light: Zone | None) -> Zone:
    """Return the zone whose look is a light's."""
    return light or state.active_scene.primary


def shown_layer(state: State, light: Light) -> Layer | None:
    """Return the layer that stands for what a light shows."""
    return state.look_of(light) if isinstance(light, Device) else zone_of(state, light).look


def shown_tone(catalog: Catalog, state: State, light: Light) -> Tone:
    """Return the colour that a light shows, or during an effect the one that it remembers."""
    layer, own = shown_layer(state, light), light.light if isinstance(light, Device) else light
    if layer is None or layer.effect.effect_id != SOLID_COLOR:
        return own.tone if own else state.tone
    given = own.tone if own and own.look else state.tone
    red, green, blue, _ = catalog.listings[SOLID_COLOR].settings(layer.effect.controls)["color"]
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


def _zone_entries(engine: Engine) -> Json:
    """A zone of another scene is listed too, so that its light outlasts a change of scene."""
    scenes, active = engine.state.scenes.values(), engine.state.active_scene
    zones = {z.id: z for scene in (*scenes, active) for z in scene.zones if z.role == "custom"}
    return {
        key: {
            "name": zone.name,
            "light": light_document(engine, zone) if active.zone(key) else None,
        }
        for key, zone in zones.items()
    }


def _shared_controls(engine: Engine) -> Json:
    """Return the master look's controls that all effects share; None where it lacks one."""
    look = engine.state.scene_look
    listing = engine.catalog.effect(look)
    is_shared = listing and listing.shares_controls
    settings = listing.settings(look.effect.controls) if look and listing and is_shared else {}
    return {key: settings.get(key) for key in ("speed", "intensity", "palette")}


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


def light_view(engine: Engine) -> dict[str, Json]:
    """Return the whole view, in sections whose entries can be replaced one by one."""
    state = engine.state
    return {
        "output": {
            "light": light_document(engine, None),
            "effects": effect_list(engine),
            "saved_looks": sorted(saved_looks(engine, state), key=str.casefold),
            "controls": _shared_controls(engine),
            "palettes": list(PALETTES | state.library.palettes),
            "uses_cover_art": engine.plan.uses_cover_art,
            "media_problems": {f.title: f.problem for f in engine.media.feeds if f.problem},
            "cameras": sorted(engine.media.cameras),
            "sensors": sorted(engine.plan.sensors),
            "entities": sorted(entities_in_use(engine)),
            "faces": [each.name for each in engine.catalog if isinstance(each, Face)],
            "audio": audio_entry(engine),
            "activation": {"scene_id": engine.activated_scene_id, "count": engine.activations},
        },
        "devices": {key: _device_entry(engine, device) for key, device in state.devices.items()},
        "zones": _zone_entries(engine),
        "found": new_finds(engine),
        "scenes": {scene.id: {"name": scene.name} for scene in state.named_scenes},
    }
