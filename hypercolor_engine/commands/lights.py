"""Commands that treat the whole rig, or one device, as a household light."""

from ..engine import Engine
from ..model import schema
from ..model.devices import Device
from ..model.errors import Json
from ..model.scenes import Zone
from ..model.schema import required
from ..model.state import MAX_DEVICES, State
from ..model.zoning import zoning_of
from .documents import hidden_devices
from .light_request import LIGHT, Request, target_of
from .light_rules import set_device_light, set_master_light, set_zone_light, zone_now
from .light_view import Light, light_document, light_view
from .table import command

_ORDER = (type(None), Zone, Device)


@command("Set light", LIGHT, role="control", destructive=True)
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
            LIGHT, MAX_DEVICES + 1
        )
    },
    role="control",
    destructive=True,
)
async def set_lights(engine: Engine, lights: list[Json]) -> Json:
    """Change several lights in one step, all or nothing, whatever their order."""
    requests = [Request(**arguments) for arguments in lights]
    async with engine.edit() as draft:
        state = draft.state
        asked = [(target_of(state, request), request) for request in requests]
        draft.darkened = frozenset(
            key for target, r in asked if r.switch is False for key in _device_ids(state, target)
        )
        if any(target is None and request.switch is False for target, request in asked):
            # "Everything off" is the master's doing, so that its "on" undoes it.
            asked = [(target, r.without_off() if target else r) for target, r in asked]
        lights_devices = any(r.switch and isinstance(target, Device) for target, r in asked)
        for target, request in sorted(asked, key=lambda pair: _ORDER.index(type(pair[0]))):
            if isinstance(target, Device):
                state = set_device_light(engine, state, state.devices[target.id], request)
            elif target:
                state = set_zone_light(
                    engine, state, target, request, lights_devices=lights_devices
                )
            else:
                state = set_master_light(engine, state, request, lights_devices=lights_devices)
        if state.is_scene_the_effect and state.active_scene_id != draft.state.active_scene_id:
            draft.activated_scene_id = state.active_scene_id
        draft.state, draft.fade_s = state, max((r.transition_s for r in requests), default=0)
    return {
        "lights": [light_document(engine, _as_it_is(engine.state, target)) for target, _ in asked],
        "hidden_devices": _unseen(engine, asked),
    }


def _unseen(engine: Engine, asked: list[tuple[Light, Request]]) -> list[Json]:
    """A device's own look hides the scene, but hides nothing that devices were asked to do."""
    zone = None
    if any(t is None and (r.has_tone or r.effect is not None or r.controls) for t, r in asked):
        zone = engine.state.active_scene.primary
    elif len(asked) == 1 and isinstance(only := asked[0][0], Zone):
        zone = zone_now(engine.state, only)
    hidden = hidden_devices(engine, zone)["hidden_devices"]
    named = {target.id for target, _ in asked if isinstance(target, Device)}
    if all(isinstance(target, Device) for target, _ in asked):
        named = set(engine.state.devices)
    return [each for each in hidden if each["reason"] != "covered" or each["id"] not in named]


def _device_ids(state: State, light: Light) -> list[str]:
    if isinstance(light, Device):
        return [light.id]
    zoning = zoning_of(state.active_scene)
    return [key for key, each in state.devices.items() if not light or zoning.has(light, each)]


def _as_it_is(state: State, light: Light) -> Light:
    if isinstance(light, Zone):
        return zone_now(state, light)
    return light and state.devices.get(light.id)


@command("Get lights", role="read")
async def get_lights(engine: Engine) -> Json:
    """Return the state of the master light and of each device's light, and the scenes by name."""
    return light_view(engine)
