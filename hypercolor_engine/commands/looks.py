"""Commands that change what the active scene shows, and output power and brightness."""

from msgspec.structs import replace

from ..effects.definition import SOLID_COLOR
from ..engine import Engine
from ..model import schema, showing
from ..model.controls import Values, color_value, read_typed
from ..model.errors import BadArgumentError, Json
from ..model.scenes import EffectSource, Layer, Tone
from ..model.schema import optional, required
from ..model.selectors import select
from .arguments import (
    BY_NAME,
    COLOR_HELP,
    CONTROLS,
    ZONE,
    accept_controls,
    effect_of,
    read_color,
    read_controls,
    require_available,
    select_effect,
    select_zone,
    tune,
)
from .documents import hidden_devices, scene_document, zone_reply
from .table import command

_PERCENT = schema.integer(0, 100)


@command(
    "Set effect",
    {
        required("query", f"The effect, {BY_NAME}"): schema.TEXT,
        **CONTROLS,
        optional("transition", "The change is always a cut"): {
            required("type", "How to change"): schema.one_of("cut")
        },
    },
    role="control",
    mcp="core",
    destructive=True,
    idempotent=False,
)
async def set_effect(
    engine: Engine, query: str, controls: Json | None = None, transition: Json | None = None
) -> Json:
    """Show an effect on every light, in place of the primary zone's layers, and resume output.

    Each call starts the effect afresh and drops earlier tuning, so tune with adjust_controls.
    `hidden_devices` in the reply names the devices on which it cannot be seen.
    """
    effect = select_effect(engine, query, "query")
    require_available(effect)
    return await _replace_primary(engine, effect.id, read_controls(engine.state, effect, controls))


@command(
    "Set color",
    {
        required("color", COLOR_HELP): schema.TEXT,
        optional("brightness", "This colour's brightness in percent"): _PERCENT,
    },
    role="control",
    mcp="core",
    destructive=True,
    idempotent=False,
)
async def set_color(engine: Engine, color: str, brightness: int | None = None) -> Json:
    """Show one colour on every light, in place of the primary zone's layers, and resume output."""
    rgb = read_color(color)
    given = {} if brightness is None else {"brightness": brightness / 100}
    controls = read_controls(engine.state, engine.catalog.listings[SOLID_COLOR], given)
    return await _replace_primary(
        engine, SOLID_COLOR, {"color": color_value(rgb), **controls}, Tone(rgb)
    )


async def _replace_primary(
    engine: Engine, effect_id: str, controls: Values, tone: Tone | None = None
) -> Json:
    async with engine.edit() as draft:
        state = showing.set_primary(draft.state, Layer(EffectSource(effect_id, controls)))
        state = showing.resume(showing.drop_own_looks(state, state.active_scene.primary))
        draft.state = replace(state, tone=tone or state.tone)
    return {
        **zone_reply(engine, draft.state, draft.state.active_scene.primary.id),
        "transition": {"type": "cut"},
        "output": {"applied": True},
    }


@command(
    "Clear zone",
    {optional("zone", f"A zone of the active scene, {BY_NAME}"): schema.TEXT},
    role="control",
    mcp="core",
    destructive=True,
)
async def clear_zone(engine: Engine, zone: str | None = None) -> Json:
    """Remove a zone's layers. Without a zone, clear all but the display zones and pause output."""
    async with engine.edit() as draft:
        state = draft.state
        all_zones = [each for each in state.active_scene.zones if each.role != "display"]
        for each in all_zones if zone is None else [select_zone(state, zone)]:
            state = showing.drop_own_looks(showing.set_layers(state, each), each)
        draft.state = showing.pause(showing.drop_own_looks(state)) if zone is None else state
        draft.darkened = frozenset(state.devices if zone is None else ())
    return scene_document(draft.state, draft.state.active_scene)


@command(
    "Adjust controls",
    {
        **ZONE,
        required("layer", "The layer's ID, from get_status or set_effect"): schema.TEXT,
        optional(
            "values",
            'Typed values by control ID, such as {"speed": {"kind": "float", "value": 0.3}}',
            dict,
        ): schema.FREE_OBJECT,
        optional("clear_bindings", "Controls to unbind first", list): schema.list_of(
            schema.TEXT, 256
        ),
    },
    role="control",
    mcp="core",
)
async def adjust_controls(
    engine: Engine, zone: str, layer: str, values: Json, clear_bindings: list[str]
) -> Json:
    """Tune a layer's controls without restarting its effect. Other controls keep their values."""
    typed = read_typed(values, "values")
    async with engine.edit() as draft:
        chosen_zone = select_zone(draft.state, zone)
        chosen = select(chosen_zone.layers, layer, "layer")
        if not typed and not clear_bindings:
            raise BadArgumentError("values", "give at least one value, or a binding to clear")
        showing.editable_scene(draft.state)
        accepted = accept_controls(draft.state, effect_of(engine, chosen)[1], typed, "values")
        tuned = chosen_zone.with_tuned_layer(tune(chosen, accepted, clear_bindings))
        draft.state = showing.with_zone(draft.state, tuned)
    return zone_reply(engine, draft.state, tuned.id)


@command(
    "Set output power",
    {required("state", "paused turns every light black"): schema.one_of("running", "paused")},
    role="control",
    mcp="core",
)
async def set_output_power(engine: Engine, state: str) -> Json:
    """Pause all output or resume it. The scene is kept, and effects carry on where they stopped."""
    async with engine.edit() as draft:
        draft.state = (showing.pause if state == "paused" else showing.resume)(draft.state)
        draft.darkened = frozenset(draft.state.devices if draft.state.paused else ())
    return {"state": state}


@command(
    "Set brightness",
    {required("brightness", "The level in percent"): _PERCENT},
    role="control",
    mcp="core",
)
async def set_brightness(engine: Engine, brightness: int) -> Json:
    """Set the brightness of all lights together, at once. This does not resume paused output."""
    async with engine.edit() as draft:
        previous = round(draft.state.brightness * 100)
        draft.state = replace(draft.state, brightness=brightness / 100)
    reply = {"brightness": brightness, "scope": "global", "previous_brightness": previous}
    return reply | hidden_devices(engine)


@command(
    "Set flash limit",
    {
        required(
            "enabled", "Whether to soften more than three large flashes a second"
        ): schema.BOOLEAN
    },
    # Flashes can cause seizures, so only a person may allow them.
    mcp=None,
)
async def set_flash_limit(engine: Engine, enabled: bool) -> Json:
    """Switch the flash limiter, which is on unless this turns it off."""
    async with engine.edit(set_up=True) as draft:
        draft.state = replace(draft.state, limits_flashes=enabled)
    return {"enabled": enabled}
