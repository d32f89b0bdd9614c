"""The rules for what shows: output power, own looks, and activating and saving scenes."""

from msgspec.structs import replace

from .devices import Device
from .errors import ConflictError
from .scenes import DEFAULT_SCENE_ID, DeviceLight, Layer, Scene, without
from .state import State


def pause(state: State) -> State:
    """Turn every output black. Each device keeps its own switch."""
    return replace(state, paused=True, held_off=frozenset())


def resume(state: State) -> State:
    """Turn output on, and bring back the devices that were only dark because it was off."""
    return replace(state, paused=False, held_off=frozenset())


def switch_on(state: State) -> State:
    """Resume for a person at a switch, who must get light even if every device was turned off."""
    devices = state.devices.values()
    if state.paused and not any(device.light.on for device in devices if not device.released):
        state = state.with_devices(*(with_light(device, on=True) for device in devices))
    return resume(state)


def switch_device(state: State, device_id: str, *, on: bool) -> State:
    """Switch one device. While output is paused, switching it on lights that device alone."""
    if on:
        held_off = frozenset(state.devices) if state.paused else state.held_off
        state = replace(state, paused=False, held_off=held_off - {device_id})
    return state.with_devices(with_light(state.devices[device_id], on=on))


def with_light(device: Device, **changes: object) -> Device:
    """Return a device with some settings of its light changed."""
    return replace(device, light=replace(device.light, **changes))


def drop_own_looks(state: State) -> State:
    """Make every device follow the scene."""
    covered = [device for device in state.devices.values() if device.light.look]
    return state.with_devices(*(with_light(device, look=None) for device in covered))


def editable_scene(state: State) -> Scene:
    """Return the active scene, unless it must not be written to."""
    scene = state.active_scene
    if scene.mutation_mode == "snapshot":
        raise ConflictError(
            f"the active scene {scene.name!r} is a snapshot, which is never edited; "
            f"call activate_scene with Default ({DEFAULT_SCENE_ID}) or a live scene, then retry"
        )
    return scene


def set_primary(state: State, *layers: Layer) -> State:
    """Swap the whole stack of the active scene's primary zone."""
    scene = editable_scene(state)
    return state.with_scene(scene.with_zone(scene.primary.with_layers(*layers)))


def leave_named_scene(state: State) -> State:
    """Carry the showing look over to the default scene, so that no named scene is edited."""
    if (scene := state.active_scene).is_default:
        return state
    default = state.scenes[DEFAULT_SCENE_ID]
    zones = (zone.copy() for zone in scene.zones)
    kept = tuple(replace(z, id=default.primary.id) if z.role == "primary" else z for z in zones)
    return replace(state.with_scene(replace(default, zones=kept)), active_scene_id=default.id)


def activate(state: State, scene: Scene) -> State:
    """Make a scene the active one, with the lights that it saved. Output power stays."""
    state = drop_own_looks(state)
    brightness = scene.activation_brightness
    return replace(
        state.with_devices(
            *(replace(state.devices[key], light=light) for key, light in scene.lights.items())
        ),
        active_scene_id=scene.id,
        brightness=state.brightness if brightness is None else brightness,
        tone=scene.tone or state.tone,
        revision=state.revision + 1,
    )


def capture(state: State, into: Scene) -> Scene:
    """Return a scene that holds what is showing."""
    lights: dict[str, DeviceLight] = {
        device.id: replace(device.light, on=state.is_switched_on(device))
        for device in state.devices.values()
    }
    return replace(
        into,
        mutation_mode="snapshot",
        zones=tuple(zone.copy() for zone in state.active_scene.zones),
        activation_brightness=state.brightness,
        lights=lights,
        tone=state.tone,
    )


def delete_scene(state: State, scene: Scene) -> State:
    """Forget a scene. If it is the active one, its look goes on showing."""
    if scene.id == state.active_scene_id:
        state = leave_named_scene(state)
    return replace(state, scenes=without(state.scenes, scene.id), revision=state.revision + 1)
