"""Where each LED lies on the canvas.

The canvas is a coordinate system from 0 to 1 on both axes, with y pointing down. A topology puts
a device's LEDs in a unit square, in wire order, and a placement puts that square on the canvas.
A device that is split has the whole canvas for its square, and a place in it for each segment.
"""

import math
from collections.abc import Iterable, Iterator
from itertools import count
from typing import Annotated, Literal
from weakref import WeakKeyDictionary

import numpy as np
from msgspec import Meta, Struct
from msgspec.structs import replace
from numpy.typing import NDArray

CANVAS_WIDTH = 640
CANVAS_HEIGHT = 480
ASPECT = CANVAS_WIDTH / CANVAS_HEIGHT
MAX_DEVICE_LEDS = 65536
MAX_SEGMENTS = 256
MAX_CORNERS = 256
_CURVE_STEPS = 16

type Count = Annotated[int, Meta(ge=0, le=MAX_DEVICE_LEDS)]
type Unit = Annotated[float, Meta(ge=0, le=1)]
type Angle = Annotated[float, Meta(ge=-math.tau, le=math.tau)]
type Corner = Literal["top_left", "top_right", "bottom_right", "bottom_left"]
type Winding = Literal["clockwise", "counter_clockwise"]
type Grid = NDArray[np.float64]


class Xy(Struct, frozen=True, forbid_unknown_fields=True):
    """A position or a size."""

    x: Unit
    y: Unit


CENTRE, WHOLE = Xy(0.5, 0.5), Xy(1.0, 1.0)


class _Topology(Struct, frozen=True, forbid_unknown_fields=True, tag_field="type"):
    @property
    def led_count(self) -> int:
        raise NotImplementedError

    def points(self) -> Grid:
        """Return one (x, y) row for each LED, in wire order."""
        raise NotImplementedError

    def points_at(self, _extent: Grid) -> Grid:
        """Return the points for a square that will be stretched to this width and height."""
        return self.points()


def _centres(cells: int) -> Grid:
    return (np.arange(cells, dtype=np.float64) + 0.5) / max(cells, 1)


class Strip(_Topology, frozen=True, tag="strip"):
    """A straight line."""

    count: Count
    direction: Literal["left_to_right", "right_to_left", "top_to_bottom", "bottom_to_top"] = (
        "left_to_right"
    )

    @property
    def led_count(self) -> int:
        return self.count

    def points(self) -> Grid:
        along = _centres(self.count)
        if self.direction in ("right_to_left", "bottom_to_top"):
            along = along[::-1]
        line = np.column_stack([along, np.full(self.count, 0.5)])
        return line if "left" in self.direction else line[:, ::-1]


class Matrix(_Topology, frozen=True, tag="matrix"):
    """A grid, wired row by row."""

    width: Count
    height: Count
    serpentine: bool = False
    start_corner: Corner = "top_left"

    @property
    def led_count(self) -> int:
        return self.width * self.height

    def points(self) -> Grid:
        x, y = np.meshgrid(_centres(self.width), _centres(self.height))
        if self.serpentine:
            x[1::2] = 1 - x[1::2]
        x = 1 - x if "right" in self.start_corner else x
        y = 1 - y if "bottom" in self.start_corner else y
        return np.column_stack([x.ravel(), y.ravel()])


class Ring(_Topology, frozen=True, tag="ring"):
    """A circle. The angle is in radians, clockwise from three o'clock."""

    count: Count
    start_angle: Angle = 0.0
    direction: Winding = "clockwise"
    radius: Unit = 1.0

    @property
    def led_count(self) -> int:
        return self.count

    def points(self) -> Grid:
        turn = math.tau if self.direction == "clockwise" else -math.tau
        angles = self.start_angle + np.linspace(0, turn, self.count, endpoint=False)
        return 0.5 + np.column_stack([np.cos(angles), np.sin(angles)]) * self.radius / 2


class ConcentricRings(_Topology, frozen=True, tag="concentric_rings"):
    """Rings around one centre, wired one after another."""

    rings: Annotated[tuple[Ring, ...], Meta(min_length=1, max_length=64)]

    @property
    def led_count(self) -> int:
        return sum(ring.count for ring in self.rings)

    def points(self) -> Grid:
        return np.concatenate([ring.points() for ring in self.rings])


