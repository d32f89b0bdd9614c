"""The JSON forms of scenes, zones and layers that replies are made of."""

from msgspec import to_builtins

from ..engine import Engine
from ..model.devices import Device
from ..model.errors import Json
from ..model.layout import Placement
from ..model.scenes import DEFAULT_TRANSITION_MS, Layer, Scene, Zone
from ..model.selectors import reference
from ..model.state import State

_NO_TRANSFORM = {
    "anchor": {"x": 0.5, "y": 0.5},
    "scale": [1.0, 1.0],
    "rotation": 0.0,
    "fit": "cover",
}
_NO_ADJUSTMENT = {
    "brightness": 1.0,
    "saturation": 1.0,
    "hue_shift": 0.0,
    "tint": [1.0, 1.0, 1.0, 1.0],
    "tint_strength": 0.0,
    "contrast": 0.0,
}
_TRANSITION = {
    "duration_ms": DEFAULT_TRANSITION_MS,
    "easing": "Linear",
    "color_interpolation": "Oklab",
}


def layer_summary(layer: Layer) -> Json:
    """Name a layer and what it shows."""
    source = to_builtins(layer.source)
    if not layer.source.control_bindings:
        del source["control_bindings"]
    return reference(layer) | {"source": source}


def layer_document(layer: Layer) -> Json:
    """Describe a layer in full."""
    return layer_summary(layer) | {
        "blend": layer.blend,
        "opacity": 1.0,
        "transform": _NO_TRANSFORM,
        "adjust": _NO_ADJUSTMENT,
        "enabled": True,
    }


def placed_devices(state: State) -> list[tuple[Device, Placement]]:
    """Return the devices that have LEDs on the canvas."""
    return [(device, device.placement) for device in state.devices.values() if device.placement]


def zone_document(state: State, zone: Zone) -> Json:
    """Describe a zone."""
    placed = placed_devices(state) if zone.role == "primary" else []
    placements = [
        {"member": device.id, "scale": 1.0, **to_builtins(placement)}
        for device, placement in placed
    ]
    return {
        "id": zone.id,
        "name": zone.name,
        "description": None,
        "role": zone.role,
        "enabled": True,
        "brightness": 1.0,
        "color": None,
        "display_target": zone.display_device_id and {"device_id": zone.display_device_id},
        "members": [
            {"id": device.id, "device_id": device.id, "segment": None, "name": device.name}
            for device, _ in placed
        ],
        "layout": {"placements": placements} if placed else None,
        "layers": [layer_document(layer) for layer in zone.layers],
    }


def scene_summary(scene: Scene) -> Json:
    """Describe a scene without its zones."""
    return {
        "id": scene.id,
        "name": scene.name,
        "description": scene.description,
        "enabled": scene.enabled,
        "mutation_mode": scene.mutation_mode,
        "layout_id": None,
        "activation_brightness": scene.activation_brightness,
    }


def scene_document(state: State, scene: Scene) -> Json:
    """Describe a scene in full."""
    return scene_summary(scene) | {
        "kind": "ephemeral" if scene.is_default else "named",
        "is_default": scene.is_default,
        "unassigned_behavior": "off",
        "transition": _TRANSITION,
        "priority": 0 if scene.is_default else 50,
        "metadata": {},
        "revision": state.revision,
        "zones": [zone_document(state, zone) for zone in scene.zones],
    }


def hidden_devices(engine: Engine) -> Json:
    """Name the devices on which the scene cannot be seen, so that no caller claims that it can."""
    return {
        "hidden_devices": [
            reference(device) | {"reason": reason}
            for device in engine.state.devices.values()
            if (reason := _why_hidden(engine, device))
        ]
    }


def _why_hidden(engine: Engine, device: Device) -> str | None:
    state = engine.state
    if device.released:
        return "released"
    if not state.is_switched_on(device):
        return "off"
    if state.paused:
        return "paused"
    if not state.brightness * device.light.brightness:
        return "zero_brightness"
    if (link := engine.fleet.links[device.id]).trouble:
        return "unreachable"
    if link.driver.rival:
        return "contested"
    return "covered" if device.light.look else None
