"""Corsair's iCUE LINK hub, whose data sits behind endpoints that are opened, used and closed.

From OpenRGB's CorsairICueLinkController and OpenLinkHub's lsh package. The table has the parts on
whose LEDs the two agree; the hub is asked about any other. The question, the second page of a long
list and the limits on a port's load are from OpenLinkHub alone.
"""

import struct
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from typing import NamedTuple

from msgspec.structs import replace

from ...model.devices import Hardware
from ...model.errors import Json
from ..controller import dimming
from ..driver import DeviceError
from ..hid import ANSWER_S, HidDriver, UsbModel
from ..parts import QL_FAN, Part, arrange, led_count, ring, strip

_REPORT_SIZE, _ANSWER_SIZE, _CHUNK = 513, 512, 508
_PREFIX = b"\x00\x00\x01"
_FIRMWARE = b"\x02\x13"
_HARDWARE_MODE, _SOFTWARE_MODE = b"\x01\x03\x00\x01", b"\x01\x03\x00\x02"
_OPEN, _OPEN_COLORS, _CLOSE, _READ = b"\x0d\x01", b"\x0d\x00", b"\x05\x01\x01", b"\x08\x01"
_FIRST_CHUNK, _NEXT_CHUNK = b"\x06\x00", b"\x07\x00"
_LED_COUNTS, _COLORS, _PARTS = b"\x20", b"\x22", b"\x36"
_PARTS_TAG, _COLORS_TAG = b"\x21\x00", 0x12
_RECORD_SIZE, _MOST_SLOTS, _MOST_PART_LEDS, _CONNECTED = 8, 32, 255, 2
_STRAY_ANSWERS = 5
# Above so many LEDs on one port, the share of full brightness that it can feed.
_PORT_LIMITS = ((442, 0.1), (340, 0.33), (238, 0.66))

_UNLIT_TYPES = {0x04, 0x0B, 0x0E, 0x10, 0x13, 0x14}
_PART_TYPES = {
    0x01: QL_FAN._replace(name="QX fan"),
    0x02: ring(18, "LX fan"),
    0x03: ring(8, "RX Max fan"),
    0x06: ring(24, "pump screen"),
    0x07: ring(20, "cooler"),
    0x09: ring(24, "XC7"),
    0x0C: ring(22, "XD5"),
    0x0D: strip(16, "XG7"),
    0x0F: ring(8, "RX fan"),
    0x11: ring(20, "Titan"),
    0x19: ring(22, "XD6"),
}


@dataclass(frozen=True)
class _Hub(UsbModel):
    @property
    def lights(self) -> str:
        return "the fans, coolers and blocks that it reports"


_MODELS = [_Hub("1b1c:0c3f", "Corsair iCUE LINK System Hub", 0, (0xFF42, 1))]


class _Slot(NamedTuple):
    number: int
    kind: int


def link_commands(frame: bytes) -> list[bytes]:
    """Return the commands that show a frame."""
    stream = struct.pack("<HxxH", len(frame) + 2, _COLORS_TAG) + frame
    chunks = [
        (_NEXT_CHUNK if start else _FIRST_CHUNK) + stream[start : start + _CHUNK]
        for start in range(0, len(stream), _CHUNK)
    ]
    return [_CLOSE + _COLORS, _OPEN_COLORS + _COLORS, *chunks, _CLOSE + _COLORS]


def _parse_slots(answer: bytes) -> list[_Slot] | None:
    """Return the slots that are in use, or None if the list goes on beyond the answer."""
    slots, at = [], 7
    for number in range(1, answer[6] + 1):
        record = answer[at : at + _RECORD_SIZE]
        if len(record) < _RECORD_SIZE:
            return None
        if serial_size := record[7]:
            slots.append(_Slot(number, record[2]))
        at += _RECORD_SIZE + serial_size
    return slots


