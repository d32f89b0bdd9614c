"""A Razer device, as its firmware reads the 90-byte reports."""

import struct

from tests.support.usb import FakeHid

OK, UNSUPPORTED, TIMED_OUT = 2, 5, 4


class FakeRazer(FakeHid):
    """Takes one transaction ID and one dialect. `shown` is rows of colours, or an effect's name."""

    def __init__(self, product, dialect, rows, columns, transaction, *, slow_polls=0, **where):
        super().__init__(f"1532:{product}", **{"interface": 2, "usage": (1, 2), **where})
        self.dialect, self.transaction, self.slow_polls = dialect, transaction, slow_polls
        self.canvas = [[None] * columns for _ in range(rows)]
        self.shown, self.brightness, self.mode = "wave", 90, 0
        self.effect_leds = []
        self.asleep, self.garbage = False, None
        self._answer, self._polls = b"", 0

    @property
    def cells(self):
        shown = self.shown
        return [] if isinstance(shown, str) else [color for row in shown for color in row]

    def on_feature(self, report):
        layout = struct.Struct(">BBBHBBH80sBB")
        report_id, status, transaction, more, kind, size, command, arguments, checksum, last = (
            layout.unpack(report)
        )
        assert (report_id, status, more, kind, last) == (0, 0, 0, 0, 0)
        for byte in report[3:89]:
            checksum ^= byte
        assert checksum == 0
        assert size <= 80
        assert not any(arguments[size:])
        if transaction != self.transaction:
            assert command == 0x0081, "only the firmware may be asked for with an unproven ID"
            status, answer = UNSUPPORTED, b""
        elif self.asleep:
            status, answer = TIMED_OUT, b""
        else:
            status, answer = OK, self._obey(command, arguments[:size]) or arguments
        self._answer = layout.pack(0, status, transaction, 0, 0, size, command, answer, 0, 0)
        self._polls = 0

    def get_feature(self, report_id, size):
        assert (report_id, size) == (0, 91)
        self._polls += 1
        if self.garbage is not None:
            return self.garbage
        return self._answer if self._polls > self.slow_polls else b"\0\1" + self._answer[2:]

    def _obey(self, command, arguments):
        family = "extended" if self.dialect == "extended" else "older"
        match command, family, list(arguments):
            case 0x0081, _, [0, 0]:
                return b"\2\7"
            case 0x0004, _, [0 | 3 as mode, 0]:
                self.mode = mode
            case (0x0F84, "extended", [0, led, 0]) | (0x0383, "older", [0, led, 0]):
                return bytes([0, led, self.brightness])
            case (0x0F04, "extended", [0, _, level]) | (0x0303, "older", [0, _, level]):
                self.brightness = level
            case (0x0F02, "extended", [0, 0, 8, *_]) | (0x030A, "older", [5, 0]):
                self.shown = [list(row) for row in self.canvas]
            case 0x0F02, "extended", [0, led, 3, 0, 0, 0]:
                self.shown = "spectrum"
                self.effect_leds.append(led)
            case 0x030A, "older", [4]:
                self.shown = "spectrum"
            case _:
                self._take_row(command, arguments)
        return None

    def _take_row(self, command, arguments):
        match command, self.dialect, list(arguments):
            case 0x0F03, "extended", [0, 0, row, first, last, *colors]:
                assert len(colors) == 3 * (last + 1 - first)
            case 0x030B, "standard", [0xFF, row, first, last, *colors]:
                pass
            case 0x030C, "one row", [first, last, *colors]:
                row = 0
            case _:
                raise AssertionError(f"{command:04x} {arguments.hex()} may store or do harm")
        for column in range(first, last + 1):
            red, green, blue, *colors = colors
            self.canvas[row][column] = (red, green, blue)
