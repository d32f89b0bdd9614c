"""Scrolling Text."""

import numpy as np

from ...color.spaces import Floats
from .. import controls
from ..kit import Frame, Points, Shader, effect
from ..pixel_font import ROWS, lettering

_COLUMNS_PER_S = 16
_SAME_PLACE = 1e-4


@effect(
    "Scrolling Text",
    "utility",
    "matrix message words ticker marquee sign stepped",
    [
        controls.text("text", "Hello from Hypercolor", "The words, in Latin letters"),
        controls.color("#ffb000"),
        controls.color("#000000", "background", "The colour behind the words"),
        controls.toggle("always_scroll", False, "Scroll even words that fit"),
        controls.speed(),
    ],
)
def scrolling_text(
    at: Points, text: str, color: list[float], background: list[float], always_scroll: bool
) -> Shader:
    """Words run across each matrix, or stand still if they fit. Other lights take their colour."""
    letters = np.array([list(row) for row in lettering(text)]) == "1"
    length = letters.shape[1]
    # Row and column 0 are blank, and so are the last ones, for whatever lies outside.
    sheet = np.pad(letters, 1)
    row, column, width = _cells(at)
    is_matrix = width > 0
    is_moving = is_matrix & (always_scroll | (width < length))
    first = column + 1 - np.where(is_moving, width, (width - length) // 2)
    row, period = (row + 1).clip(0, ROWS + 1), length + width
    inks = np.array([background[:3], color[:3]], np.float32)

    def shade(frame: Frame) -> Floats:
        # It begins with the first letters already in view.
        steps = (int(frame.time * _COLUMNS_PER_S) + width // 2) % period
        is_lit = sheet[row, (first + steps * is_moving).clip(0, length + 1)]
        return inks.take(is_lit | ~is_matrix, axis=0)

    return shade


def _cells(at: Points) -> np.ndarray:
    """Return each LED's row and column in the letters' dots, and the dots across its matrix."""
    cells = np.zeros((3, len(at)), np.intp)
    # A device's LEDs are numbered on from each other, and lie on a grid if it is a matrix.
    is_next = (np.abs(np.diff(at.led)) == 1) & (np.abs(np.diff(at.index)) == 1)
    for leds in np.split(np.arange(len(at)), [] if at.is_grid else np.flatnonzero(~is_next) + 1):
        row, column = (_ranks(each[leds]) for each in (at.y, at.x))
        rows, columns = row.max(initial=0) + 1, column.max(initial=0) + 1
        if rows >= ROWS - 2 and columns > 1 and rows * columns <= 2 * len(leds):
            dot = max(min(rows // (ROWS + 1), columns // 24), 1)
            top = (rows - ROWS * dot) // 2
            cells[:2, leds], cells[2, leds] = ((row - top) // dot, column // dot), columns // dot
    return cells


def _ranks(places: Floats) -> np.ndarray:
    order = np.argsort(places)
    ranks = np.zeros(len(places), np.intp)
    ranks[order[1:]] = np.cumsum(np.diff(places[order]) > _SAME_PLACE)
    return ranks
