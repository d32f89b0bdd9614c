"""The engine as lights and scenes: the view that is pushed to Home Assistant."""

from msgspec import to_builtins

from ..color.text import to_bytes
from ..effects.definition import SOLID_COLOR, Effect
from ..effects.look_names import look_name
from ..effects.registry import Catalog
from ..engine import Engine
from ..model.devices import Device
from ..model.errors import Json
from ..model.scenes import Layer, Tone
from ..model.state import State
from .discovery import new_finds

FOLLOW_SCENE = "Follow scene"


def shown_tone(catalog: Catalog, state: State, device: Device | None) -> Tone:
    """Return the colour that a light shows, or during an effect the one that it remembers."""
    layer = state.look_of(device) if device else state.scene_look
    if layer is None or layer.source.effect_id != SOLID_COLOR:
        return device.light.tone if device else state.tone
    given = device.light.tone if device and device.light.look else state.tone
    red, green, blue, _ = catalog.listings[SOLID_COLOR].settings(layer.source.controls)["color"]
    return given if given.rgb == (red, green, blue) else Tone((red, green, blue))


def _effect_name(catalog: Catalog, layer: Layer | None) -> str | None:
    if layer is None or (listing := catalog.listing(layer)) is None:
        return None
    controls = layer.source.controls
    is_plain_color = listing.id == SOLID_COLOR and listing.settings(controls)["brightness"] == 1
    return None if is_plain_color else look_name(listing, controls)


def light_document(engine: Engine, device: Device | None) -> Json:
    """Describe the master light, or a device's."""
    state, catalog = engine.state, engine.catalog
    tone = shown_tone(catalog, state, device)
    if device is None:
        effect = _effect_name(catalog, state.scene_look)
    else:
        effect = _effect_name(catalog, device.light.look) if device.light.look else FOLLOW_SCENE
    return {
        "on": state.is_on(device) if device else not state.paused,
        "brightness": round((device.light.brightness if device else state.brightness) * 100, 6),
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
        "light": light_document(engine, device),
    }


def light_view(engine: Engine) -> dict[str, Json]:
    """Return the whole view, in sections whose entries can be replaced one by one."""
    state = engine.state
    return {
        "output": {
            "light": light_document(engine, None),
            "effects": [each.name for each in engine.catalog if isinstance(each, Effect)],
            "activation": {"scene_id": engine.activated_scene_id, "count": engine.activations},
        },
        "devices": {key: _device_entry(engine, device) for key, device in state.devices.items()},
        "found": new_finds(engine),
        "scenes": {scene.id: {"name": scene.name} for scene in state.named_scenes},
    }
