"""Commands that place devices and their segments on the canvas."""

from collections.abc import Sequence
from typing import Any

import msgspec
from msgspec import to_builtins
from msgspec.structs import replace

from ..engine import Engine
from ..model import schema
from ..model.devices import Device
from ..model.errors import BadArgumentError, Json
from ..model.layout import MAX_DEVICE_LEDS, MAX_SEGMENTS, Piece, Placement, Segments
from ..model.placing import outline, pieces_of, refitted, with_moved, with_pieces
from ..model.schema import optional, required
from ..model.selectors import reference
from ..model.state import MAX_DEVICES, State
from .arguments import DEVICE, select_device
from .documents import placement_document
from .table import command


@command("Get placements", role="read")
async def get_placements(engine: Engine) -> Json:
    """Return each LED device's place in the active layout, in the form that place_devices takes.

    A device with no `pieces` has never answered, and has not been given a place to wait for it.
    """
    state = engine.state
    return {
        "layout": reference(state.layouts[state.layout_id]),
        "revision": state.revision,
        "devices": [
            reference(device)
            | {
                "led_count": device.led_count,
                "pieces": to_builtins(pieces_of(device)),
                "own_segments": to_builtins(device.hardware.segments),
            }
            for device in state.devices.values()
            if not device.hardware.screen
        ],
    }


@command(
    "Place devices",
    {
        required("devices", "The devices that move"): schema.list_of(
            {
                **DEVICE,
                required(
                    "pieces",
                    "Its segments in wire order, each with name, topology, position, size, "
                    "rotation and reversed; or the whole device, as one piece without a name. "
                    "A piece without a topology keeps the one that it has",
                ): schema.list_of(schema.FREE_OBJECT, MAX_SEGMENTS, fewest=1),
            },
            MAX_DEVICES,
            fewest=1,
        ),
        optional("dragging", "More moves follow at once, so this one is saved a little later"): (
            schema.BOOLEAN
        ),
    },
)
async def place_devices(engine: Engine, devices: list[Json], dragging: bool = False) -> Json:
    """Move, reshape, split or rejoin several devices. Either all of them change, or none."""
    async with engine.edit(set_up=not dragging) as draft:
        moved = [
            _placed(draft.state, f"devices.{index}", each["device"], each["pieces"])
            for index, each in enumerate(devices)
        ]
        draft.state = with_moved(draft.state, moved)
    return {"revision": draft.state.revision}


def _placed(state: State, parameter: str, query: str, given: list[Json]) -> Device:
    device = select_device(state, query, f"{parameter}.device")
    if device.hardware.screen:
        raise BadArgumentError(f"{parameter}.device", f"{device.name!r} is a display, with no LEDs")
    parameter += ".pieces"
    shapes = {index: {"topology": each.topology} for index, each in enumerate(pieces_of(device))}
    filled = [{"name": ""} | shapes.get(index, {}) | each for index, each in enumerate(given)]
    pieces = _read(filled, tuple[Piece, ...], parameter)
    if len(pieces) > 1 or pieces[0].name:
        check_segments(pieces, parameter)
    _check_count(device, Segments(pieces).led_count, parameter)
    return with_pieces(device, pieces)


def with_changed_placement(state: State, device: Device, changes: Json) -> State:
    """Change some keys of a device's placement, as get_layout gives it."""
    if device.placement is None:
        raise BadArgumentError("placement", f"{device.name!r} has no LEDs to place")
    given = placement_document(device.placement) | changes
    if isinstance(shape := given["topology"], dict) and "shape" in shape:
        given["topology"] = shape = shape | {"type": shape["shape"]}
        del shape["shape"]
    placement = _read(given, Placement, "placement")
    _check_count(device, placement.topology.led_count, "placement.topology")
    if isinstance(split := placement.topology, Segments):
        check_segments(split.segments, "placement.topology")
        # Segments say where they are themselves, so only a frame that was changed moves them.
        was, keys = outline(device.placement), ("position", "size", "rotation")
        frame = {key: new for key in keys if (new := getattr(placement, key)) != getattr(was, key)}
        placement = refitted(split, replace(outline(Placement(split)), **frame))
    return with_moved(state, [replace(device, placement=placement)])


def _read[T](given: Any, kind: type[T], parameter: str) -> T:
    try:
        return msgspec.convert(given, kind)
    except msgspec.ValidationError as error:
        raise BadArgumentError(parameter, str(error)) from None


def _check_count(device: Device, count: int, parameter: str) -> None:
    if device.led_count and count != device.led_count:
        reason = f"it has {count} LEDs, and {device.name!r} has {device.led_count}"
        raise BadArgumentError(parameter, reason)
    if count > MAX_DEVICE_LEDS:
        raise BadArgumentError(parameter, f"a device has at most {MAX_DEVICE_LEDS} LEDs")


def check_segments(pieces: Sequence[Piece], parameter: str) -> None:
    """Refuse segments without LEDs or a name of their own."""
    names = set()
    for piece in pieces:
        if not piece.name or piece.name != schema.tidy_name(piece.name):
            reason = f"each segment needs a name of 1 to {schema.MAX_NAME_LENGTH} characters"
            raise BadArgumentError(parameter, f"{reason} on one line")
        if piece.name.casefold() in names:
            raise BadArgumentError(parameter, f"two segments are named {piece.name!r}")
        if not piece.topology.led_count:
            raise BadArgumentError(parameter, f"the segment {piece.name!r} has no LEDs")
        names.add(piece.name.casefold())
