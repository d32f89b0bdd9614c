"""A table of coordinates, one LED to a row, as scanners and spreadsheets save it."""

import csv
import re
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

import numpy as np

from ..model.layout import MAX_DEVICE_LEDS, Grid
from .bundle import Bundle, Hints, Outline, UnreadableError, by_wire, check_count
from .documents import typed

_SEPARATORS = ";\t|, "
_SAMPLE_LINES = 60
_MOST_LINES = 2 * MAX_DEVICE_LEDS + 100
_MOST_LETTERS = 8 * 2**20
_LONGEST_LINE = 2000
_TIDY = str.maketrans({"\N{MINUS SIGN}": "-", "\xa0": " ", "\u202f": " ", **dict.fromkeys("[]{}")})
_NUMBER = re.compile(r"[-+]?(?:[0-9]++(?:[., '][0-9]++)*+[.,]?|[.,][0-9]++)(?:[eE][-+]?[0-9]++)?")
# Such a number may have a decimal mark, or be some thousands.
_EITHER = re.compile(r"[-+]?[1-9][0-9]{0,2}[.,][0-9]{3}")
_GROUPED = re.compile(r"[-+]?[1-9][0-9]{0,2}(?:[., '][0-9]{3})+")
_TWO_NUMBERS = re.compile(r"[-+0-9]++ ++(?![0-9]{3}(?![0-9]))[-+0-9]++")
# What scanners and spreadsheets write where they have no number.
_FAILED = re.compile(r"#[A-Z0/]{3,}[!?]|#N/A|(?i:-?nan|-?inf|n/a|null|none)")
_VIEWS = {"front": ("x", "z"), "side": ("y", "z"), "top": ("x", "y")}
_INDEX_WORDS = {"index", "idx", "i", "id", "led", "pixel", "node", "n", "no", "nr", "number", "#"}


class _Row(NamedTuple):
    line: int
    cells: list[str]
    # Split at spaces, a title such as "Tree 2024" looks like a row.
    is_prose: bool

    @property
    def numeric(self) -> list[int]:
        return [column for column, cell in enumerate(self.cells) if _NUMBER.fullmatch(cell)]

    @property
    def is_comment(self) -> bool:
        return self.cells[0].startswith("#") and not _FAILED.fullmatch(self.cells[0])

    @property
    def is_data(self) -> bool:
        """A row with a slip in it is no title, and dropping it would shift every LED."""
        values = len(self.numeric) + sum(map(bool, map(_FAILED.fullmatch, self.cells)))
        is_title = values < 2 and (len(self.cells) < 2 or self.is_prose)
        return values > 0 and not (is_title or self.is_comment)


def read(text: str, hints: Hints) -> Bundle:
    """Read rows of x, y and perhaps z, in the columns that a header names or else in that order."""
    lines = list(_lines(text))
    sample = lines[:_SAMPLE_LINES]
    separator = max(_SEPARATORS, key=lambda mark: _score(_rows(sample, mark)))
    rows = list(_rows(lines, separator))
    first = next((at for at, row in enumerate(rows) if row.is_data), len(rows))
    above, rows = rows[:first], [row for row in rows[first:] if not row.is_comment]
    if not any(len(row.numeric) >= 2 for row in rows):
        raise UnreadableError("its format is unknown, and no line has numbers for x and y")
    check_count(len(rows))
    if header := next(filter(None, map(_header, reversed(above))), None):
        return _bundle(dict(zip(header, _table(rows, [*header.values()]).T, strict=True)), hints)
    columns = max((row.numeric for row in rows[:_SAMPLE_LINES]), key=len)
    if wider := next((row for row in rows if len(row.numeric) > len(columns)), None):
        raise UnreadableError(f"line {wider.line} has more numbers than the lines before it")
    return _unnamed(_table(rows, columns), hints)


def read_array(document: list[Any], hints: Hints) -> Bundle:
    """Read the same as a JSON list, of [x, y, z] or of objects with those keys."""
    if isinstance(document[0], dict):
        axes = [axis for axis in "xyz" if axis in document[0]]
        document = [
            [each.get(axis) for axis in axes] for each in typed(document, list[dict[str, Any]])
        ]
    rows = typed(document, list[list[float]])
    if {len(row) for row in rows} not in ({2}, {3}):
        raise UnreadableError("as a list of positions, each entry needs x and y, or x, y and z")
    return _bundle(dict(zip("xyz", np.array(rows).T, strict=False)), hints)


def _lines(text: str) -> Iterator[tuple[int, str]]:
    if len(text) > _MOST_LETTERS:
        raise UnreadableError("its format is unknown, and a table of coordinates has up to 8 MiB")
    # A spreadsheet may leave a blank row after each, and many at the end.
    lines = text.rstrip(f"\n{_SEPARATORS}").split("\n", _MOST_LINES)
    if len(lines) > _MOST_LINES:
        raise UnreadableError(f"it has more lines than a device has LEDs ({MAX_DEVICE_LEDS:,})")
    for number, line in enumerate(lines, 1):
        if len(line) > _LONGEST_LINE:
            raise UnreadableError(f"line {number} is too long for one LED's coordinates")
        if line := line.translate(_TIDY).strip(" "):
            yield number, line.strip("(),") if line.startswith("(") else line


