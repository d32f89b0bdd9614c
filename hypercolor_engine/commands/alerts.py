"""Commands for things that pass: alerts, identifying a device, and triggers."""

import time
from collections import defaultdict

from msgspec.structs import replace

from ..engine import Engine
from ..model import schema
from ..model.alerts import MAX_ALERTS, Alert
from ..model.devices import Device
from ..model.errors import BadArgumentError, ConflictError, Json, MissingArgumentError
from ..model.layout import led_positions
from ..model.members import Member, within
from ..model.mixing import LayerBinding, RangeMap, TimeSignal
from ..model.placing import outline
from ..model.scenes import MAX_ZONES, ColorFill, Layer, new_id, without
from ..model.schema import optional
from ..model.selectors import reference, select
from ..model.state import MAX_DEVICES, State
from ..model.zoning import zoning_of
from .arguments import (
    BY_NAME,
    COLOR_HELP,
    CONTROLS,
    DEVICE,
    LOOK_HELP,
    MEMBERS,
    read_color,
    read_look,
    read_members,
    select_device,
    select_zone,
)
from .bindings import CONTROL_BINDING, with_bound_control
from .documents import alert_document, why_unlit
from .media_sources import ASSET_HELP, read_asset
from .table import command

DEFAULT_DURATION_S = 10
_LONGEST_S = 7 * 86400
_IDENTIFY_PRIORITY = 100
# Each starts lit, so that the alert is seen at once.
_STYLES = {
    "steady": (),
    "pulse": (LayerBinding("brightness", TimeSignal(0.8, "sine"), RangeMap(0, 1, 1, 0.15)),),
    "blink": (LayerBinding("brightness", TimeSignal(1.5, "square"), RangeMap(0, 1, 1, 0)),),
}


@command(
    "Show alert",
    {
        optional("id", "A name to clear it by. It replaces an alert of this name"): schema.NAME,
        optional("color", f"{COLOR_HELP}. With an effect, its `color` control"): schema.TEXT,
        optional("effect", LOOK_HELP): schema.TEXT,
        **CONTROLS,
        optional("asset", ASSET_HELP): schema.TEXT,
        optional("bind", "Let a sensor drive a control of the effect"): CONTROL_BINDING,
        optional("style", "How its brightness moves", "steady"): schema.one_of(*_STYLES),
        optional("brightness", "Its own level in percent", 100): schema.number(1, 100),
        optional("zones", f"Zones to cover, {BY_NAME}"): schema.list_of(
            schema.TEXT, MAX_ZONES, fewest=1
        ),
        optional("devices", f"Devices to cover, {BY_NAME}"): schema.list_of(
            schema.TEXT, MAX_DEVICES, fewest=1
        ),
        optional("leds", "Segments or ranges of LEDs to cover"): MEMBERS,
        optional("duration_s", f"{DEFAULT_DURATION_S} unless given"): schema.number(
            0.1, _LONGEST_S
        ),
        optional("until_cleared", "Stay until clear_alert; needs an id"): schema.BOOLEAN,
        optional("priority", "The higher covers the lower", 50): schema.integer(0, 100),
        optional("wake", "Show even where lights are off, and ignore their brightness", False): (
            schema.BOOLEAN
        ),
    },
    role="control",
    idempotent=False,
)
async def show_alert(
    engine: Engine,
    style: str,
    brightness: float,
    priority: int,
    wake: bool,
    id: str | None = None,  # noqa: A002
    color: str | None = None,
    effect: str | None = None,
    controls: Json | None = None,
    asset: str | None = None,
    bind: Json | None = None,
    duration_s: float | None = None,
    until_cleared: bool = False,
    **targets: list[Json] | list[str],
) -> Json:
    """Play a colour, an effect or an asset over all lights, or over some zones, devices or LEDs.

    Nothing beneath it changes, so afterwards the lights show what they would have shown by then.
    """
    if until_cleared and id is None:
        raise MissingArgumentError("id")
    if until_cleared and duration_s is not None:
        raise BadArgumentError("duration_s", "give either duration_s or until_cleared, not both")
    layer = replace(_layer(engine, color, effect, controls), bindings=_STYLES[style])
    if asset is not None:
        if (color, effect) != (None, None):
            raise BadArgumentError("asset", "give either an asset, or a color or an effect")
        layer = replace(layer, source=read_asset(engine.state, asset))
    if bind:
        if effect is None:
            raise BadArgumentError("bind", "it needs `effect` too")
        layer = with_bound_control(engine, layer, **bind)
    alert = Alert(id or new_id(), layer, None, priority, wake, brightness / 100)
    if targets:
        alert = replace(alert, members=_members(engine.state, targets))
    return await _show(engine, alert, None if until_cleared else duration_s or DEFAULT_DURATION_S)


def _layer(engine: Engine, color: str | None, effect: str | None, controls: Json | None) -> Layer:
    rgb = None if color is None else read_color(color)
    if effect is not None:
        colored: Json = {"color": [*rgb, 1]} if rgb else {}
        return Layer(read_look(engine, effect, colored | (controls or {})))
    if controls is not None:
        raise BadArgumentError("controls", "they need `effect` too")
    red, green, blue = rgb or (1, 1, 1)
    return Layer(ColorFill((red, green, blue, 1)))


def _members(state: State, targets: Json) -> tuple[Member, ...]:
    """A zone stands for the LEDs that it has now, so the alert outlasts a change of scene."""
    zoning, devices = zoning_of(state.active_scene), state.devices.values()
    zones = [select_zone(state, query, "zones") for query in targets.get("zones", ())]
    members = (
        *(member for zone in zones for member in zoning.members(zone, devices)),
        *(
            Member(select_device(state, query, "devices").id)
            for query in targets.get("devices", ())
        ),
        *read_members(state, targets.get("leds", []), "leds"),
    )
    if not members:
        raise BadArgumentError(min(targets), "there are no LEDs there")
    return members


