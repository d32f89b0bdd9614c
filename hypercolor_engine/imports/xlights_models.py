"""The geometry of xLights' models, in the show's own coordinates with y up."""

import math
import re
from collections.abc import Callable
from xml.etree.ElementTree import Element

import numpy as np
from numpy.typing import NDArray

from ..model.layout import Corner, Grid, PerimeterLoop
from ..model.schema import tidy_name
from .bundle import UnreadableError, by_wire, check_count

_CORNERS: tuple[Corner, ...] = ("top_right", "top_left", "bottom_right", "bottom_left")
_LARGEST = 1e9
_MOST_NUMBERS = 1_000_000
# Before 2019, places were shares of the preview, whose size is a setting of the show.
_PREVIEW = {"previewWidth": 1280, "previewHeight": 720}

type _Steps = NDArray[np.intp]


class Model:
    """A model's attributes. Newer files have names for what older ones call parm1 to parm3."""

    def __init__(self, element: Element, root: Element) -> None:
        self._values = {key.lower(): value.strip() for key, value in element.attrib.items()}
        self._root = root
        self.kind = self.text("DisplayAs") or element.tag.lower().removesuffix("model").title()
        self.notes: list[str] = []
        self.is_from_left = self.text("Dir").upper() != "R"
        self.is_from_bottom = self.text("StartSide").upper() != "T"
        self.is_legacy = not self.text("WorldPosX")

    @property
    def channels_per_led(self) -> int:
        """A string type spells its channels, as in `GRBW Nodes`, or is `Node Single Color`."""
        if (wiring := self.text("StringType")) == "Node Single Color":
            return 1
        return 3 + wiring.partition(" ")[0].count("W")

    def text(self, *keys: str) -> str:
        return next(filter(None, (self._values.get(key.lower()) for key in keys)), "")

    def flag(self, key: str) -> bool:
        return self.text(key).lower() in ("true", "1")

    def numbers(self, *keys: str) -> Grid:
        words = re.split("[,;]", self.text(*keys), maxsplit=_MOST_NUMBERS)
        try:
            values = np.array([float(word) for word in words if word.strip()])
        except ValueError:
            values = np.array([math.nan])
        if not (np.abs(values) < _LARGEST).all():
            raise UnreadableError(f"its {keys[0]} is not a number")
        return values

    def number(self, key: str, default: float = 0) -> float:
        return float(next(iter(self.numbers(key)), default))

    def count(self, *keys: str, default: int = 1) -> int:
        return max(int(next(iter(self.numbers(*keys)), default)), 0)

    def strings(self) -> tuple[int, int]:
        strings = self.count("NumStrings", "NumArches", "parm1")
        nodes = self.count("NodesPerString", "NodesPerArch", "parm2")
        check_count(strings * nodes)
        return strings, nodes

    @property
    def preview(self) -> Grid:
        found = [(self._root.find(f"settings/{key}"), usual) for key, usual in _PREVIEW.items()]
        return np.array(
            [
                usual if each is None else Model(each, self._root).number("value", usual)
                for each, usual in found
            ]
        )

    def pair(self, pattern: str, default: float = 0) -> Grid:
        return np.array([self.number(pattern.format(axis), default) for axis in "XY"])


def positions(model: Model) -> Grid:
    """Return where each node lies, as seen from the front."""
    kind = re.sub(r"^(Tree) .*|^(?:Horiz|Vert) (Matrix)$", r"\1\2", model.kind)
    if (geometry := _GEOMETRIES.get(kind.replace(" ", "").lower())) is None:
        raise UnreadableError(f"models of the type {tidy_name(kind)!r} cannot be imported")
    if "node" not in (wiring := model.text("StringType") or "Nodes").lower():
        raise UnreadableError(f"its lights are {tidy_name(wiring)!r}, and not single pixels")
    return geometry(model)


def _centres(count: int) -> Grid:
    return (np.arange(count) + 0.5) / count


def _boxed(model: Model, points: Grid, size: tuple[float, float]) -> Grid:
    """Place points that lie around (0, 0) in a box of some size."""
    if not model.is_legacy:
        scale, middle = model.pair("Scale{}", 1), model.pair("WorldPos{}")
        tilts = np.cos(np.radians(model.pair("Rotate{}")))[::-1]
        scale, turn = scale * tilts, model.number("RotateZ")
    elif model.text("offsetXpct"):
        scale = model.pair("PreviewScale{}", 0.333) * model.preview / np.maximum(size, 1)
        middle, turn = model.pair("offset{}pct") * model.preview, model.number("PreviewRotation")
    else:
        return points
    cos, sin = math.cos(math.radians(turn)), math.sin(math.radians(turn))
    placed: Grid = points * scale @ np.array([(cos, sin), (-sin, cos)]) + middle
    return placed


