"""Commands that treat the whole rig, or one device, as a household light."""

from dataclasses import dataclass

from msgspec.structs import replace

from ..color.spaces import MAX_KELVIN, MIN_KELVIN, from_kelvin, from_rgbw
from ..effects.definition import SOLID_COLOR
from ..effects.look_names import FOLLOW_SCENE, NO_EFFECT
from ..engine import Engine
from ..model import schema, showing
from ..model.controls import color_value
from ..model.devices import Device
from ..model.errors import BadArgumentError, ConflictError, Json
from ..model.mixes import mix_key
from ..model.scenes import EffectSource, Layer, Tone, Zone, new_id
from ..model.schema import optional, required
from ..model.state import MAX_DEVICES, State
from ..model.zoning import zoning_of
from .arguments import (
    BY_NAME,
    COLOR_HELP,
    CONTROLS,
    LOOK_HELP,
    TRANSITION_S,
    read_color,
    read_look,
    select_device,
    select_zone,
    tune_layer,
)
from .documents import hidden_devices
from .light_names import named_mix, saved_look
from .light_view import Light, light_document, light_view, shown_layer, shown_tone, zone_of
from .table import command

_ORDER = (type(None), Zone, Device)
WHICH_LIGHT = {
    optional("device", f"The device, {BY_NAME}; leave it out for all lights"): schema.TEXT,
    optional("zone", f"A zone of the active scene in place of a device, {BY_NAME}"): schema.TEXT,
}
_LIGHT = {
    **WHICH_LIGHT,
    optional("on", "Switch it on or off; a colour or an effect switches it on"): schema.BOOLEAN,
    optional("brightness", "The level in percent"): schema.number(0, 100),
    optional("color", COLOR_HELP): schema.TEXT,
    optional("kelvin", "A white, by its temperature"): schema.integer(MIN_KELVIN, MAX_KELVIN),
    optional("rgbw", "A colour as [red, green, blue, white]"): schema.list_of(
        schema.integer(0, 255), 4, fewest=4
    ),
    optional(
        "effect",
        f"{LOOK_HELP}, '{NO_EFFECT}', for all lights a saved scene, "
        f"or for a device '{FOLLOW_SCENE}'",
    ): schema.TEXT,
    **CONTROLS,
    **TRANSITION_S,
}


@dataclass(frozen=True)
class _Request:
    """What one light is asked to do."""

    device: str | None = None
    zone: str | None = None
    on: bool | None = None
    brightness: float | None = None
    color: str | None = None
    kelvin: int | None = None
    rgbw: list[int] | None = None
    effect: str | None = None
    controls: Json | None = None
    transition_s: float = 0.0

    def tone(self) -> Tone | None:
        if sum(each is not None for each in (self.color, self.kelvin, self.rgbw)) > 1:
            blamed = "rgbw" if self.rgbw else "kelvin"
            raise BadArgumentError(blamed, "give only one of color, kelvin and rgbw")
        if self.rgbw:
            red, green, blue, white = self.rgbw
            return Tone(from_rgbw(*self.rgbw), rgbw=(red, green, blue, white))
        if self.kelvin:
            return Tone(from_kelvin(self.kelvin), self.kelvin)
        return None if self.color is None else Tone(read_color(self.color))

    @property
    def has_tone(self) -> bool:
        return self.color is not None or self.kelvin is not None or self.rgbw is not None

    @property
    def switch(self) -> bool | None:
        return True if self.on is None and (self.has_tone or self.effect is not None) else self.on

    @property
    def is_restore(self) -> bool:
        """Home Assistant restores a snapshot with an effect and a colour in one call."""
        return self.effect is not None and self.has_tone

    @property
    def is_daylight_drift(self) -> bool:
        """Adaptive Lighting steers the white all day, and must not cancel a chosen effect."""
        return self.kelvin is not None and self.transition_s > 0 and self.effect is None

    @property
    def follows_scene(self) -> bool:
        return (self.effect or "").strip().casefold() == FOLLOW_SCENE.casefold()

    def without_off(self) -> "_Request":
        unchanged = _Request(self.device, self.zone, transition_s=self.transition_s)
        return unchanged if self.on is False else self

    def level(self, present: float) -> float:
        if self.brightness is not None:
            return self.brightness / 100
        return 1.0 if self.switch and not present else present


@command("Set light", _LIGHT, role="control", destructive=True)
async def set_light(engine: Engine, **arguments: object) -> Json:
    """Switch, dim or colour one device or zone alone, or all lights together, or give it an effect.

    A device keeps its own look until it is told to follow the scene, a scene is activated, or all
    lights get a look. `controls` without `effect` tunes what is showing. A named scene is never
    written to: its look moves to the Default scene first.
    """
    reply = await set_lights(engine, [arguments])
    return {"light": reply.pop("lights")[0], **reply}


@command(
    "Set lights",
    {
        required("lights", "The arguments of set_light, for each"): schema.list_of(
            _LIGHT, MAX_DEVICES + 1
        )
    },
    role="control",
    destructive=True,
)
async def set_lights(engine: Engine, lights: list[Json]) -> Json:
    """Change several lights in one step, all or nothing, whatever their order."""
    requests = [_Request(**arguments) for arguments in lights]
    async with engine.edit() as draft:
        state = draft.state
        asked = [(_target(state, request), request) for request in requests]
        draft.darkened = frozenset(
            key for target, r in asked if r.switch is False for key in _device_ids(state, target)
        )
        if any(target is None and request.switch is False for target, request in asked):
            # "Everything off" is the master's doing, so that its "on" undoes it.
            asked = [(target, r.without_off() if target else r) for target, r in asked]
        lights_devices = any(r.switch and isinstance(target, Device) for target, r in asked)
        for target, request in sorted(asked, key=lambda pair: _ORDER.index(type(pair[0]))):
            if isinstance(target, Device):
                state = _set_device(engine, state, state.devices[target.id], request)
            elif target:
                state = _set_zone(engine, state, target, request, lights_devices=lights_devices)
            else:
                state = _set_master(engine, state, request, lights_devices=lights_devices)
        if state.is_scene_the_effect and state.active_scene_id != draft.state.active_scene_id:
            draft.activated_scene_id = state.active_scene_id
        draft.state, draft.fade_s = state, max((r.transition_s for r in requests), default=0)
    return {
        "lights": [light_document(engine, _as_it_is(engine.state, target)) for target, _ in asked],
        "hidden_devices": _unseen(engine, asked),
    }


