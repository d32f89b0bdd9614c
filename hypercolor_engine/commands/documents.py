"""The JSON forms of scenes, zones and layers that replies are made of."""

from msgspec import to_builtins

from ..engine import Engine
from ..model.alerts import Alert
from ..model.devices import Device
from ..model.errors import Json
from ..model.layout import Path, Placement, Segments
from ..model.media import WebViewport
from ..model.members import Member
from ..model.placing import outline
from ..model.scenes import Layer, Scene, Zone
from ..model.selectors import reference
from ..model.state import State
from ..model.zoning import zoning_of


def layer_summary(layer: Layer) -> Json:
    """Name a layer and what it shows."""
    source = to_builtins(layer.source)
    for key in ("control_bindings", "preset_id"):
        if not source.get(key, True):
            del source[key]
    if isinstance(layer.source, WebViewport):
        source["url"] = layer.source.origin
    return reference(layer) | {"source": source}


def layer_document(layer: Layer) -> Json:
    """Describe a layer in full."""
    keys = ["blend", "opacity", "transform", "adjust", "enabled"]
    keys += ["bindings"] if layer.bindings else []
    return layer_summary(layer) | {key: to_builtins(getattr(layer, key)) for key in keys}


def placed_devices(state: State) -> list[tuple[Device, Placement]]:
    """Return the devices that have LEDs on the canvas."""
    return [(device, device.placement) for device in state.devices.values() if device.placement]


def placement_document(placement: Placement) -> Json:
    """Describe a placement. Agents know seven types, so a bent or split one counts as custom."""
    document: Json = to_builtins(outline(placement))
    if isinstance(placement.topology, Path | Segments):
        document["topology"] |= {"type": "custom", "shape": document["topology"]["type"]}
    return document


def _member_document(state: State, member: Member) -> Json:
    device = state.devices[member.device_id]
    document = {
        "id": member.id,
        "device_id": device.id,
        "segment": member.segment,
        "name": device.name,
    }
    start, stop = member.bounds(device.segments)
    leds = {"first": start, "last": min(stop, device.led_count) - 1}
    return document if member.is_whole else document | leds


def _leds_document(state: State, zone: Zone, scene: Scene) -> Json:
    members = zoning_of(scene).members(zone, state.devices.values())
    placements = [
        {"member": member.id, "scale": 1.0, **placement_document(placement)}
        for member in members
        if (placement := state.devices[member.device_id].placement)
    ]
    return {
        "members": [_member_document(state, member) for member in members],
        "layout": {"placements": placements} if members else None,
    }


def zone_document(
    state: State, zone: Zone, scene: Scene | None = None, *, brief: bool = False
) -> Json:
    """Describe a zone of a scene, by default the active one."""
    keys = ("id", "name", "description", "role", "enabled", "brightness", "color")
    return {key: getattr(zone, key) for key in keys} | {
        "display_target": zone.display_device_id and {"device_id": zone.display_device_id},
        **({} if brief else _leds_document(state, zone, scene or state.active_scene)),
        "layers": [layer_document(layer) for layer in zone.layers],
    }


def zone_reply(engine: Engine, state: State, zone_id: str, *, brief: bool = False) -> Json:
    """Answer a change to a zone of the active scene."""
    zone = state.active_scene.zone(zone_id)
    assert zone
    reply = {"zone": zone_document(state, zone, brief=brief), "revision": state.revision}
    return reply if brief else reply | hidden_devices(engine, zone)


def alert_document(engine: Engine, alert: Alert) -> Json:
    """Describe an alert."""
    state, remaining_s = engine.state, engine.schedule.remaining_s(alert)
    members = [each for each in alert.members or () if each.device_id in state.devices]
    return {
        "id": alert.id,
        "source": layer_summary(alert.layer)["source"],
        "priority": alert.priority,
        "wake": alert.wake,
        "remaining_s": remaining_s and round(remaining_s, 1),
        "members": alert.members and [_member_document(state, each) for each in members],
    }


def scene_summary(scene: Scene) -> Json:
    """Describe a scene without its zones."""
    return {
        "id": scene.id,
        "name": scene.name,
        "description": scene.description,
        "enabled": scene.enabled,
        "mutation_mode": scene.mutation_mode,
        "layout_id": scene.layout_id,
        "activation_brightness": scene.activation_brightness,
    }


def scene_document(state: State, scene: Scene, *, brief: bool = False) -> Json:
    """Describe a scene with its zones."""
    outside = (_member_document(state, member) for member in scene.unassigned)
    return scene_summary(scene) | {
        "kind": "ephemeral" if scene.is_default else "named",
        "is_default": scene.is_default,
        "unassigned_behavior": to_builtins(scene.unassigned_behavior),
        **({} if brief else {"unassigned": list(outside)}),
        "transition": to_builtins(scene.transition),
        "priority": scene.priority,
        "metadata": scene.metadata,
        "revision": state.revision,
        "zones": [zone_document(state, zone, scene, brief=brief) for zone in scene.zones],
    }


def hidden_devices(engine: Engine, zone: Zone | None = None) -> Json:
    """Name the devices on which the scene, or one zone of it, cannot be seen, and why.

    Devices outside a zone are left out, except for the primary zone, which callers take for all.
    """
    hidden, zoning = [], zoning_of(engine.state.active_scene)
    for device in engine.state.devices.values():
        if zone and not zoning.has(zone, device):
            reason = "other_zone" if zone.role == "primary" else None
        else:
            reason = why_unlit(engine, device) or _why_covered(engine, device)
        if reason:
            hidden.append(reference(device) | {"reason": reason})
    return {"hidden_devices": hidden}


def why_unlit(engine: Engine, device: Device, *, wakes: bool = False) -> str | None:
    """Return why nothing that is drawn for a device can be seen on it."""
    state, link = engine.state, engine.fleet.links[device.id]
    if device.released:
        return "released"
    if not wakes and not state.is_switched_on(device):
        return "off"
    if not wakes and state.paused:
        return "paused"
    if not wakes and not state.brightness * device.light.brightness:
        return "zero_brightness"
    if link.trouble:
        return "unreachable"
    return "contested" if link.driver.rival else None


def _why_covered(engine: Engine, device: Device) -> str | None:
    output = engine.plan.outputs[device.id]
    if output.runs is not output.base:
        beneath = {part for *_, part in output.base}
        if not any(part in beneath for *_, part in output.runs):
            return "alert"
    if device.light.look:
        return "covered"
    zones = [zone for _, _, zone in zoning_of(engine.state.active_scene).runs(device)]
    if not any(zones):
        return "unassigned"
    return None if any(zone and zone.level for zone in zones) else "zone_off"