def _spanned(model: Model, along: Grid, across: Grid | float = 0.0) -> Grid:
    """Place points between two ends, by their shares of that length."""
    if not model.text("X2"):
        start, span = np.zeros(2), np.array([1.0, 0])
    elif model.is_legacy:
        start = model.pair("{}1") * model.preview
        span = model.pair("{}2") * model.preview - start
    else:
        start, span = model.pair("WorldPos{}"), model.pair("{}2")
    along = along if model.is_from_left else 1 - along
    # Drawn from right to left, a model is still the right way up.
    normal = np.array([-span[1], span[0]]) * (-1 if span[0] < 0 else 1)
    placed: Grid = start + np.outer(along, span) + np.outer(across, normal)
    return placed


def _custom(model: Model) -> Grid:
    if packed := model.text("CustomModelCompressed"):
        values, size = model.numbers("CustomModelCompressed"), packed.split(";")[0].count(",") + 1
        if size < 3 or len(values) % size:
            raise UnreadableError("its CustomModelCompressed is not a list of node,row,column")
        table = values.reshape(-1, size)[:, :3]
    else:
        table = _cells(model.text("CustomModel"))
    table = table[table[:, 0] >= 1]
    points = by_wire(table[:, 0].astype(np.intp) - 1, table[:, 2:0:-1])
    size_x, size_y = model.count("CustomWidth", "parm1"), model.count("CustomHeight", "parm2")
    if model.count("Depth") > 1:
        model.notes.append("It is flattened as seen from the front.")
    return _boxed(model, (points + 0.5 - (size_x / 2, size_y / 2)) * (1, -1), (size_x, size_y))


def _cells(grid: str) -> Grid:
    """Return (node, row, column) for a grid with `,` `;` and `|` between cells, rows and layers."""
    found, row, column, at = [], 0, 0, 0
    for cell in re.finditer(r"[^,;|\s]++", grid):
        if not re.fullmatch("-?[0-9]{1,9}", cell[0]):
            raise UnreadableError("its CustomModel has a cell that is not a node's number")
        between, at = grid[at : cell.start()], cell.end()
        if "|" in between:
            row, column, between = 0, 0, between.rpartition("|")[2]
        if ";" in between:
            row, column, between = row + between.count(";"), 0, between.rpartition(";")[2]
        column += between.count(",")
        found.append((int(cell[0]), row, column))
        if len(found) > _MOST_NUMBERS:
            raise UnreadableError(f"its CustomModel fills more than {_MOST_NUMBERS:,} cells")
    return np.array(found, np.float64).reshape(-1, 3)


def _line(model: Model) -> Grid:
    return _spanned(model, _centres(math.prod(model.strings())))


def _poly_line(model: Model) -> Grid:
    values, count = model.numbers("PointData"), model.count("NumPoints")
    if not 2 <= count <= 1000 or len(values) not in (2 * count, 3 * count):
        raise UnreadableError("its PointData does not have as many points as NumPoints says")
    if model.numbers("DropPattern").tolist() not in ([], [1]):
        raise UnreadableError("a Poly Line with icicle drops cannot be imported")
    corners = values.reshape(count, -1)
    sizes = [model.count(f"Seg{number}", default=0) for number in range(1, count)]
    if any(sizes) and model.text("IndivSegs") != "0":
        check_count(sum(sizes))
        steps = np.concatenate([at + _centres(size) for at, size in enumerate(sizes) if size])
    else:
        check_count(nodes := model.count("NodesPerString", "parm2"))
        gone = np.cumsum([0, *np.linalg.norm(np.diff(corners, axis=0), axis=1)])
        steps = np.interp(_centres(nodes) * gone[-1], gone, np.arange(count))
    points = np.column_stack([np.interp(steps, np.arange(count), axis) for axis in corners.T[:2]])
    if model.text("cPointData"):
        model.notes.append("Its curves become straight lines.")
    points = points if model.is_from_left else points[::-1]
    if model.is_legacy:
        return points * model.preview
    return points * model.pair("Scale{}", 1) + model.pair("WorldPos{}")


def _arches(model: Model) -> Grid:
    if model.text("LayerSizes"):
        raise UnreadableError("layered arches cannot be imported")
    arches, nodes = model.strings()
    half = math.radians(min(max(model.number("Arc", 180), 1), 180)) / 2
    angles, width = (2 * _centres(nodes) - 1) * half, 2 * math.sin(half)
    along = (np.arange(arches)[:, None] + 0.5 + np.sin(angles) / width).ravel() / arches
    rise = (np.cos(angles) - math.cos(half)) / width / arches * model.number("Height", 1)
    return _spanned(model, along, np.tile(rise, arches))