def _unseen(engine: Engine, asked: list[tuple[Light, _Request]]) -> list[Json]:
    """A device's own look hides the scene, but hides nothing that devices were asked to do."""
    zone = None
    if any(t is None and (r.has_tone or r.effect is not None or r.controls) for t, r in asked):
        zone = engine.state.active_scene.primary
    elif len(asked) == 1 and isinstance(only := asked[0][0], Zone):
        zone = _zone_now(engine.state, only)
    hidden = hidden_devices(engine, zone)["hidden_devices"]
    named = {target.id for target, _ in asked if isinstance(target, Device)}
    if all(isinstance(target, Device) for target, _ in asked):
        named = set(engine.state.devices)
    return [each for each in hidden if each["reason"] != "covered" or each["id"] not in named]


def select_light(state: State, device: str | None = None, zone: str | None = None) -> Light:
    """Return the light that WHICH_LIGHT names."""
    return _target(state, _Request(device, zone))


def _target(state: State, request: _Request) -> Light:
    if request.device is not None:
        if request.zone is not None:
            raise BadArgumentError("zone", "give either device or zone, not both")
        query = request.device
        return select_device(state, query)
    if request.follows_scene:
        raise BadArgumentError("effect", "only a device can follow the scene")
    return None if request.zone is None else select_zone(state, request.zone)


def _device_ids(state: State, light: Light) -> list[str]:
    if isinstance(light, Device):
        return [light.id]
    zoning = zoning_of(state.active_scene)
    return [key for key, each in state.devices.items() if not light or zoning.has(light, each)]


def _as_it_is(state: State, light: Light) -> Light:
    if isinstance(light, Zone):
        return _zone_now(state, light)
    return light and state.devices.get(light.id)


def _zone_now(state: State, zone: Zone) -> Zone:
    """The primary zone has another ID once the look has moved to the Default scene."""
    scene = state.active_scene
    if now := scene.primary if zone.role == "primary" else scene.zone(zone.id):
        return now
    raise ConflictError(f"the zone {zone.name!r} is not in the scene {scene.name!r}")


def _with_zone_look(
    engine: Engine, state: State, zone: Zone, light: Light, request: _Request
) -> State:
    if mix := named_mix(state, request.effect or ""):
        if mix_key(mix) != mix_key(zone.layers):
            state = showing.leave_named_scene(state)
            layers = (replace(layer, id=new_id(), copied_from=None) for layer in mix)
            state = showing.set_layers(state, _zone_now(state, zone), *layers)
    elif (look := _next_look(engine, state, light, request)) and look != zone.look:
        is_tuned = zone.look is not None and look.id == zone.look.id
        state = showing.leave_named_scene(state)
        zone = _zone_now(state, zone)
        if is_tuned and zone.look:
            tuned = replace(zone.look, source=look.source)
            state = showing.with_zone(state, zone.with_tuned_layer(tuned))
        else:
            state = showing.set_layers(state, zone, look)
    chosen = request.effect is not None or request.has_tone
    if chosen and not request.is_restore and not request.is_daylight_drift:
        state = showing.drop_own_looks(state, _zone_now(state, zone))
    return state


def _set_zone(
    engine: Engine, state: State, zone: Zone, request: _Request, *, lights_devices: bool
) -> State:
    zone = _zone_now(state, zone)
    state = _with_zone_look(engine, state, zone, zone, request)
    zone = _zone_now(state, zone)
    light = {
        "enabled": zone.enabled if request.switch is None else request.switch,
        "brightness": request.level(zone.brightness),
        "tone": request.tone() or zone.tone,
    }
    if replace(zone, **light) != zone:
        state = showing.leave_named_scene(state)
        state = showing.with_zone(state, replace(_zone_now(state, zone), **light))
    only_named = request.is_restore and lights_devices
    return showing.wake_zone(state, zone) if request.switch and not only_named else state


def _with_master_look(engine: Engine, state: State, request: _Request) -> State:
    if request.effect is None or (scene := saved_look(engine, state, request.effect)) is None:
        state = _with_zone_look(engine, state, state.active_scene.primary, None, request)
        return replace(state, is_scene_the_effect=False) if request.effect else state
    if request.is_restore:  # The snapshot has its own word on brightness and on each device.
        state = replace(state, active_scene_id=scene.id, playing=None)
    else:
        state = showing.activate(state, scene)
    return replace(state, is_scene_the_effect=True)


def _set_master(engine: Engine, state: State, request: _Request, *, lights_devices: bool) -> State:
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


def _set_device(engine: Engine, state: State, device: Device, request: _Request) -> State:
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


def _next_look(engine: Engine, state: State, light: Light, request: _Request) -> Layer | None:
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
    engine: Engine, state: State, light: Light, request: _Request, shown: Layer | None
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


@command("Get lights", role="read")
async def get_lights(engine: Engine) -> Json:
    """Return the state of the master light and of each device's light, and the scenes by name."""
    return light_view(engine)
