"""Arguments that several commands share, and how they become model values."""

from msgspec.structs import replace

from ..color.spaces import Rgb
from ..color.text import parse_color
from ..effects.definition import Effect, Listing
from ..effects.look_names import read_tuning, split_look_name
from ..engine import Engine
from ..model import schema
from ..model.controls import ControlValue, Values, accept_values, read_bare
from ..model.devices import Device
from ..model.easing import LONGEST_FADE_S
from ..model.errors import BadArgumentError, ConflictError, Json
from ..model.library import Preset
from ..model.media import Asset
from ..model.members import Member
from ..model.scenes import EffectSource, Layer, Zone
from ..model.schema import optional, required
from ..model.selectors import Index, select
from ..model.state import State

MAX_MEMBERS = 4096

BY_NAME = "by ID, name or part of a name"
COLOR_HELP = "A CSS name, #rrggbb, rgb(r, g, b), hsl(h, s%, l%), or words such as 'deep ocean blue'"
DEVICE = {required("device", f"The device, {BY_NAME}"): schema.TEXT}
LOOK_HELP = f"An effect {BY_NAME}, or a preset by name"
ZONE = {required("zone", f"A zone of the active scene, {BY_NAME}"): schema.TEXT}
LAYER = {required("layer", "The layer's ID, from get_status, or its name"): schema.TEXT}
MEMBERS = schema.list_of(
    {
        **DEVICE,
        optional("segment", "Only this segment, by its name in get_devices"): schema.TEXT,
        optional("first", "From this LED, counted from 0"): schema.integer(0),
        optional("last", "Up to and including this LED"): schema.integer(0),
    },
    MAX_MEMBERS,
)
CONTROLS = {
    optional(
        "controls", 'Plain values by control ID, such as {"speed": 0.3}; see list_effects'
    ): schema.FREE_OBJECT
}
BRIEF = {optional("brief", "Leave the lists of LEDs and devices out of the reply"): schema.BOOLEAN}
TRANSITION_S = {optional("transition_s", "Seconds to fade for"): schema.number(0, LONGEST_FADE_S)}


def read_color(text: str, parameter: str = "color") -> Rgb:
    """Return the colour that an argument names."""
    try:
        return parse_color(text)
    except ValueError as error:
        raise BadArgumentError(parameter, str(error)) from None


def read_controls(
    state: State, listing: Listing, controls: Json | None, parameter: str = "controls"
) -> Values:
    """Return the overrides that the `controls` argument gives."""
    return accept_controls(state, listing, read_bare(controls or {}, parameter), parameter)


def accept_controls(state: State, listing: Listing, given: Values, parameter: str) -> Values:
    """Pass values through their controls. An asset is stored by its ID, which outlasts its name."""
    values = accept_values(listing.controls, given, parameter)
    for key in values.keys() & listing.assets:
        if values[key].value.strip():
            asset = select_asset(state, values[key].value, parameter)
            if asset.kind == "camera":
                reason = f"{asset.name!r} is a camera; show it as a layer, with show_asset"
                raise BadArgumentError(parameter, reason)
            values[key] = ControlValue("text", asset.id)
    return values


def select_asset(state: State, query: str, parameter: str = "asset") -> Asset:
    """Find an asset."""
    return select(state.assets.values(), query, parameter)


def select_effect(engine: Engine, query: str, parameter: str) -> Effect:
    """Find an effect for LEDs."""
    listing = select(engine.catalog, query, parameter)
    if not isinstance(listing, Effect):
        reason = f"{listing.name!r} is a face for a display; show it with set_display_face"
        raise BadArgumentError(parameter, reason)
    return listing


def require_available(listing: Listing) -> None:
    """Refuse an effect or a face that would show nothing."""
    if listing.unavailable:
        raise ConflictError(f"{listing.name!r} is unavailable: {listing.unavailable}")


def _refuse_orphan(engine: Engine, folded: str) -> None:
    """The name of a preset whose effect is gone must not pass for a part of another's name."""
    for preset in engine.state.library.presets.values():
        is_named = folded in (preset.id, preset.name.casefold())
        if is_named and all(each.name.casefold() != folded for each in engine.catalog):
            raise ConflictError(
                f"the preset {preset.name!r} needs the effect {preset.effect_id!r}, "
                "which is not installed"
            )