class CorsairLink(HidDriver[_Hub]):
    """Corsair's iCUE LINK System Hub, which reports its own fans, coolers and blocks.

    The hub takes colours, and says what is on it, only in software mode. Hypercolor never sets a
    speed, and returns the hub to hardware mode when it is released, when it fails, and when the
    engine stops. Its stored lighting then comes back, even if the lights were off. After a crash
    that is left to the hub's own time-out. With more than 238 LEDs on one port, everything is
    dimmed to spare the port.
    """

    id = "corsair_link"
    label = "Corsair iCUE LINK"
    vendor = "Corsair"
    checked_against = "A decoder written from OpenRGB's and OpenLinkHub's sources"
    risk = (
        "The hub also runs your pump and fans, and may not follow its stored speed curves while "
        "Hypercolor lights it. Watch your temperatures."
    )
    max_fps = 30

    _is_in_software_mode = False

    @classmethod
    def table(cls) -> Sequence[_Hub]:
        return _MODELS

    def inspect(self) -> Hardware:
        answer = self.ask(_PREFIX + _FIRMWARE, _REPORT_SIZE, _is_whole)
        major, minor, patch = struct.unpack_from("<BBH", answer, 4)
        with self._software_mode():
            ports = self._survey(port_slots=6 if major < 2 else 12)
        load = max(map(led_count, ports.values()))
        share = next((share for leds, share in _PORT_LIMITS if load > leds), 1.0)
        self._dimming = dimming(share)
        if share < 1:
            self.warnings.append(f"it is dimmed to {share:.0%}, as one port feeds {load} LEDs")
        if not load:
            self.warnings.append("it reports nothing with LEDs")
        return replace(arrange(ports), firmware=f"{major}.{minor}.{patch}")

    def verify(self, known: Hardware) -> Hardware:
        return self.inspect() if self._is_in_software_mode else known

    def take_over(self, hardware: Hardware) -> None:
        if hardware.shape.led_count:
            self._set_mode(software=True)

    def write_frame(self, frame: bytes) -> None:
        for command in link_commands(frame.translate(self._dimming)):
            self._exchange(command)

    def hand_back(self, found: Json) -> None:
        self._set_mode(software=False)

    def disconnect(self) -> None:
        if self._is_in_software_mode:
            with suppress(DeviceError):
                self._set_mode(software=False)
        super().disconnect()

    @contextmanager
    def _software_mode(self) -> Iterator[None]:
        """After a failure, it is `disconnect` that restores the mode."""
        if was_in_hardware_mode := not self._is_in_software_mode:
            self._set_mode(software=True)
        yield
        if was_in_hardware_mode:
            self._set_mode(software=False)

    def _set_mode(self, *, software: bool) -> None:
        # Until the hub has answered, it may be in either mode.
        self._is_in_software_mode = True
        self._exchange(_SOFTWARE_MODE if software else _HARDWARE_MODE)
        self._is_in_software_mode = software

    def _survey(self, port_slots: int) -> dict[str, list[Part]]:
        slots = [slot for slot in self._read_slots() if slot.kind not in _UNLIT_TYPES]
        all_known = all(slot.kind in _PART_TYPES for slot in slots)
        counts = {} if all_known else self._read_led_counts()
        ports: dict[str, list[Part]] = {"Port 1": [], "Port 2": []}
        warnings = []
        for number, kind in slots:
            port = ports["Port 1" if number <= port_slots else "Port 2"]
            if kind in _PART_TYPES:
                port.append(_PART_TYPES[kind])
            elif number in counts:
                port.append(strip(counts[number], f"part {kind:02X}"))
            else:
                warnings.append(
                    f"the part in slot {number} (type {kind:02X}) is unknown; "
                    "if it has LEDs, the colours after it are shifted"
                )
        self.warnings = warnings
        return ports

    def _read_slots(self) -> list[_Slot]:
        with self._endpoint(_PARTS):
            answer = self._exchange(_READ)
            for _ in range(_STRAY_ANSWERS):
                if answer[4:6] != _PARTS_TAG:
                    answer = self.read(_ANSWER_SIZE, ANSWER_S / _STRAY_ANSWERS)
            slots = None
            if _is_whole(answer) and answer[4:6] == _PARTS_TAG and answer[6] <= _MOST_SLOTS:
                slots = _parse_slots(answer)
                if slots is None:
                    slots = _parse_slots(answer + self._exchange(_READ)[4:])
        if slots is None:
            raise DeviceError("its list of parts makes no sense")
        return slots

    def _read_led_counts(self) -> dict[int, int]:
        with self._endpoint(_LED_COUNTS):
            answer = self._exchange(_READ)
        records = struct.iter_unpack("<HH", answer[11:][: min(answer[6], _MOST_SLOTS) * 4])
        return {
            number: leds
            for number, (state, leds) in enumerate(records, 1)
            if state == _CONNECTED and 0 < leds <= _MOST_PART_LEDS
        }

    @contextmanager
    def _endpoint(self, endpoint: bytes) -> Iterator[None]:
        self._exchange(_CLOSE + endpoint)
        self._exchange(_OPEN + endpoint)
        yield
        self._exchange(_CLOSE + endpoint)

    def _exchange(self, command: bytes) -> bytes:
        self.write(_PREFIX + command, _REPORT_SIZE)
        if not _is_whole(answer := self.read(_ANSWER_SIZE, ANSWER_S)):
            raise DeviceError("its answer is cut short" if answer else "it does not answer")
        return answer


def _is_whole(answer: bytes) -> bool:
    return len(answer) >= _ANSWER_SIZE
