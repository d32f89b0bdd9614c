"""Commands and arguments that let a sensor, the sound or a wave drive a layer."""

from typing import Any, get_args

import msgspec
from msgspec.structs import replace

from ..engine import Engine
from ..model import mixing, schema, showing
from ..model.errors import BadArgumentError, Json
from ..model.mixing import ControlBinding, LayerBinding
from ..model.scenes import Layer
from ..model.schema import optional, required
from ..model.selectors import select
from .arguments import (
    LAYER,
    ZONE,
    effect_of,
    select_zone,
)
from .documents import layer_document, zone_reply
from .table import command

_ANY = schema.number(-1e12, 1e12)
LAYER_BINDING = {
    required("target", "What it drives"): schema.one_of(*mixing.TARGETS),
    required("source", "What drives it"): {
        required("kind", "Which signal"): schema.one_of("audio_band", "sensor", "time", "constant"),
        optional("band", "For audio_band; 0 to 1"): schema.one_of(*get_args(mixing.Band)),
        optional("name", "For sensor: a host sensor, or a name for set_values"): schema.NAME,
        optional("rate_hz", "For time"): schema.number(0, 30),
        optional("wave", "For time; 0 to 1"): schema.one_of(*get_args(mixing.Wave)),
        optional("value", "For constant"): _ANY,
    },
    optional("map", "From the signal's range to the target's; each is 0 to 1 unless given"): {
        **{
            optional(f"{side}_{end}", f"The {side}'s {end}imum"): _ANY
            for side in ("source", "target")
            for end in ("min", "max")
        },
        optional("clamp", "Whether to stay inside the target's range"): schema.BOOLEAN,
    },
}
CONTROL_BINDING = {
    required("control", "A number or switch of the layer's effect, by ID"): schema.TEXT,
    required("sensor", "A label of get_sensor_data, or a name for set_values"): schema.NAME,
    optional("sensor_min", "The reading that gives target_min", 0): _ANY,
    optional("sensor_max", "The reading that gives target_max", 100): _ANY,
    optional("target_min", "The control's own minimum unless given"): _ANY,
    optional("target_max", "The control's own maximum unless given"): _ANY,
    optional("deadband", "Changes of the control up to this are ignored"): schema.number(0),
    optional("smoothing", "The share of the way left after an update"): schema.number(0, 0.99),
}


def read_bindings(given: list[Json]) -> tuple[LayerBinding, ...]:
    """Return the bindings that the argument of that name gives."""
    bindings: dict[str, LayerBinding] = {}
    for index, entry in enumerate(given):
        try:
            binding = msgspec.convert(entry, LayerBinding)
        except msgspec.ValidationError as error:
            raise BadArgumentError(f"bindings.{index}.source", str(error)) from None
        if binding.map.source_min == binding.map.source_max:
            raise BadArgumentError(f"bindings.{index}.map", "source_min and source_max are equal")
        if bindings.setdefault(binding.target, binding) is not binding:
            raise BadArgumentError(f"bindings.{index}.target", f"{binding.target} is bound twice")
    return tuple(bindings.values())


def with_bound_control(engine: Engine, old: Layer, control: str, **given: Any) -> Layer:
    """Return the layer with the binding that CONTROL_BINDING describes."""
    source, effect = effect_of(engine, old)
    bindable = {c.id.casefold(): c for c in effect.controls if c.widget in ("slider", "toggle")}
    if (found := bindable.get(control.casefold())) is None:
        known = ", ".join(bindable) or "none"
        raise BadArgumentError("control", f"the controls that can be bound are: {known}")
    if given["sensor_min"] == given["sensor_max"]:
        raise BadArgumentError("sensor_max", "it must differ from sensor_min")
    ends: Json = {
        "target_min": found.min or 0,
        "target_max": 1 if found.max is None else found.max,
    }
    bindings = source.control_bindings | {found.id: ControlBinding(**ends | given)}
    return replace(old, source=replace(source, control_bindings=bindings))


@command(
    "Bind control",
    {**ZONE, **LAYER, **CONTROL_BINDING},
    role="control",
)
async def bind_control(engine: Engine, zone: str, layer: str, **given: Any) -> Json:
    """Let a sensor drive a control, until adjust_controls clears the binding."""
    async with engine.edit() as draft:
        chosen = select_zone(draft.state, zone)
        old = select(chosen.layers, layer, "layer")
        new = with_bound_control(engine, old, **given)
        draft.state = showing.with_zone(draft.state, chosen.with_tuned_layer(new))
    return {"layer": layer_document(new), **zone_reply(engine, draft.state, chosen.id)}


@command(
    "Set values",
    {
        required(
            "values", "A number or a boolean for each name; null forgets it"
        ): schema.FREE_OBJECT
    },
    role="control",
)
async def set_values(engine: Engine, values: Json) -> Json:
    """Give readings to the bindings that name them. They are kept until the engine stops."""
    for name, value in values.items():
        is_reading = value is None or isinstance(value, bool) or schema.is_number(value)
        if not is_reading or len(name) > schema.MAX_NAME_LENGTH:
            raise BadArgumentError("values", f"{name[:40]!r} must be a short name for a number")
    engine.readings.push({name: value and float(value) for name, value in values.items()})
    engine.subjects.refresh()
    return {"in_use": sorted(engine.plan.sensors & values.keys())}