def select_look(engine: Engine, query: str, parameter: str = "effect") -> Effect | Preset:
    """Find an effect, or a preset. A part of a name is taken for an effect's if it can be."""
    folded, presets = query.strip().casefold(), engine.presets.values()
    if query.strip() not in engine.catalog.listings:
        for preset in presets:
            if folded in (preset.id, preset.name.casefold()):
                return preset
        _refuse_orphan(engine, folded)
    try:
        return select_effect(engine, query, parameter)
    except BadArgumentError as error:
        is_unknown = (error.details or {}).get("kind") == "no_match"
        if is_unknown and folded and any(folded in each.name.casefold() for each in presets):
            return select(presets, query, parameter)
        raise


def read_look(engine: Engine, query: str, controls: Json | None, within: str = "") -> EffectSource:
    """Return what an effect, a preset or a tuned look's name stands for, with more controls."""
    is_preset = any(query == preset.name for preset in engine.presets.values())
    name, tuning = (query, {}) if is_preset else split_look_name(query)
    look = select_look(engine, name, f"{within}effect")
    effect = engine.catalog.listings[look.effect_id] if isinstance(look, Preset) else look
    require_available(effect)
    values = read_controls(
        engine.state, effect, read_tuning(effect, tuning) | (controls or {}), f"{within}controls"
    )
    if isinstance(look, Preset):
        return EffectSource(
            effect.id, look.controls | values, preset_id=None if values else look.id
        )
    return EffectSource(effect.id, values)


def read_trial(engine: Engine, query: str, controls: Json | None) -> EffectSource:
    """Return a look to preview, without assets: who may only read sees none that is not showing."""
    source = read_look(engine, query, controls)
    assets = engine.catalog.listings[source.effect_id].assets
    return replace(source, controls={k: v for k, v in source.controls.items() if k not in assets})


def effect_of(engine: Engine, layer: Layer) -> tuple[EffectSource, Effect]:
    """Return a layer's effect, for a command that tunes it."""
    if not isinstance(layer.source, EffectSource):
        raise BadArgumentError("layer", "it is a plain colour or a picture, and has no controls")
    if (effect := engine.catalog.effect(layer)) is None:
        raise BadArgumentError("layer", "its effect is no longer in the catalog")
    return layer.source, effect


def tune(layer: Layer, values: Values, unbind: list[str]) -> Layer:
    """Return the same layer with some bindings removed and then some controls written."""
    source, unbound = layer.effect, {key.casefold() for key in unbind}
    bindings = {k: v for k, v in source.control_bindings.items() if k.casefold() not in unbound}
    if bound := sorted(values.keys() & bindings.keys()):
        raise ConflictError(f"bound to a sensor: {', '.join(bound)}; list them in clear_bindings")
    preset_id = None if values else source.preset_id
    return replace(
        layer, source=EffectSource(source.effect_id, source.controls | values, bindings, preset_id)
    )


def tune_layer(engine: Engine, layer: Layer, controls: Json) -> Layer:
    """Return the same layer with the `controls` argument written."""
    return tune(layer, read_controls(engine.state, effect_of(engine, layer)[1], controls), [])


def select_zone(state: State, query: str, parameter: str = "zone") -> Zone:
    """Find a zone of LEDs in the active scene."""
    zone = select(state.active_scene.zones, query, parameter)
    if zone.role == "display":
        raise BadArgumentError(parameter, f"{zone.name!r} is a display zone; use set_display_face")
    return zone


_latest_index = [Index[Device]({})]


def select_device(state: State, query: str, parameter: str = "device") -> Device:
    """Find a device. One call may name a thousand, so the latest index is kept."""
    if _latest_index[0].by_id is not state.devices:
        _latest_index[0] = Index(state.devices)
    return _latest_index[0].select(query, parameter)


def read_members(state: State, given: list[Json], parameter: str) -> list[Member]:
    """Return the LEDs that MEMBERS name."""
    return [_member(state, entry, f"{parameter}.{index}") for index, entry in enumerate(given)]


def _member(state: State, given: Json, parameter: str) -> Member:
    query = given["device"]
    device = select_device(state, query, f"{parameter}.device")
    if device.hardware.screen:
        raise BadArgumentError(f"{parameter}.device", f"{device.name!r} is a display, with no LEDs")
    if "segment" in given:
        if given.keys() & {"first", "last"}:
            raise BadArgumentError(parameter, "give either a segment, or first and last")
        segment = select(device.segments, given["segment"], f"{parameter}.segment")
        return Member(device.id, segment.start, segment.start + segment.count, segment.name)
    if given.keys() == {"device"}:
        return Member(device.id)
    first, last = given.get("first", 0), given.get("last", device.led_count - 1)
    if not first <= last < device.led_count:
        reason = (
            f"{first} to {last} is not a range of the {device.led_count} LEDs of {device.name!r}"
        )
        raise BadArgumentError(parameter, f"{reason}, which are counted from 0")
    return Member(device.id, first, last + 1)
