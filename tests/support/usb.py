"""A USB bus of fake HID devices, behind the handle that the engine gets from hidapi.

The devices live in the test's process. The engine is a real process in which this module, run as
a script, stands in for `hidraw` and forwards each call over a Unix socket.
"""

import os
import queue
import runpy
import sys
import tempfile
import threading
from contextlib import suppress
from itertools import count
from multiprocessing.connection import Client, Listener
from pathlib import Path
from types import SimpleNamespace


class FakeHid:
    """One interface of a device. Subclasses decode reports, and fail on any that is forbidden."""

    def __init__(self, usb_id, *, serial="", product="", interface=0, usage=(0xFF00, 1)):
        self.usb_id, self.serial, self.product = usb_id, serial, product
        self.interface, self.usage = interface, usage
        self.permitted = True
        self.path = None
        self.opened = self.handles = 0
        # While this is clear, every exchange hangs.
        self.responsive = threading.Event()
        self.responsive.set()
        self.reports = []
        self.answers = queue.Queue()

    def on_write(self, report):
        """Take an output report, with its ID first. Put any input report in `answers`."""
        raise AssertionError("it takes no output reports")

    def on_feature(self, report):
        raise AssertionError("it takes no feature reports")

    def get_feature(self, report_id, size):
        raise AssertionError("it gives no feature reports")


class FakeBus:
    """Plugs devices in and out. Whatever a device's decoder raised fails the test on exit."""

    def __init__(self):
        self._temporary = tempfile.TemporaryDirectory()
        self.folder = Path(self._temporary.name)
        self.devices, self.faults = [], []
        self.listings = 0
        self._numbers = count()
        self._listener = Listener(str(self.folder / "bus"), backlog=64)

    @property
    def launcher(self):
        """What takes the place of `-m hypercolor_engine`."""
        return [__file__, str(self.folder)]

    def __enter__(self):
        self._is_closing = False
        self._accepting = threading.Thread(target=self._accept, daemon=True)
        self._accepting.start()
        return self

    def __exit__(self, *_error):
        # Closing alone would leave the thread waiting for a connection for ever.
        self._is_closing = True
        Client(self._listener.address).close()
        self._accepting.join()
        self._listener.close()
        self._temporary.cleanup()
        if self.faults:
            raise self.faults[0]

    def plug(self, device):
        """Attach a device under a path that it never had before."""
        device.path = bytes(self.folder / f"hidraw{next(self._numbers):03}")
        self.devices.append(device)
        Path(os.fsdecode(device.path)).touch()
        return device

    def unplug(self, device):
        self.devices.remove(device)
        Path(os.fsdecode(device.path)).unlink()
        device.path = None

    def _accept(self):
        with suppress(OSError):
            while not self._is_closing:
                connection = self._listener.accept()
                threading.Thread(target=self._serve, args=(connection,), daemon=True).start()

    def _serve(self, connection):
        held = []
        with connection, suppress(EOFError, OSError):
            while True:
                request = connection.recv()
                try:
                    answer = self._answer(held, *request)
                except Exception as error:  # noqa: BLE001
                    self.faults.append(error)
                    answer = None
                connection.send(answer)
        for device in held:
            device.handles -= 1

    def _answer(self, held, call, path=None, *arguments):
        if call == "enumerate":
            self.listings += 1
            return [_entry(device) for device in list(self.devices)]
        device = next((each for each in list(self.devices) if each.path == path), None)
        if device is None or not device.permitted:
            return None
        if call == "open":
            device.opened += 1
            device.handles += 1
            held.append(device)
            return True
        device.responsive.wait()
        if call == "read":
            with suppress(queue.Empty):
                return device.answers.get(timeout=arguments[1] / 1000)[: arguments[0]]
            return b""
        if call == "get_feature":
            return device.get_feature(*arguments)
        device.reports.append(arguments[0])
        getattr(device, call)(arguments[0])
        return len(arguments[0])


def _entry(device):
    vendor_id, product_id = (int(part, 16) for part in device.usb_id.split(":"))
    return {
        "path": device.path,
        "vendor_id": vendor_id,
        "product_id": product_id,
        "serial_number": device.serial,
        "product_string": device.product,
        "interface_number": device.interface,
        "usage_page": device.usage[0],
        "usage": device.usage[1],
    }


class _Handle:
    """As hidapi's: a failed write returns -1, and a failed open or read raises."""

    def __init__(self, bus):
        self._connection, self._path = Client(bus), None

    def call(self, name, *arguments):
        self._connection.send((name, self._path, *arguments))
        return self._connection.recv()

    def open_path(self, path):
        self._path = path
        if not self.call("open"):
            self.close()
            raise OSError("open failed")

    def write(self, report):
        return self.call("on_write", bytes(report)) or -1

    def send_feature_report(self, report):
        return self.call("on_feature", bytes(report)) or -1

    def read(self, size, timeout_ms=0):
        assert timeout_ms > 0, "a read must have a time-out"
        return self._read("read", size, timeout_ms)

    def get_feature_report(self, report_id, size):
        return self._read("get_feature", report_id, size)

    def close(self):
        self._connection.close()

    def _read(self, *call):
        if (report := self.call(*call)) is None:
            raise OSError("read error")
        return list(report)


def _run_engine(folder):
    def list_devices():
        handle = _Handle(f"{folder}/bus")
        try:
            return handle.call("enumerate")
        finally:
            handle.close()

    sys.modules["hidraw"] = SimpleNamespace(
        enumerate=list_devices, device=lambda: _Handle(f"{folder}/bus")
    )
    os.environ["OPENBLAS_NUM_THREADS"] = "1"
    from hypercolor_engine.devices import hid_bus

    hid_bus.DEVICE_FOLDER = Path(folder)
    runpy.run_module("hypercolor_engine", run_name="__main__")


if __name__ == "__main__":
    _run_engine(sys.argv.pop(1))