async def _show(engine: Engine, alert: Alert, duration_s: float | None) -> Json:
    alert = replace(alert, duration_s=duration_s, ends_at=duration_s and time.time() + duration_s)
    async with engine.edit() as draft:
        others = without(draft.state.alerts, alert.id)
        if len(others) >= MAX_ALERTS:
            raise ConflictError(f"there are already {MAX_ALERTS} alerts; clear one first")
        draft.state = replace(draft.state, alerts=others | {alert.id: alert})
    covered = defaultdict(list)
    for member in map(Member, engine.state.devices) if alert.members is None else alert.members:
        covered[member.device_id].append(member)
    return {
        "alert": alert_document(engine, alert),
        "hidden_devices": [
            reference(device) | {"reason": reason}
            for device in engine.state.devices.values()
            if device.id in covered
            and (reason := _why_unseen(engine, device, covered[device.id], wakes=alert.wake))
        ],
    }


def _why_unseen(
    engine: Engine, device: Device, members: list[Member], *, wakes: bool
) -> str | None:
    if (reason := why_unlit(engine, device, wakes=wakes)) or wakes or device.light.look:
        return reason
    runs, segments = zoning_of(engine.state.active_scene).runs(device), device.segments
    zones = (zone for member in members for *_, zone in within(runs, *member.bounds(segments)))
    return None if any(zone is None or zone.level for zone in zones) else "zone_off"


@command(
    "Clear alert",
    {optional("id", "The alert's ID; leave it out for all alerts"): schema.TEXT},
    role="control",
)
async def clear_alert(engine: Engine, id: str | None = None) -> Json:  # noqa: A002
    """End an alert, or all of them. Clearing one that has already ended is harmless."""
    async with engine.edit() as draft:
        alerts = draft.state.alerts
        left = {} if id is None else without(alerts, id.strip())
        draft.state = replace(draft.state, alerts=left)
    return {"cleared": sorted(alerts.keys() - left.keys())}


@command(
    "Identify device",
    {
        **DEVICE,
        optional("segment", "Only this segment, by its name in get_devices"): schema.TEXT,
        optional("mark_first", "Hold the end where the wire enters green"): schema.BOOLEAN,
        optional("duration_s", "How long to blink for", 4): schema.number(0.5, 60),
    },
    role="control",
)
async def identify_device(
    engine: Engine,
    device: str,
    duration_s: float,
    segment: str | None = None,
    mark_first: bool = False,
) -> Json:
    """Blink one device or segment, even if it is off, so that a person can tell which it is."""
    chosen = select_device(engine.state, device)
    if reason := why_unlit(engine, chosen, wakes=True):
        raise ConflictError(f"{chosen.name!r} cannot blink, because it is {reason}")
    member, leds = Member(chosen.id), chosen.led_count
    if segment is not None:
        run = select(chosen.segments, segment, "segment")
        member, leds = Member(chosen.id, run.start, run.start + run.count, run.name), run.count
    # Not full white, which a small supply may not bear.
    layer = Layer(ColorFill((0, 0.7, 1, 1)), bindings=_STYLES["blink"])
    alert = Alert(f"identify {chosen.id}", layer, (member,), _IDENTIFY_PRIORITY, True, 0.8)
    reply = await _show(engine, alert, duration_s)
    if mark_first and leds > 1:
        first = Member(chosen.id, member.start, member.start + min(max(leds // 10, 1), 5))
        green = Layer(ColorFill((0, 1, 0, 1)))
        mark = replace(alert, id=f"{alert.id} first", layer=green, members=(first,))
        await _show(engine, mark, duration_s)
    return {"device": reference(chosen), **reply}


@command(
    "Trigger",
    {
        optional("x", "Where on the canvas; 0 is the left edge"): schema.number(0, 1),
        optional("y", "Where on the canvas; 0 is the top edge"): schema.number(0, 1),
        optional("device", f"At the middle of this device, {BY_NAME}"): schema.TEXT,
        optional("led", "At this LED of the device, from 0"): schema.integer(0),
        optional("strength", "How strong it is", 1): schema.number(0, 1),
    },
    role="control",
    idempotent=False,
)
async def trigger(
    engine: Engine,
    strength: float,
    device: str | None = None,
    led: int | None = None,
    **position: float,
) -> Json:
    """Tell interactive effects that something happened at a place, by default the centre.

    `effects` in the reply names those that are showing; without any, nothing can be seen.
    """
    x, y = position.get("x", 0.5), position.get("y", 0.5)
    if device is not None:
        if position:
            raise BadArgumentError("device", "give either a device or a position, not both")
        x, y = _place(engine.state, device, led)
    elif led is not None:
        raise BadArgumentError("led", "it needs `device` too")
    engine.triggers.fire(x, y, strength)
    effects = {source.setting.effect.id: source.setting.effect for source in engine.plan.shown}
    listening = sorted(key for key, each in effects.items() if each.category == "interactive")
    return {"x": x, "y": y, "effects": listening}


def _place(state: State, query: str, led: int | None) -> tuple[float, float]:
    device = select_device(state, query)
    if (placement := device.placement) is None:
        raise BadArgumentError("device", f"{device.name!r} has no LEDs on the canvas")
    if led is None:
        middle = outline(placement).position
        return middle.x, middle.y
    if led >= device.led_count:
        raise BadArgumentError("led", f"{device.name!r} has LEDs 0 to {device.led_count - 1}")
    x, y = led_positions(placement)[-1 - led if device.tuning.reversed else led].tolist()
    return x, y
