"""The serial transport. Only a port that the user named is ever opened."""

import errno
import os
import re
import stat
import sys
import time
from contextlib import closing, suppress
from pathlib import Path
from typing import TYPE_CHECKING

from ..model import schema
from ..model.devices import Hardware
from ..model.errors import BadArgumentError, Json
from .blocking import BlockingDriver
from .driver import DeviceError, Secrets

if TYPE_CHECKING:
    from serial import Serial

STABLE_NAMES = Path("/dev/serial")
STALL_S = 1.0
PATH_SETTING = {
    schema.required("path", "Its serial port, such as /dev/ttyUSB0 or COM3"): schema.TEXT
}

_BITS_PER_BYTE = 10
_PORT_NAME = re.compile(r"/dev/(tty[^\d/][^/]*|cu\.[^/]+|rfcomm\d+|pts/\d+)")
_READ_BYTES = 4096
_POLL_S = 0.002


def port_settings(baudrate: int) -> schema.Fields:
    """Return the settings that name a port, with this default speed."""
    return {
        **PATH_SETTING,
        schema.optional("baudrate", "The speed that its firmware is set to", baudrate): (
            schema.integer(1200, 12_000_000)
        ),
    }


def _objection(path: str) -> str | None:
    """Say why this is no serial port, without opening it. One that is absent may yet be one."""
    if sys.platform == "win32":
        return None if re.fullmatch(r"(?i)COM\d+", path) else "expected a port such as COM3"
    if not path.startswith("/") or "://" in path or not path.isprintable():
        return "expected the full path of a serial port, such as /dev/ttyUSB0"
    try:
        node = Path(path).stat()
    except OSError:
        return None
    # A container may have the port under any name.
    kernel = Path(f"/sys/dev/char/{os.major(node.st_rdev)}:{os.minor(node.st_rdev)}")
    names = (os.path.realpath(path), f"/dev/{kernel.resolve().name}")
    is_port = stat.S_ISCHR(node.st_mode) and any(map(_PORT_NAME.fullmatch, names))
    return None if is_port else f"{path} is not a serial port"


def _has_twin(path: str) -> bool:
    """Tell whether another adapter has the same identity, so that they share one by-id name."""
    from serial.tools.list_ports import comports

    ports = {p.device: (p.vid, p.pid, p.serial_number, p.location) for p in comports() if p.vid}
    ours = ports.get(os.path.realpath(path))
    return ours is not None and any(
        # The ports of one adapter differ only after the colon of their location.
        other[:3] == ours[:3] and str(other[3]).split(":")[0] != str(ours[3]).split(":")[0]
        for other in ports.values()
    )


def stable_path(path: str) -> str:
    """Return a lasting name for /dev/ttyUSB0, which the next boot may give to a printer."""

    def link_in(folder: str) -> str | None:
        links = sorted((STABLE_NAMES / folder).glob("*"))
        return next((str(link) for link in links if os.path.realpath(link) == path), None)

    by_id, by_socket = link_in("by-id"), link_in("by-path")
    return by_id if by_id and not _has_twin(path) else by_socket or path


def _refusal(path: str, error: Exception) -> DeviceError:
    match getattr(error, "errno", None):
        case errno.ENOENT | errno.ENODEV | errno.ENXIO:
            return DeviceError(f"{path} is not there", "plug it in, or correct its path")
        case errno.EACCES | errno.EPERM:
            return DeviceError(
                f"there is no permission to open {path}",
                "add the engine's user to the port's group (dialout or uucp) and log in again,"
                " or pass the device to the container",
            )
        case errno.EBUSY | errno.EAGAIN:
            return DeviceError(
                f"another program is using {path}",
                "close that program, such as Hyperion, a serial monitor or ModemManager",
            )
    return DeviceError(f"{path} could not be opened: {error}")


class SerialDriver(BlockingDriver):
    """Writes to the port of `port_settings`, at 8N1, never faster than the line carries."""

    transport = "serial"
    advice = "check its cable, and that the path and the baud rate are right"
    _port: "Serial"

    def __init__(self, config: Json, secrets: Secrets | None = None) -> None:
        super().__init__(config | {"path": stable_path(config["path"])}, secrets)
        self._path: str = self.config["path"]

    @property
    def address(self) -> str:
        return os.path.realpath(self._path)

    @property
    def baudrate(self) -> int:
        return int(self.config["baudrate"])

    def declared(self) -> Hardware:
        if objection := _objection(self._path):
            raise BadArgumentError("config.path", objection)
        return Hardware()

    def line_s(self, size: int) -> float:
        """Return how long so many bytes take on the line."""
        return size * _BITS_PER_BYTE / self.baudrate

    def connect(self) -> None:
        from serial import Serial

        self._port = port = Serial(None, self.baudrate, timeout=0, exclusive=True)
        if objection := _objection(self._path):
            raise DeviceError(objection, "correct its path")
        if Path(self._path).parent == STABLE_NAMES / "by-id" and _has_twin(self._path):
            raise DeviceError(
                f"two adapters share the name {self._path}",
                f"give its path in {STABLE_NAMES / 'by-path'} instead",
            )
        port.port = self._path
        try:
            port.open()
        except (OSError, ValueError) as error:
            raise _refusal(self._path, error) from None

    def disconnect(self) -> None:
        # Closing waits for unsent bytes, which a board that has hung never takes.
        with closing(self._port) as port, suppress(OSError):
            if port.is_open and port.out_waiting:
                port.reset_output_buffer()

    def read(self) -> bytes:
        """Return what the board has printed. Some stall unless this is taken."""
        return self._port.read(_READ_BYTES)

    def write(self, packet: bytes) -> None:
        """Return once the packet has left, so that nothing ever waits behind it."""
        from serial import SerialTimeoutException

        line_s = self.line_s(len(packet))
        left_at = time.monotonic() + line_s
        if self._port.write_timeout != line_s + STALL_S:
            self._port.write_timeout = line_s + STALL_S
        with suppress(SerialTimeoutException):
            self._port.write(packet)
            time.sleep(max(left_at - time.monotonic(), 0))
            for _ in range(round(STALL_S / _POLL_S)):
                if not self._port.out_waiting:
                    return
                time.sleep(_POLL_S)
        raise DeviceError("it has stopped taking data", "unplug it and replug it")
