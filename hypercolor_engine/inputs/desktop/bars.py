"""Finds the black bars around a film.

A bar counts once it has kept its size for a while, has a straight edge and has a twin opposite.
It goes as soon as picture appears in it. A dark scene or a fade to black changes nothing.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from .monitors import Pixels

_LOOK_EVERY_S = 0.1
_STEADY_S = 1.0
# Video black is 16 where a player gets the range wrong.
_BLACK = 22
_STRAY_SHARE = 0.03
_EDGE_SHARE = 0.5
# An upright video on a wide screen has bars of 0.34.
_WIDEST_SHARE = 0.36
_BESIDE_SUBTITLES = 0.1

type _Mask = NDArray[np.bool_]


class Bars(NamedTuple):
    """How many samples to leave out at the top and the bottom, and at each side."""

    rows: int = 0
    columns: int = 0


class BarFinder:
    """Follows the bars from picture to picture."""

    def __init__(self) -> None:
        self._rows, self._columns = _Pair(), _Pair()
        self._due = 0.0

    def look(self, samples: Pixels, now: float) -> Bars:
        if now >= self._due:
            self._due = now + _LOOK_EVERY_S
            bright = samples.view(np.uint8).reshape(*samples.shape, 4) > _BLACK
            self._measure(bright[..., 0] | bright[..., 1] | bright[..., 2], now)
        return Bars(self._rows.size, self._columns.size)

    def _measure(self, lit: _Mask, now: float) -> None:
        height, width = lit.shape
        left, top = min(_dark_lines(lit.T), _dark_lines(lit.T[::-1])), _dark_lines(lit)
        if top == height or left == width:
            return
        picture = lit[::-1, left : width - left]
        margin = max(round(picture.shape[1] * _BESIDE_SUBTITLES), 1)
        bottom = _dark_lines(np.hstack([picture[:, :margin], picture[:, -margin:]]))
        top = min(top, bottom)
        self._rows.follow(lit[:, left : width - left], top, now)
        self._columns.follow(lit[top : height - top].T, left, now)


class _Pair:
    """Two bars that face each other."""

    def __init__(self) -> None:
        self.size = 0
        self._candidate, self._since = 0, 0.0

    def follow(self, lit: _Mask, dark: int, now: float) -> None:
        # The line on the edge is part bar and part picture.
        size = dark + 1 if dark else 0
        is_bar = dark <= len(lit) * _WIDEST_SHARE and lit[[size, -1 - size]].mean() >= _EDGE_SHARE
        if not is_bar or abs(size - self._candidate) > 1:
            self._candidate, self._since = size if is_bar else 0, now
        if abs(size - self.size) > 1 and (size < self.size or now - self._since >= _STEADY_S):
            self.size = size


def _dark_lines(lit: _Mask) -> int:
    has_picture: _Mask = np.count_nonzero(lit, axis=1) > lit.shape[1] * _STRAY_SHARE
    return int(has_picture.argmax()) if has_picture.any() else len(lit)