class PerimeterLoop(_Topology, frozen=True, tag="perimeter_loop"):
    """The edge of a rectangle, as behind a television."""

    top: Count
    right: Count
    bottom: Count
    left: Count
    start_corner: Corner = "top_left"
    direction: Winding = "clockwise"

    @property
    def led_count(self) -> int:
        return self.top + self.right + self.bottom + self.left

    def points(self) -> Grid:
        corners = np.array([(0, 0), (1, 0), (1, 1), (0, 1), (0, 0)], np.float64)
        edges = [
            corners[side] + np.outer(_centres(leds), corners[side + 1] - corners[side])
            for side, leds in enumerate((self.top, self.right, self.bottom, self.left))
        ]
        first = ("top_left", "top_right", "bottom_right", "bottom_left").index(self.start_corner)
        loop = np.concatenate(edges[first:] + edges[:first])
        return loop if self.direction == "clockwise" else loop[::-1]


class Point(_Topology, frozen=True, tag="point"):
    """One lamp."""

    @property
    def led_count(self) -> int:
        return 1

    def points(self) -> Grid:
        return np.array([(0.5, 0.5)])


class Custom(_Topology, frozen=True, tag="custom"):
    """Any shape, LED by LED."""

    positions: tuple[Xy, ...]

    @property
    def led_count(self) -> int:
        return len(self.positions)

    def points(self) -> Grid:
        return _rows(self.positions)


class Path(_Topology, frozen=True, tag="path"):
    """A strip that is bent through some corners, with its LEDs evenly spaced along it."""

    count: Count
    corners: Annotated[tuple[Xy, ...], Meta(min_length=2, max_length=MAX_CORNERS)]
    smooth: bool = False

    @property
    def led_count(self) -> int:
        return self.count

    def points(self) -> Grid:
        return self.points_at(np.ones(2))

    def points_at(self, extent: Grid) -> Grid:
        line = _curve(_rows(self.corners)) if self.smooth else _rows(self.corners)
        gone = np.cumsum([0, *np.hypot(*(np.diff(line, axis=0) * extent).T)])
        along = _centres(self.count) * gone[-1]
        return np.column_stack([np.interp(along, gone, axis) for axis in line.T])


def _rows(points: Iterable[Xy]) -> Grid:
    return np.array([(at.x, at.y) for at in points], np.float64).reshape(-1, 2)


def _curve(corners: Grid) -> Grid:
    """Return a Catmull-Rom spline through the corners, as short straight steps."""
    padded = np.concatenate([corners[:1], corners, corners[-1:]])
    spans = np.stack([padded[first : first + len(corners) - 1] for first in range(4)], axis=1)
    basis = np.array([(-1, 3, -3, 1), (2, -5, 4, -1), (-1, 0, 1, 0), (0, 2, 0, 0)]) / 2
    steps = np.vander(np.arange(_CURVE_STEPS) / _CURVE_STEPS, 4) @ basis @ spans
    return np.concatenate([steps.reshape(-1, 2), corners[-1:]])


type Shape = Strip | Matrix | Ring | ConcentricRings | PerimeterLoop | Point | Custom | Path


class Piece(Struct, frozen=True, forbid_unknown_fields=True):
    """A named run of a device's LEDs with a place of its own, given as in a `Placement`."""

    name: str
    topology: Shape
    position: Xy = CENTRE
    size: Xy = WHOLE
    rotation: Angle = 0.0
    # Whether the wire enters at the shape's last point.
    reversed: bool = False


class Segments(_Topology, frozen=True, tag="segments"):
    """A device that is split in pieces, which follow each other on the wire."""

    segments: Annotated[tuple[Piece, ...], Meta(min_length=1, max_length=MAX_SEGMENTS)]

    @property
    def led_count(self) -> int:
        return sum(piece.topology.led_count for piece in self.segments)

    def points(self) -> Grid:
        return np.concatenate([_on_canvas(p)[:: -1 if p.reversed else 1] for p in self.segments])

    def runs(self) -> Iterator[tuple[int, int, Piece]]:
        """Yield each piece after the LEDs at which it starts and stops."""
        stop = 0
        for piece in self.segments:
            start, stop = stop, stop + piece.topology.led_count
            yield start, stop, piece


type Topology = Shape | Segments


