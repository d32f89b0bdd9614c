"""The engine as lights and scenes: the view that is pushed to Home Assistant."""

from msgspec import to_builtins

from ..color.text import to_bytes
from ..effects.definition import SOLID_COLOR, Effect
from ..effects.look_names import FOLLOW_SCENE, look_name
from ..effects.registry import Catalog
from ..engine import Engine
from ..model.devices import Device
from ..model.errors import Json
from ..model.scenes import Layer, Tone, Zone
from ..model.selectors import by_name
from ..model.state import State
from .discovery import new_finds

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
    layer, own = shown_layer(state, light), light.light if isinstance(light, Device) else None
    if layer is None or layer.effect.effect_id != SOLID_COLOR:
        return own.tone if own else state.tone
    given = own.tone if own and own.look else state.tone
    red, green, blue, _ = catalog.listings[SOLID_COLOR].settings(layer.effect.controls)["color"]
    return given if given.rgb == (red, green, blue) else Tone((red, green, blue))


def _effect_name(engine: Engine, layer: Layer | None) -> str | None:
    if layer is None or (listing := engine.catalog.listing(layer)) is None:
        return None
    controls, preset = layer.effect.controls, engine.presets.get(layer.effect.preset_id or "")
    if preset and preset.controls == controls:
        return preset.name
    is_plain_color = listing.id == SOLID_COLOR and listing.settings(controls)["brightness"] == 1
    return None if is_plain_color else look_name(listing, controls)


def _effect_list(engine: Engine) -> list[str]:
    effects = {each.id: each.name for each in engine.catalog if isinstance(each, Effect)}
    presets = sorted(engine.presets.values(), key=by_name)
    names = effects | {preset.id: preset.name for preset in presets}
    first = [key for key in engine.state.library.favorites if key in names]
    return [names[key] for key in dict.fromkeys([*first, *names])]


def light_document(engine: Engine, light: Light) -> Json:
    """Describe the master light, a zone's or a device's."""
    state = engine.state
    if isinstance(light, Device):
        on, brightness = state.is_on(light), light.light.brightness
        effect = _effect_name(engine, light.light.look) if light.light.look else FOLLOW_SCENE
    else:
        on = not state.paused and (light is None or light.enabled)
        brightness = light.brightness if light else state.brightness
        effect = _effect_name(engine, shown_layer(state, light))
    tone = shown_tone(engine.catalog, state, light)
    return {
        "on": on,
        "brightness": round(brightness * 100, 6),
        "rgb": to_bytes(tone.rgb),
        "kelvin": tone.kelvin,
        "effect": effect,
    }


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
        "display": device.hardware.screen is not None,
        "available": link.connected and not device.released,
        "released": device.released,
        "remedy": link.remedy,
        "light": light_document(engine, device),
    }


def light_view(engine: Engine) -> dict[str, Json]:
    """Return the whole view, in sections whose entries can be replaced one by one."""
    state = engine.state
    return {
        "output": {
            "light": light_document(engine, None),
            "effects": _effect_list(engine),
            "activation": {"scene_id": engine.activated_scene_id, "count": engine.activations},
        },
        "devices": {key: _device_entry(engine, device) for key, device in state.devices.items()},
        "found": new_finds(engine),
        "scenes": {scene.id: {"name": scene.name} for scene in state.named_scenes},
    }
