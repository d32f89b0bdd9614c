"""Commands that treat the whole rig, or one device, as a household light."""

from dataclasses import dataclass

from msgspec.structs import replace

from ..color.spaces import MAX_KELVIN, MIN_KELVIN, from_kelvin
from ..effects.definition import SOLID_COLOR
from ..effects.look_names import read_tuning, split_look_name
from ..engine import Engine
from ..model import schema, showing
from ..model.controls import color_value
from ..model.devices import Device
from ..model.errors import BadArgumentError, Json
from ..model.scenes import EffectSource, Layer, Tone, new_id
from ..model.schema import optional, required
from ..model.selectors import select
from ..model.state import MAX_DEVICES, State
from .arguments import (
    BY_NAME,
    COLOR_HELP,
    CONTROLS,
    TRANSITION_S,
    read_color,
    read_controls,
    select_effect,
)
from .documents import hidden_devices
from .light_view import FOLLOW_SCENE, light_document, light_view, shown_tone
from .looks import tune
from .table import command

_NO_EFFECT = "off"
_LIGHT = {
    optional("device", f"The device, {BY_NAME}; leave it out for all lights"): schema.TEXT,
    optional("on", "Switch it on or off; a colour or an effect switches it on"): schema.BOOLEAN,
    optional("brightness", "The level in percent"): schema.number(0, 100),
    optional("color", COLOR_HELP): schema.TEXT,
    optional("kelvin", "A white, by its temperature"): schema.integer(MIN_KELVIN, MAX_KELVIN),
    optional(
        "effect", f"An effect {BY_NAME}, '{_NO_EFFECT}', or for a device '{FOLLOW_SCENE}'"
    ): schema.TEXT,
    **CONTROLS,
    **TRANSITION_S,
}


@dataclass(frozen=True)
class _Request:
    """What one light is asked to do."""

    device: str | None = None
    on: bool | None = None
    brightness: float | None = None
    color: str | None = None
    kelvin: int | None = None
    effect: str | None = None
    controls: Json | None = None
    transition_s: float = 0.0

    def tone(self) -> Tone | None:
        if self.color is not None and self.kelvin:
            raise BadArgumentError("kelvin", "give either color or kelvin, not both")
        if self.kelvin:
            return Tone(from_kelvin(self.kelvin), self.kelvin)
        return None if self.color is None else Tone(read_color(self.color))

    @property
    def has_tone(self) -> bool:
        return self.color is not None or self.kelvin is not None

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
        return _Request(self.device, transition_s=self.transition_s) if self.on is False else self

    def level(self, present: float) -> float:
        if self.brightness is not None:
            return self.brightness / 100
        return 1.0 if self.switch and not present else present


@command("Set light", _LIGHT, role="control", destructive=True)
async def set_light(engine: Engine, **arguments: object) -> Json:
    """Switch, dim or colour one device alone, or all lights together, or give it an effect.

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
        ids = [None if r.device is None else _device_id(state, r.device) for r in requests]
        if any(r.device is None and r.switch is False for r in requests):
            # "Everything off" is the master's doing, so that its "on" undoes it.
            requests = [r.without_off() if r.device else r for r in requests]
        lights_devices = any(r.switch and r.device is not None for r in requests)
        for device_id, request in sorted(zip(ids, requests, strict=True), key=lambda p: bool(p[0])):
            if device_id:
                state = _set_device(engine, state, state.devices[device_id], request)
            else:
                state = _set_master(engine, state, request, lights_devices=lights_devices)
        draft.state, draft.fade_s = state, max((r.transition_s for r in requests), default=0)
    devices = engine.state.devices
    return {
        "lights": [light_document(engine, devices.get(key or "")) for key in ids],
        **hidden_devices(engine),
    }


def _device_id(state: State, query: str) -> str:
    return query if query in state.devices else select(state.devices.values(), query, "device").id


def _set_master(engine: Engine, state: State, request: _Request, *, lights_devices: bool) -> State:
    if request.follows_scene:
        raise BadArgumentError("effect", "only a device can follow the scene")
    look = _next_look(engine, state, None, request)
    if look and look != state.scene_look:
        was_named = not state.active_scene.is_default
        state = showing.leave_named_scene(state)
        state = showing.set_primary(state, replace(look, id=new_id()) if was_named else look)
    chosen = request.effect is not None or request.has_tone
    if chosen and not request.is_restore and not request.is_daylight_drift:
        state = showing.drop_own_looks(state)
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


def _next_look(
    engine: Engine, state: State, device: Device | None, request: _Request
) -> Layer | None:
    """Return the layer that the light is to show, or None if it goes on as it is."""
    own = device.light.look if device else state.scene_look
    shown = own or state.scene_look
    if (source := _asked_source(engine, state, device, request, shown)) is not None:
        return own if own and own.source == source else Layer(source)
    if not request.controls:
        return None
    if shown is None or (effect := engine.catalog.effect(shown)) is None:
        raise BadArgumentError("controls", "no effect is showing; give `effect` too")
    tuned = tune(shown, read_controls(effect, request.controls), [])
    return tuned if own else Layer(tuned.source)


def _asked_source(
    engine: Engine, state: State, device: Device | None, request: _Request, shown: Layer | None
) -> EffectSource | None:
    query = request.effect
    if query is None:
        in_effect = shown is not None and shown.source.effect_id != SOLID_COLOR
        recolours = request.has_tone and not (in_effect and request.is_daylight_drift)
        # With nothing to show, "on" would otherwise stay black.
        if not recolours and not (shown is None and request.switch):
            return None
    if query is None or query.strip().casefold() == _NO_EFFECT:
        query = SOLID_COLOR
    name, tuning = split_look_name(query)
    effect = select_effect(engine, name, "effect")
    controls = read_controls(effect, read_tuning(effect, tuning) | (request.controls or {}))
    if effect.id == SOLID_COLOR:
        tone = request.tone() or shown_tone(engine.catalog, state, device)
        controls = {"color": color_value(tone.rgb)} | controls
    return EffectSource(effect.id, controls)


@command("Get lights", role="read")
async def get_lights(engine: Engine) -> Json:
    """Return the state of the master light and of each device's light, and the scenes by name."""
    return light_view(engine)
