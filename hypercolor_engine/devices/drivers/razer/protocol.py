"""Razer's feature reports: the report ID 0, and then 90 bytes.

Those are a status, a transaction ID, three zeros, the size of the arguments, a class, a command,
80 bytes of arguments, an XOR of all but the first two, and a zero. Where a command's first argument
is a store byte, 1 would write to flash, so it is always 0. Class 2 holds settings and is not used.
"""

from functools import reduce
from operator import xor
from typing import Literal, NamedTuple

import numpy as np

REPORT_SIZE = 91
BUSY, DONE, NO_RADIO_CONTACT = 1, 2, 4
NORMAL_MODE, DRIVER_MODE = 0, 3
WHEEL_LED, LOGO_LED = 1, 4

_ARGUMENTS_AT = 9
_SUMMED = slice(3, 89)
_CHECKSUM_AT = 89
_NO_STORE = 0

# Standard, extended, or the standard commands with one row.
type Dialect = Literal["S", "E", "R"]


class Command(NamedTuple):
    """`code` is the class and the command. The arguments are padded to `size`."""

    code: bytes
    size: int
    arguments: bytes = b""

    def report(self, transaction: int) -> bytes:
        head = bytes([0, 0, transaction, 0, 0, 0, self.size]) + self.code
        body = (head + self.arguments).ljust(_CHECKSUM_AT, b"\0")
        return body + bytes([reduce(xor, body[_SUMMED]), 0])

    def read_answer(self, report: bytes) -> tuple[int, bytes] | None:
        """Return the status and the arguments, unless this is not yet the answer."""
        if len(report) < REPORT_SIZE or report[7:9] != self.code or report[1] in (0, BUSY):
            return None
        return report[1], report[_ARGUMENTS_AT:_CHECKSUM_AT]


GET_FIRMWARE = Command(b"\x00\x81", 2)


def set_mode(mode: int) -> Command:
    """Choose whether the firmware or the host is in charge."""
    return Command(b"\x00\x04", 2, bytes([mode, 0]))


def get_brightness(dialect: Dialect, led: int) -> Command:
    """The level is the answer's third argument."""
    return Command(b"\x0f\x84" if dialect == "E" else b"\x03\x83", 3, bytes([_NO_STORE, led]))


def set_brightness(dialect: Dialect, led: int, level: int) -> Command:
    """Scale everything that the device shows."""
    code = b"\x0f\x04" if dialect == "E" else b"\x03\x03"
    return Command(code, 3, bytes([_NO_STORE, led, level]))


def start_spectrum(dialect: Dialect, led: int) -> Command:
    """Start the colour cycle that a new device shows."""
    if dialect == "E":
        return Command(b"\x0f\x02", 6, bytes([_NO_STORE, led, 3]))
    return Command(b"\x03\x0a", 1, b"\x04")


def _set_row(dialect: Dialect, row: int, columns: int) -> Command:
    if dialect == "E":
        return Command(b"\x0f\x03", 5 + 3 * columns, bytes([0, 0, row, 0, columns - 1]))
    if dialect == "S":
        return Command(b"\x03\x0b", max(70, 4 + 3 * columns), bytes([0xFF, row, 0, columns - 1]))
    return Command(b"\x03\x0c", max(50, 2 + 3 * columns), bytes([0, columns - 1]))


def _show(dialect: Dialect) -> Command:
    if dialect == "E":
        return Command(b"\x0f\x02", 12, bytes([_NO_STORE, 0, 8]))
    return Command(b"\x03\x0a", 2, bytes([5, _NO_STORE]))


class Encoder:
    """Turns a frame into a report for each row, and one that shows them."""

    def __init__(self, dialect: Dialect, transaction: int, rows: int, cells: list[int]) -> None:
        columns = len(cells) // rows
        commands = [_set_row(dialect, row, columns) for row in range(rows)]
        self._reports = np.array([list(each.report(transaction)) for each in commands], np.uint8)
        start = _ARGUMENTS_AT + len(commands[0].arguments)
        self._colors = self._reports[:, start : start + 3 * columns]
        self._sources = np.add.outer(np.array(cells) * 3, np.arange(3)).reshape(rows, -1)
        self._show = _show(dialect).report(transaction)

    def encode(self, frame: bytes) -> list[bytes]:
        reports = self._reports
        self._colors[:] = np.frombuffer(frame, np.uint8)[self._sources]
        reports[:, _CHECKSUM_AT] = np.bitwise_xor.reduce(reports[:, _SUMMED], axis=1)
        return [*(report.tobytes() for report in reports), self._show]