def _rows(lines: Iterable[tuple[int, str]], separator: str) -> Iterator[_Row]:
    for number, line in lines:
        cells = next(csv.reader([line], delimiter=separator, skipinitialspace=True))
        if any(cells := [cell.strip() for cell in cells]):
            yield _Row(number, cells, separator == " ")


def _score(rows: Iterable[_Row]) -> int:
    """Count the rows that have coordinates, and no two numbers left together in a cell."""
    return sum(
        len(row.numeric) >= 2 and not any(map(_TWO_NUMBERS.fullmatch, row.cells)) for row in rows
    )


def _header(row: _Row) -> dict[str, int] | None:
    """Return the column of each axis, and of the LED's number if there is one."""
    columns: dict[str, int] = {}
    for column, cell in enumerate(row.cells):
        words = re.findall(r"[A-Z]?[a-z]+|[A-Z]+|^#$", cell)
        words = [word.lower() for word in words]
        if axis := next((word for word in words if word in ("x", "y", "z")), None):
            columns.setdefault(axis, column)
        elif words and set(words) <= _INDEX_WORDS:
            columns.setdefault("index", column)
    return columns if len(columns.keys() - {"index"}) >= 2 else None


def _table(rows: list[_Row], columns: list[int]) -> Grid:
    cells = []
    for row in rows:
        for column in columns:
            cell = row.cells[column] if column < len(row.cells) else ""
            cells.append((row.line, cell))
    mark = _decimal_mark([each for each in cells if _NUMBER.fullmatch(each[1])])
    return np.array([_number(*each, mark) for each in cells]).reshape(len(rows), -1)


def _decimal_mark(cells: list[tuple[int, str]]) -> str:
    """Let the numbers that can be read in only one way decide for those that can be read in two."""
    marked = [(line, cell) for line, cell in cells if "," in cell or "." in cell]
    for _, cell in marked:
        last = max(".,", key=cell.rfind)
        if cell.count(last) > 1:
            return ",."[last == ","]
        if not _EITHER.fullmatch(cell):
            return last
    commas = [(line, cell) for line, cell in marked if "," in cell]
    if commas and any(len(cell.lstrip("-+")) > 1 and "," not in cell for _, cell in cells):
        line, cell = commas[0]
        raise UnreadableError(
            f"line {line}: {cell} may be a decimal or some thousands; save the numbers without "
            "thousands separators, and with a decimal point"
        )
    return "," if commas else "."


def _number(line: int, cell: str, mark: str) -> float:
    whole, _, fraction = cell.partition(mark)
    plain = re.sub("[., ']", "", whole) if _GROUPED.fullmatch(whole) else whole
    try:
        if _NUMBER.fullmatch(cell):
            return float(f"{plain}.{fraction}" if fraction or "." in plain else plain)
    except ValueError:
        raise UnreadableError(
            f"line {line}: {cell[:20]} is unlike the other numbers, whose decimal mark is {mark}"
        ) from None
    problem = "a coordinate is not a number" if cell else "a coordinate is missing"
    raise UnreadableError(f"line {line}: {problem}")


def _unnamed(table: Grid, hints: Hints) -> Bundle:
    counts = table[0, 0] in (0, 1) and bool((np.diff(table[:, 0]) == 1).all())
    # Three columns that count up in the first may also be a level row along x.
    is_numbered = counts and (table.shape[1] > 3 or (table.shape[1] == 3 and np.ptp(table[:, 1])))
    axes = table[:, 1:] if is_numbered else table
    if axes.shape[1] > 3:
        raise UnreadableError(f"it has {table.shape[1]} columns; name x, y and z in a header row")
    bundle = _bundle(dict(zip("xyz", axes.T, strict=False)), hints)
    if is_numbered:
        note = "The first column is taken for the LED's number. If it is x, add a header row."
        bundle.outlines[0].notes.append(note)
    return bundle


def _bundle(axes: dict[str, Grid], hints: Hints) -> Bundle:
    leds = axes.pop("index", None)
    if len(axes) == 3 and not np.ptp(axes["z"]):
        del axes["z"]
    if len(axes) == 3:
        across, up = _VIEWS[hints.view]
        note = f"It is flattened as seen from the {hints.view}: {across} across, and {up} up."
        asked: dict[str, object] = {"view": hints.view, "y_down": hints.y_down}
    else:
        across, up = sorted(axes)
        note, asked = f"{across} runs across, and {up} up.", {"y_down": hints.y_down}
    note = note.replace(" up.", " down.") if hints.y_down else note
    points = np.column_stack([axes[across], axes[up] if hints.y_down else -axes[up]])
    if leds is not None:
        if not ((leds >= 0) & (leds <= MAX_DEVICE_LEDS) & (leds % 1 == 0)).all():
            raise UnreadableError(f"LED numbers must be whole, from 0 to {MAX_DEVICE_LEDS:,}")
        points = by_wire((leds - min(leds.min(), 1)).astype(np.intp), points)
    return Bundle("coordinates", "Coordinates", [Outline(hints.name, points, [note])], hints=asked)
