"""LED strips behind a serial port: Adalight, HyperSerial's AWA and TPM2.

None has a handshake or a goodbye. Adalight and AWA headers carry the LED count less one, which is
what WLED's and HyperSerial's parsers expect.
"""

import struct
import time
from contextlib import suppress
from functools import lru_cache
from typing import ClassVar

import numpy as np
from numpy.typing import NDArray

from ...model import schema
from ...model.devices import MAX_FPS, Hardware
from ...model.errors import BadArgumentError, Json
from ...model.layout import MAX_DEVICE_LEDS
from ..driver import GRID_SETTINGS, DeviceError, grid_hardware
from ..serial_port import SerialDriver, port_settings

# Opening the port resets many boards, and a bootloader must not be sent frames.
RESET_S = 2.0

_GREETINGS = (b"Ada\n", b"Ada\r\n", b"Awa driver")
_LISTEN_S = 0.02
# Firmware gives up on a stream after about 2.5 s.
_SLOWEST_FRAME_S = 2.0


def _counted_header(magic: bytes, frame: bytes) -> bytes:
    high, low = divmod(len(frame) // 3 - 1, 256)
    return magic + bytes([high, low, high ^ low ^ 0x55])


@lru_cache(maxsize=16)
def _awa_terms(size: int) -> tuple[NDArray[np.int64], NDArray[np.uint8]]:
    """Return how often each byte counts in the sum of sums, and its position in 8 bits."""
    return np.arange(size, 0, -1, dtype=np.int64), np.arange(size).astype(np.uint8)


class SerialStrip(SerialDriver):
    """Subclasses wrap a frame in their packet."""

    vendor = "Generic"
    most_leds: ClassVar[int] = MAX_DEVICE_LEDS
    # A small board is deaf while it clocks out its LEDs, for this long each.
    deaf_s: ClassVar[float] = 30e-6

    _is_dark = False
    _write_failed = False

    @staticmethod
    def packet(frame: bytes) -> bytes:
        """Return the bytes that show a frame."""
        raise NotImplementedError

    def declared(self) -> Hardware:
        super().declared()
        if (led_count := self.config["led_count"]) > self.most_leds:
            reason = f"{self.label} carries at most {self.most_leds} LEDs"
            raise BadArgumentError("config.led_count", reason)
        if (frame_s := self._frame_s()) > _SLOWEST_FRAME_S:
            reason = f"a frame of {led_count} LEDs would take {frame_s:.1f} s at this speed"
            raise BadArgumentError("config.baudrate", reason)
        return grid_hardware(self.config)

    def take_over(self, hardware: Hardware) -> None:
        self.max_fps = min(1 / self._frame_s(), MAX_FPS)
        deadline, heard = time.monotonic() + RESET_S, b""
        while time.monotonic() < deadline and not any(each in heard for each in _GREETINGS):
            time.sleep(_LISTEN_S)
            heard = heard[-16:] + self.read()
        if self._write_failed:  # A board that has hung still lets its port be opened.
            self.write_frame(self._black())

    def write_frame(self, frame: bytes) -> None:
        self._write_failed = True
        self.read()
        self.write(self.packet(frame))
        self._write_failed = False
        time.sleep(self.config["led_count"] * self.deaf_s)

    async def set_dark(self, dark: bool) -> None:
        self._is_dark = dark
        await super().set_dark(dark)

    def hand_back(self, found: Json) -> None:
        self._write_black()

    def disconnect(self) -> None:
        # A board holds its last frame, and a stop may have cut a fade to black short.
        if self._is_dark and not self._write_failed:
            self._write_black()
        self._is_dark = False
        super().disconnect()

    def _write_black(self) -> None:
        self._is_dark = False
        with suppress(OSError, DeviceError):
            self.write_frame(self._black())

    def _black(self) -> bytes:
        return bytes(3 * self.config["led_count"])

    def _frame_s(self) -> float:
        deaf_s: float = self.config["led_count"] * self.deaf_s
        return self.line_s(len(self.packet(self._black()))) + deaf_s


class Adalight(SerialStrip):
    """An Arduino, WLED or other board that takes Adalight over a serial port.

    Serial ports are never searched for or probed: plug the board in, and name its port in `path`.
    On Linux a name such as `/dev/ttyUSB0` is then stored as its `/dev/serial/by-id` name, which
    follows the board to any USB socket. Identical adapters are told apart by their sockets instead.

    `baudrate` must match the firmware, and sets the frame rate: 100 LEDs at 115200 get 33 frames a
    second. Frames start up to 2 s after the port opens, since that resets many boards. Off sends
    black. Release sends black and frees the port. After a crash, most boards hold the last frame.
    """

    id = "adalight"
    label = "Adalight"
    protocol = "adalight"
    checked_against = "A parser written from WLED's source, over a pseudo-terminal"
    settings: ClassVar[schema.Fields] = {**port_settings(115200), **GRID_SETTINGS}

    @staticmethod
    def packet(frame: bytes) -> bytes:
        return _counted_header(b"Ada", frame) + frame


class Awa(SerialStrip):
    """A board with HyperSerial firmware, which takes checksummed frames at high speed.

    It carries up to 4096 LEDs. The firmware works out the white channel of RGBW strips itself.
    The port, off and release work as for Adalight.
    """

    id = "awa"
    label = "HyperSerial (AWA)"
    protocol = "awa"
    checked_against = "A parser written from HyperSerialESP32's source, over a pseudo-terminal"
    settings: ClassVar[schema.Fields] = {**port_settings(2_000_000), **GRID_SETTINGS}
    most_leds = 4096
    deaf_s = 0

    @staticmethod
    def packet(frame: bytes) -> bytes:
        values = np.frombuffer(frame, np.uint8)
        weights, positions = _awa_terms(len(frame))
        total, weighted = int(values.sum()) % 255, int(weights @ values) % 255
        mixed = int((values ^ positions).sum()) % 255
        checks = bytes([total, weighted, 0xAA if mixed == ord("A") else mixed])
        return _counted_header(b"Awa", frame) + frame + checks


class Tpm2(SerialStrip):
    """A board that takes TPM2 over a serial port, as those made for Jinx! or Glediator do.

    The port, off and release work as for Adalight. Use Adalight for WLED, which misreads the
    length of most TPM2 frames of over 85 LEDs.
    """

    id = "tpm2"
    label = "TPM2"
    protocol = "tpm2"
    checked_against = "A parser written to the TPM2 frame format, over a pseudo-terminal"
    settings: ClassVar[schema.Fields] = {**port_settings(115200), **GRID_SETTINGS}
    most_leds = 0xFFFF // 3

    @staticmethod
    def packet(frame: bytes) -> bytes:
        return struct.pack(">BBH", 0xC9, 0xDA, len(frame)) + frame + b"\x36"
