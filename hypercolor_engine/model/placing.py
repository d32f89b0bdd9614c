"""A device's place as a person sees it: one or more pieces, in the order of the wire."""

import math
from collections.abc import Sequence

import numpy as np
from msgspec.structs import replace

from .devices import Device
from .layout import ASPECT, Grid, Piece, Placement, Segments, Xy, led_positions
from .members import Member
from .state import State

_SMALLEST = 0.01


def pieces_of(device: Device) -> tuple[Piece, ...]:
    """Return a device's segments, or the whole of it as one piece without a name."""
    if (placement := device.placement or device.planned) is None:
        return ()
    if isinstance(shape := placement.topology, Segments):
        return _backward(shape.segments) if device.tuning.reversed else shape.segments
    frame = (placement.position, placement.size, placement.rotation)
    return (Piece("", shape, *frame, device.tuning.reversed),)


def with_pieces(device: Device, pieces: Sequence[Piece]) -> Device:
    """Undo `pieces_of`. A device that has never said how many LEDs it has goes there later."""
    if len(pieces) == 1 and not (only := pieces[0]).name:
        placement = Placement(only.topology, only.position, only.size, only.rotation)
        device = replace(device, tuning=replace(device.tuning, reversed=only.reversed))
    else:
        placement = Placement(
            Segments(_backward(pieces) if device.tuning.reversed else tuple(pieces))
        )
    return replace(device, **{"placement" if device.led_count else "planned": placement})


def _backward(pieces: Sequence[Piece]) -> tuple[Piece, ...]:
    return tuple(replace(piece, reversed=not piece.reversed) for piece in reversed(pieces))


def with_moved(state: State, devices: Sequence[Device]) -> State:
    """Store devices that have new places. Zones follow a segment that was renamed or recut."""
    recut = {each.id: each for each in devices if each.segments != state.devices[each.id].segments}

    def followed(members: tuple[Member, ...]) -> tuple[Member, ...]:
        return tuple(
            _followed(each, state.devices[each.device_id], recut[each.device_id])
            if each.segment and each.device_id in recut
            else each
            for each in members
        )

    if recut:
        scenes = {
            key: replace(
                scene,
                zones=tuple(replace(zone, members=followed(zone.members)) for zone in scene.zones),
                unassigned=followed(scene.unassigned),
            )
            for key, scene in state.scenes.items()
        }
        state = replace(state, scenes=scenes)
    return replace(state.with_devices(*devices), revision=state.revision + 1)


def _followed(member: Member, old: Device, new: Device) -> Member:
    """Splitting and joining take no LED out of a zone. Only a cut that moves does."""
    bounds = member.bounds(old.segments)
    if len(old.segments) == len(new.segments):
        bounds = Member(new.id, *bounds, member.segment).bounds(new.segments)
    names = (each.name for each in new.segments if (each.start, each.start + each.count) == bounds)
    return Member(new.id, *bounds, next(names, None))


def outline(placement: Placement) -> Placement:
    """Return a split device's placement with the box around its LEDs for a position and size."""
    if not isinstance(placement.topology, Segments):
        return placement
    points = led_positions(placement)
    low, high = points.min(axis=0), points.max(axis=0)
    size = _xy(np.maximum(high - low, _SMALLEST))
    return replace(placement, position=_xy((low + high) / 2), size=size)


def refitted(split: Segments, frame: Placement) -> Placement:
    """Carry the segments from the box around them to another frame."""
    old = outline(Placement(split))
    if old == frame:
        return Placement(split)
    cos, sin = math.cos(frame.rotation), math.sin(frame.rotation)
    stretch = np.diag([frame.size.x / old.size.x, frame.size.y / old.size.y])
    carry = stretch @ np.array([(cos, sin), (-sin, cos)])

    def carried(piece: Piece) -> Piece:
        offset = (_row(piece.position) - _row(old.position)) * (ASPECT, 1) @ carry / (ASPECT, 1)
        cos, sin = math.cos(piece.rotation), math.sin(piece.rotation)
        axes = np.array([(cos, sin), (-sin, cos)]) @ carry
        return replace(
            piece,
            position=_xy(_row(frame.position) + offset),
            size=_xy(_row(piece.size) * np.hypot(*axes.T)),
            rotation=math.atan2(axes[0, 1], axes[0, 0]),
        )

    return Placement(Segments(tuple(map(carried, split.segments))))


def _row(point: Xy) -> Grid:
    return np.array([point.x, point.y])


def _xy(row: Grid) -> Xy:
    return Xy(*row.clip(0, 1).round(6).tolist())
