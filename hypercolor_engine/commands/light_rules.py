"""How a request changes the master light, a zone or a device."""

from msgspec.structs import replace

from ..effects.definition import SOLID_COLOR
from ..effects.look_names import NO_EFFECT
from ..engine import Engine
from ..model import showing
from ..model.controls import color_value
from ..model.devices import Device
from ..model.errors import BadArgumentError, ConflictError
from ..model.mixes import mix_key
from ..model.scenes import EffectSource, Layer, Zone, new_id
from ..model.state import State
from ..model.zoning import zoning_of
from .arguments import (
    read_look,
    tune_layer,
)
from .light_names import named_mix, saved_look
from .light_request import Request
from .light_view import Light, shown_layer, shown_tone, zone_of


def zone_now(state: State, zone: Zone) -> Zone:
    """The primary zone has another ID once the look has moved to the Default scene."""
    scene = state.active_scene
    if now := scene.primary if zone.role == "primary" else scene.zone(zone.id):
        return now
    raise ConflictError(f"the zone {zone.name!r} is not in the scene {scene.name!r}")


def _with_zone_look(
    engine: Engine, state: State, zone: Zone, light: Light, request: Request
) -> State:
    if mix := named_mix(state, request.effect or ""):
        if mix_key(mix) != mix_key(zone.layers):
            state = showing.leave_named_scene(state)
            layers = (replace(layer, id=new_id(), copied_from=None) for layer in mix)
            state = showing.set_layers(state, zone_now(state, zone), *layers)
    elif (look := _next_look(engine, state, light, request)) and look != zone.look:
        is_tuned = zone.look is not None and look.id == zone.look.id
        state = showing.leave_named_scene(state)
        zone = zone_now(state, zone)
        if is_tuned and zone.look:
            tuned = replace(zone.look, source=look.source)
            state = showing.with_zone(state, zone.with_tuned_layer(tuned))
        else:
            state = showing.set_layers(state, zone, look)
    chosen = request.effect is not None or request.has_tone
    if chosen and not request.is_restore and not request.is_daylight_drift:
        state = showing.drop_own_looks(state, zone_now(state, zone))
    return state


def set_zone_light(
    engine: Engine, state: State, zone: Zone, request: Request, *, lights_devices: bool
) -> State:
    """Apply a zone's request. `lights_devices`: the same call switches some device on."""
    zone = zone_now(state, zone)
    state = _with_zone_look(engine, state, zone, zone, request)
    zone = zone_now(state, zone)
    light = {
        "enabled": zone.enabled if request.switch is None else request.switch,
        "brightness": request.level(zone.brightness),
        "tone": request.tone() or zone.tone,
    }
    if replace(zone, **light) != zone:
        state = showing.leave_named_scene(state)
        state = showing.with_zone(state, replace(zone_now(state, zone), **light))
    only_named = request.is_restore and lights_devices
    return showing.wake_zone(state, zone) if request.switch and not only_named else state


def _with_master_look(engine: Engine, state: State, request: Request) -> State:
    if request.effect is None or (scene := saved_look(engine, state, request.effect)) is None:
        state = _with_zone_look(engine, state, state.active_scene.primary, None, request)
        return replace(state, is_scene_the_effect=False) if request.effect else state
    if request.is_restore:  # The snapshot has its own word on brightness and on each device.
        state = replace(state, active_scene_id=scene.id, playing=None)
    else:
        state = showing.activate(state, scene)
    return replace(state, is_scene_the_effect=True)


def set_master_light(
    engine: Engine, state: State, request: Request, *, lights_devices: bool
) -> State:
    """Apply the master's request. `lights_devices`: the same call switches some device on."""
    state = _with_master_look(engine, state, request)
    # A restore leaves out the devices that are to stay off, so only those that it names come on.
    only_named = request.is_restore and lights_devices
    only_steers = request.is_daylight_drift and not state.paused
    if request.switch is False:
        state = showing.pause(state)
    elif request.switch and not only_named and not only_steers:
        state = showing.switch_on(state)
    tone = request.tone() or state.tone
    return replace(state, brightness=request.level(state.brightness), tone=tone)


def set_device_light(engine: Engine, state: State, device: Device, request: Request) -> State:
    """Apply a device's request, to its own look and not to the scene."""
    light = device.light
    look = (
        None if request.follows_scene else _next_look(engine, state, device, request) or light.look
    )
    state = state.with_devices(
        showing.with_light(
            device,
            look=look,
            brightness=request.level(light.brightness),
            tone=request.tone() or light.tone,
        )
    )
    if request.switch is None:
        return state
    return showing.switch_device(state, device.id, on=request.switch)


def _next_look(engine: Engine, state: State, light: Light, request: Request) -> Layer | None:
    """Return the layer that the light is to show, or None if it goes on as it is."""
    shown = shown_layer(state, light)
    own = light.light.look if isinstance(light, Device) else shown
    match named_mix(state, request.effect or ""):
        case [picture] if picture.is_picture:
            is_showing = own and mix_key([own]) == mix_key([picture])
            return own if is_showing else replace(picture, id=new_id(), copied_from=None)
    if (source := _asked_source(engine, state, light, request, shown)) is not None:
        if own is None or not _is_same(engine, own, source):
            return Layer(source)
        # Choosing a timer again starts it again, and choosing a look leaves no layers over it.
        is_timer = (effect := engine.catalog.effect(own)) is not None and effect.is_timer
        is_mixed = not isinstance(light, Device) and mix_key(zone_of(state, light).layers)
        if is_mixed or (is_timer and not request.is_restore):
            return Layer(source)
        return replace(own, source=source) if source.preset_id else own
    if not request.controls:
        return None
    if shown is None or engine.catalog.effect(shown) is None:
        raise BadArgumentError("controls", "no effect is showing; give `effect` too")
    tuned = tune_layer(engine, shown, request.controls)
    return tuned if own else Layer(tuned.source)


def _is_same(engine: Engine, layer: Layer, source: EffectSource) -> bool:
    listing = engine.catalog.listings[source.effect_id]
    return layer.effect.effect_id == listing.id and (
        listing.settings(layer.effect.controls) == listing.settings(source.controls)
    )


def _asked_source(
    engine: Engine, state: State, light: Light, request: Request, shown: Layer | None
) -> EffectSource | None:
    query = request.effect
    if query is None:
        in_effect = shown is not None and shown.effect.effect_id != SOLID_COLOR
        recolours = request.has_tone and not (in_effect and request.is_daylight_drift)
        # With nothing to show, "on" would otherwise stay black.
        if not recolours and not (request.switch and _shows_nothing(state, light)):
            return None
    if query is None or query.strip().casefold() == NO_EFFECT:
        query = SOLID_COLOR
    source = EffectSource(SOLID_COLOR)
    if query != SOLID_COLOR or request.controls:
        source = read_look(engine, query, request.controls)
    if source.effect_id == SOLID_COLOR:
        tone = request.tone() or shown_tone(engine.catalog, state, light)
        source = replace(source, controls={"color": color_value(tone.rgb)} | source.controls)
    return source


def _shows_nothing(state: State, light: Light) -> bool:
    scene = state.active_scene
    zones: list[Zone | None] = [light] if isinstance(light, Zone) else list(scene.zones)
    if isinstance(light, Device):
        if light.light.look:
            return False
        zones = [zone for *_, zone in zoning_of(scene).runs(light)]
    return not any(zone and zone.role != "display" and zone.layers for zone in zones)