def _icicles(model: Model) -> Grid:
    strings, nodes = model.strings()
    drops = [int(drop) for drop in model.numbers("DropPattern") if drop >= 1] or [3, 4, 5, 4]
    ends = np.cumsum(np.resize(drops, nodes))
    column = np.searchsorted(ends, np.arange(nodes), side="right")
    sizes = np.resize(drops, nodes)[column]
    down = np.arange(nodes) - ends[column] + sizes
    down = _alternated(down, sizes) if model.flag("AlternateNodes") else down
    columns = (column + (column[-1] + 1) * np.arange(strings)[:, None]).ravel()
    length = max(int(columns[-1]), 1)
    return _spanned(
        model, columns / length, np.tile(down, strings) / length * model.number("Height", -0.5)
    )


def _alternated(steps: _Steps, length: _Steps | int) -> _Steps:
    """The wire goes out through every other place, and comes back through the rest."""
    return np.where(2 * steps < length, 2 * steps, 2 * (length - steps) - 1)


def _strands(model: Model, *, is_vertical: bool) -> tuple[_Steps, _Steps, int, int]:
    """Return each node's column and row from the bottom left, and the grid's width and height."""
    strings, nodes = model.strings()
    folds = min(max(model.count("StrandsPerString", "parm3"), 1), nodes)
    length, strands = nodes // folds, strings * folds
    strand, step = np.divmod(np.arange(strands * length), length)
    if model.flag("AlternateNodes"):
        step = _alternated(step, length)
    elif not model.flag("NoZig"):
        step = np.where(strand % folds % 2, length - 1 - step, step)
    x, y, width, height = (
        (strand, step, strands, length) if is_vertical else (step, strand, length, strands)
    )
    x = x if model.is_from_left else width - 1 - x
    return x, y if model.is_from_bottom else height - 1 - y, width, height


def _matrix(model: Model) -> Grid:
    is_vertical = model.kind.startswith("Vert") or model.flag("Vertical")
    x, y, width, height = _strands(model, is_vertical=is_vertical)
    points = np.column_stack([x + 0.5 - width / 2, y + 0.5 - height / 2])
    return _boxed(model, points, (width, height))


def _tree(model: Model) -> Grid:
    x, y, width, height = _strands(model, is_vertical=model.text("StrandDir") != "Horizontal")
    up, style = y / max(height - 1, 1), model.kind.removeprefix("Tree").strip()
    if style in ("Flat", "Ribbon") or model.count("TreeType", default=0):
        across = (x + 0.5 - width / 2) * (4 - 3.1 * up)
        return _boxed(
            model, np.column_stack([across, (up - 0.5) * 2 * height]), (4 * width, 2 * height)
        )
    degrees = int(style) if re.fullmatch("[0-9]{1,3}", style) else model.number("TreeDegrees", 360)
    share = x / (width - 1 if degrees < 350 and width > 1 else width)
    turn = (share - 0.5) * degrees + model.number("TreeRotation", 3)
    if spirals := model.number("TreeSpiralRotations"):
        model.notes.append("Its spiral is spread evenly from bottom to top.")
    ratio, tall = model.number("TreeBottomTopRatio", 6) or 1, 3 * height
    narrowing = (up if ratio > 0 else 1 - up) * (1 - 1 / abs(ratio))
    across = np.sin(np.radians(turn + 360 * spirals * up)) * tall / 3.6 * (1 - narrowing)
    return _boxed(model, np.column_stack([across, (up - 0.5) * tall]), (tall / 1.8, tall))


def _circle(model: Model) -> Grid:
    nodes = math.prod(model.strings())
    if len(model.numbers("LayerSizes", "circleSizes")) > 1:
        raise UnreadableError("a circle of several rings cannot be imported")
    angles = np.arange(nodes) / nodes * math.tau * (1 if model.is_from_left else -1)
    angles += math.pi * (model.text("StartSide").upper() == "B")
    points = np.column_stack([np.sin(angles), np.cos(angles)]) * nodes / 2
    return _boxed(model, points, (nodes, nodes))


def _window_frame(model: Model) -> Grid:
    top, side, bottom = (
        model.count(f"{edge}Nodes", f"parm{number}", default=0)
        for number, edge in enumerate(("Top", "Side", "Bottom"), 1)
    )
    check_count(top + 2 * side + bottom)
    corner = _CORNERS[2 * model.is_from_bottom + model.is_from_left]
    is_clockwise = model.text("Rotation") in ("", "CW", "Clockwise")
    loop = PerimeterLoop(
        top, side, bottom, side, corner, "clockwise" if is_clockwise else "counter_clockwise"
    )
    width, height = max(top, bottom) + 2, side
    return _boxed(model, (loop.points() - 0.5) * (width, -height), (width, height))


_GEOMETRIES: dict[str, Callable[[Model], Grid]] = {
    "custom": _custom,
    "singleline": _line,
    "polyline": _poly_line,
    "arches": _arches,
    "icicles": _icicles,
    "matrix": _matrix,
    "tree": _tree,
    "circle": _circle,
    "windowframe": _window_frame,
}