class Placement(Struct, frozen=True, forbid_unknown_fields=True, weakref=True, cache_hash=True):
    """A topology on the canvas, by its centre, its size and a clockwise turn in radians."""

    topology: Topology
    position: Xy = CENTRE
    size: Xy = WHOLE
    rotation: Angle = 0.0


# A drag makes hundreds of placements, whose positions must go when they do.
_positions: WeakKeyDictionary[Placement, Grid] = WeakKeyDictionary()


def led_positions(placement: Placement) -> Grid:
    """Return one (x, y) row on the canvas for each LED, in wire order."""
    if (positions := _positions.get(placement)) is None:
        positions = _positions[placement] = _on_canvas(placement)
    return positions


def _on_canvas(placed: Placement | Piece) -> Grid:
    # Turn in true proportions, or a square would become a rhombus.
    extent = np.array([placed.size.x * ASPECT, placed.size.y])
    local = (placed.topology.points_at(extent) - 0.5) * extent
    cos, sin = math.cos(placed.rotation), math.sin(placed.rotation)
    turned: Grid = local @ np.array([(cos, sin), (-sin, cos)]) / (ASPECT, 1)
    return turned + np.array([placed.position.x, placed.position.y])


def running_order(placement: Placement) -> NDArray[np.intp]:
    """Return when an effect that runs along the device reaches each of its points."""
    topology = placement.topology
    order = np.arange(topology.led_count)
    for start, stop, piece in topology.runs() if isinstance(topology, Segments) else ():
        if piece.reversed:
            order[start:stop] = order[start:stop][::-1]
    return order


def grid_topology(led_count: int, rows: int = 1) -> Shape:
    """Return the plain shape of so many LEDs in so many rows."""
    if rows > 1:
        return Matrix(led_count // rows, rows)
    return Point() if led_count == 1 else Strip(led_count)


def place(
    topology: Topology, others: Iterable[Placement], proportion: float | None = None
) -> Placement:
    """Place a new device where it shows as much of the picture as it can, moving no other."""
    if isinstance(topology, Strip | Point):
        taken = {other.position for other in others}
        is_strip = isinstance(topology, Strip)
        position = next(spot for spot in _spots(centred=is_strip) if spot not in taken)
        return Placement(topology, position, Xy(1.0 if is_strip else 0.05, 0.05))
    proportion = proportion or (
        topology.width / topology.height if isinstance(topology, Matrix) else 1
    )
    return Placement(
        topology, size=Xy(min(proportion / ASPECT, 1.0), min(ASPECT / proportion, 1.0))
    )


def reshaped(placement: Placement, topology: Topology, others: Iterable[Placement]) -> Placement:
    """Follow a change in a device's LEDs, keeping its place if it is still the same shape."""
    match placement.topology, topology:
        case (Strip() | Ring() | Path()) as old, Strip(count=leds):
            return replace(placement, topology=replace(old, count=leds))
        case Matrix() as old, Matrix(width=width, height=height):
            return replace(placement, topology=replace(old, width=width, height=height))
        case PerimeterLoop() as old, Strip(count=leds) if old.led_count:
            sides = np.cumsum([0, old.top, old.right, old.bottom, old.left])
            top, right, bottom, left = np.diff(sides * leds // sides[-1]).tolist()
            loop = replace(old, top=top, right=right, bottom=bottom, left=left)
            return replace(placement, topology=loop)
        case Segments() as old, _:
            return replace(placement, topology=_with_other_end(old, topology.led_count))
        case Custom() | ConcentricRings(), _:
            return replace(placement, topology=topology)
    return place(topology, others)


def _with_other_end(old: Segments, led_count: int) -> Segments:
    """LEDs are cut off a strip, or added to it, at its end."""
    *kept, (start, stop, last) = (run for run in old.runs() if run[0] < led_count)
    if stop != led_count:
        leds, shape = led_count - start, last.topology
        is_line = isinstance(shape, Strip | Ring | Path)
        last = replace(last, topology=replace(shape, count=leds) if is_line else Strip(leds))
    return Segments((*(piece for *_, piece in kept), last))


def _spots(*, centred: bool) -> Iterator[Xy]:
    """Yield positions that stay evenly spread however many are used, starting in the middle."""
    for index in count():
        x, y = (0.5 + index * 0.7548777) % 1, (0.5 + index * 0.618034) % 1
        yield Xy(0.5 if centred else round(0.05 + 0.9 * x, 4), round(0.05 + 0.9 * y, 4))
