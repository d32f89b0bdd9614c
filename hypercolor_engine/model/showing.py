"""The rules for what shows: output power, own looks, and activating and saving scenes."""

from msgspec.structs import replace

from .arrangements import with_layout
from .devices import Device
from .errors import ConflictError
from .scenes import DEFAULT_SCENE_ID, DeviceLight, Layer, Scene, Zone, without
from .state import State
from .zoning import zoning_of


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
    if on and state.is_on(state.devices[device_id]):
        return state
    if on:
        held_off = frozenset(state.devices) if state.paused else state.held_off
        state = replace(state, paused=False, held_off=held_off - {device_id})
    return state.with_devices(with_light(state.devices[device_id], on=on))


def wake_zone(state: State, zone: Zone) -> State:
    """Bring back a zone's devices if output was paused, and leave the others dark."""
    zoning = zoning_of(state.active_scene)
    inside = {key for key, device in state.devices.items() if zoning.has(zone, device)}
    held_off = frozenset(state.devices) if state.paused else state.held_off
    return replace(state, paused=False, held_off=held_off - inside)


def with_light(device: Device, **changes: object) -> Device:
    """Return a device with some settings of its light changed."""
    return replace(device, light=replace(device.light, **changes))


def drop_own_looks(state: State, zone: Zone | None = None) -> State:
    """Make every device follow the scene, or those that have LEDs in one of its zones."""
    covered = [device for device in state.devices.values() if device.light.look]
    if zone and covered:
        zoning = zoning_of(state.active_scene)
        covered = [device for device in covered if zoning.has(zone, device)]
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


def with_zone(state: State, zone: Zone) -> State:
    """Write a zone to the active scene."""
    return state.with_scene(editable_scene(state).with_zone(zone))


def set_layers(state: State, zone: Zone, *layers: Layer) -> State:
    """Swap a zone's whole stack. In the primary zone, that ends a playlist."""
    state = with_zone(state, zone.with_layers(*layers))
    return replace(state, playing=None) if zone.role == "primary" else state


def set_primary(state: State, *layers: Layer) -> State:
    """Swap the whole stack of the active scene's primary zone."""
    return set_layers(state, state.active_scene.primary, *layers)


def leave_named_scene(state: State) -> State:
    """Carry the showing look over to the default scene, so that no named scene is edited."""
    if (scene := state.active_scene).is_default:
        return state
    default = state.scenes[DEFAULT_SCENE_ID].with_zones_of(scene)
    return replace(state.with_scene(default), active_scene_id=default.id, is_scene_the_effect=False)


def activate(state: State, scene: Scene) -> State:
    """Make a scene the active one, with the lights that it saved. Output power stays."""
    state = with_layout(drop_own_looks(state), scene.layout_id or state.layout_id)
    brightness = scene.activation_brightness
    return replace(
        state.with_devices(
            *(replace(state.devices[key], light=light) for key, light in scene.lights.items())
        ),
        active_scene_id=scene.id,
        is_scene_the_effect=False,
        playing=None,
        brightness=state.brightness if brightness is None else brightness,
        tone=scene.tone or state.tone,
        revision=state.revision + 1,
    )


def capture(state: State, into: Scene) -> Scene:
    """Return a scene that holds what is showing."""
    lights: dict[str, DeviceLight] = {
        key: replace(device.light, on=False) if key in state.held_off else device.light
        for key, device in state.devices.items()
    }
    return replace(
        into.with_zones_of(state.active_scene),
        mutation_mode="snapshot",
        activation_brightness=state.brightness,
        lights=lights,
        tone=state.tone,
    )


def delete_scene(state: State, scene: Scene) -> State:
    """Forget a scene. If it is the active one, its look goes on showing."""
    if scene.id == state.active_scene_id:
        state = leave_named_scene(state)
    playlists = {
        key: replace(playlist, entries=entries)
        for key, playlist in state.library.playlists.items()
        if (entries := tuple(entry for entry in playlist.entries if entry != scene.id))
    }
    playing = state.playing
    return replace(
        state,
        scenes=without(state.scenes, scene.id),
        library=replace(state.library, playlists=playlists),
        playing=playing if playing and playing.playlist_id in playlists else None,
        revision=state.revision + 1,
    )
