"""WLED's ledmap.json, 2d-gaps.json and paletteN.json."""

import re
from itertools import batched
from typing import Annotated, Any

import numpy as np
from msgspec import Meta, Struct
from numpy.typing import NDArray

from ..color.palettes import PALETTES
from ..color.spaces import Rgb
from ..model.errors import Json
from ..model.layout import MAX_DEVICE_LEDS, Grid
from ..model.library import Library
from ..model.schema import tidy_name
from ..model.state import State
from .bundle import Bundle, Hints, Outline, UnreadableError, by_wire
from .documents import typed
from .gradients import palette_of

GAPS = "wled_gaps"
# The firmware keeps a map in 16 bits, so tools also write -1 like this.
_NO_LED = 0xFFFF
_MOST_CELLS = Meta(max_length=16 * MAX_DEVICE_LEDS)

type _Edge = Annotated[int, Meta(ge=0, le=MAX_DEVICE_LEDS)]
type _Byte = Annotated[int, Meta(ge=0, le=255)]


class _Map(Struct):
    map: Annotated[list[Annotated[int, Meta(ge=-_NO_LED, le=_NO_LED)]], _MOST_CELLS]
    width: _Edge = 0
    height: _Edge = 0
    n: str = ""


class _Palette(Struct):
    palette: Annotated[list[_Byte | str], Meta(max_length=1024)]


def read_map(document: Json, hints: Hints) -> Bundle:
    """Read a list in which each position is a cell, and each value the LED that lies there."""
    given = typed(document, _Map)
    cells = np.array(given.map, np.intp)
    cells[(cells < 0) | (cells == _NO_LED)] = -1
    own_width = given.width or (given.height and -(-len(cells) // given.height))
    outline = _outline(tidy_name(given.n) or hints.name, cells, own_width or hints.width)
    asked = {} if own_width else {"width": hints.width}
    return Bundle("wled_map", "WLED map", [outline], hints=asked)


def read_gaps(document: list[Any], hints: Hints) -> Bundle:
    """Read a grid of -1 for no LED, 0 for one that is wired but unused, and 1 for one in use."""
    try:
        uses = np.array(typed(document, list[Annotated[int, Meta(ge=-1, le=1)]]))
    except UnreadableError:
        raise UnreadableError(
            'a bare list is read as 2d-gaps.json, which holds only -1, 0 and 1; a map is {"map":[]}'
        ) from None
    wire = np.arange(len(uses))
    if hints.serpentine and (width := hints.width):
        row, column = np.divmod(wire, width)
        wire = np.lexsort((np.where(row % 2, -column, column), row))
    wire = wire[uses[wire] >= 0]
    cells = np.full(len(uses), -1)
    cells[wire] = np.arange(len(wire))
    outline = _outline(hints.name, cells, hints.width)
    outline.notes.append("The file has no wiring, so the wire is taken to start at the top left.")
    if (uses == 0).any():
        outline.notes.append("The LEDs that it marks as unused light up like the others.")
    asked = {"width": hints.width, "serpentine": hints.serpentine}
    return Bundle(GAPS, "WLED gaps", [outline], hints=asked)


def _outline(name: str, cells: NDArray[np.intp], width: int | None) -> Outline:
    return Outline(name, grid_points(cells, width), cells=cells, width=width)


def grid_points(cells: NDArray[np.intp], width: int | None) -> Grid:
    """Return where each LED lies. Without a width, the cells are one row."""
    used = np.flatnonzero(cells >= 0)
    rows, columns = np.divmod(used, width or max(len(cells), 1))
    return by_wire(cells[used], np.column_stack([columns, rows]).astype(np.float64))


def read_palette(document: Json, hints: Hints) -> Bundle:
    """Read positions from 0 to 255, each followed by hex or by red, green and blue."""
    values = typed(document, _Palette).palette
    size = 2 if any(isinstance(value, str) for value in values) else 4
    stops = [_stop(number, group) for number, group in enumerate(batched(values, size), 1)]
    name = hints.name
    if re.fullmatch(r"(?i)palette\d{0,3}", name) or name.lower() in map(str.lower, PALETTES):
        name = f"WLED {name}"
    library = Library(palettes={name: palette_of(stops)})
    return Bundle("wled_palette", "WLED palette", state=State(library=library))


def _stop(number: int, group: tuple[int | str, ...]) -> tuple[float, Rgb]:
    match group:
        case int(place), int(red), int(green), int(blue):
            return place / 255, (red / 255, green / 255, blue / 255)
        case int(place), str(text) if digits := re.fullmatch(r"#?([0-9a-fA-F]{6})(..)?", text):
            return _stop(number, (place, *bytes.fromhex(digits[1])))
    raise UnreadableError(f"its colour {number} is not a position and then RRGGBB, or r, g, b")
