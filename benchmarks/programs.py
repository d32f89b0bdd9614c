"""The programs under test, each a real process that is driven through its public HTTP API."""

import ctypes
import json
import sys
import time
from abc import ABC, abstractmethod
from base64 import b64encode
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from http.client import HTTPConnection
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, Self

import psutil

from benchmarks.rigs import LEDFX_EFFECTS, Rig
from benchmarks.sinks import FIRST_UNIVERSE, Address

HOST = "127.0.0.1"
PORT = 9420
LAUNCH_TIMEOUT_S = 60
CHUNK_BYTES = 512 * 1024
LEDFX = Path(__file__).parents[1] / ".tools/ledfx/bin/ledfx"


def _universe(rig: Rig) -> dict[str, int]:
    return {} if rig.protocol == "ddp" else {"universe": FIRST_UNIVERSE}


class Program(ABC):
    """A running program, seen from outside."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.headers = {"Content-Type": "application/json"}
        self.launch_s = 0.0
        self._connection = HTTPConnection(HOST, PORT, timeout=60)
        self._process: psutil.Popen

    @abstractmethod
    def command_line(self) -> list[str]: ...

    @abstractmethod
    def ask_status(self) -> None: ...

    @abstractmethod
    def add_devices(self, rig: Rig, addresses: list[Address]) -> None: ...

    @abstractmethod
    def show(self, rig: Rig) -> None: ...

    @abstractmethod
    def set_color(self, color: str) -> None:
        """Cut to a colour by the quickest way that the program has."""

    @classmethod
    @contextmanager
    def running(cls) -> Iterator[Self]:
        """Start the program on an empty folder, and show its log if anything goes wrong."""
        with TemporaryDirectory() as folder, (Path(folder) / "output").open("w") as output:
            program = cls(Path(folder) / "data")
            launched = time.perf_counter()
            program._process = psutil.Popen(program.command_line(), stdout=output, stderr=output)
            try:
                program._wait_for_answer()
                program.launch_s = time.perf_counter() - launched
                yield program
            except Exception as error:
                error.add_note(Path(output.name).read_text()[-4000:])
                raise
            finally:
                program._connection.close()
                for process in program._tree():
                    process.kill()
                program._process.wait()

    def request(self, method: str, path: str, body: object = None) -> Any:
        payload = None if body is None else json.dumps(body).encode()
        self._connection.request(method, path, payload, self.headers)
        response = self._connection.getresponse()
        reply = json.load(response)
        if response.status != 200 or reply.get("status") == "failed":
            raise RuntimeError(f"{method} {path} answered {response.status}: {reply}")
        return reply

    def reconnect(self) -> None:
        """Replace the connection, which a server closes when it has been idle."""
        self._connection.close()
        self._connection.connect()

    def cpu_ns(self) -> int:
        """CPU time of the process tree. A process's CPU clock includes threads that have ended."""
        libc, clock, total = ctypes.CDLL(None), ctypes.c_int(), 0
        for process in self._tree():
            if libc.clock_getcpuclockid(process.pid, ctypes.byref(clock)) == 0:
                times = process.cpu_times()
                ended_children_s = times.children_user + times.children_system
                total += time.clock_gettime_ns(clock.value) + round(ended_children_s * 1e9)
        return total

    def resident_bytes(self) -> int:
        return sum(process.memory_info().rss for process in self._tree())

    def _tree(self) -> list[psutil.Process]:
        if self._process.poll() is not None:
            return []
        return [self._process, *self._process.children(recursive=True)]

    def _wait_for_answer(self) -> None:
        deadline = time.monotonic() + LAUNCH_TIMEOUT_S
        while self._process.poll() is None and time.monotonic() < deadline:
            with suppress(ConnectionError):
                self.reconnect()
                self.ask_status()
                return
            time.sleep(0.005)
        raise RuntimeError(f"{type(self).__name__} did not start")


class Hypercolor(Program):
    """The engine, with default settings and controls."""

    def call(self, command: str, /, **arguments: object) -> Any:
        return self.request("POST", f"/api/v1/{command}", arguments)

    def upload(self, content: bytes) -> str:
        """Send a file in chunks, and return its upload ID."""
        upload_id: str = self.call("upload_chunk", size=len(content), data="")["upload_id"]
        for start in range(0, len(content), CHUNK_BYTES):
            data = b64encode(content[start : start + CHUNK_BYTES]).decode()
            self.call("upload_chunk", upload_id=upload_id, data=data)
        return upload_id

    def command_line(self) -> list[str]:
        options = ["--data-dir", str(self.folder), "--port", str(PORT), "--no-discovery"]
        return [sys.executable, "-m", "hypercolor_engine", "serve", *options]

    def ask_status(self) -> None:
        token_file = self.folder / "token"
        if not token_file.exists():
            raise ConnectionRefusedError
        self.headers["Authorization"] = f"Bearer {token_file.read_text().strip()}"
        self.call("get_status")

    def add_devices(self, rig: Rig, addresses: list[Address]) -> None:
        shape = {"led_count": rig.leds} | ({"rows": rig.rows} if rig.rows > 1 else {})
        for number, (host, port) in enumerate(addresses):
            config = {"host": host, "port": port, **shape, **_universe(rig)}
            self.call("add_device", driver=rig.protocol, name=f"Device {number}", config=config)

    def show(self, rig: Rig) -> None:
        if rig.look == "still":
            self.set_color("#ff0000")
        else:
            self.call("set_effect", query=rig.look)

    def set_color(self, color: str) -> None:
        self.call("set_color", color=color)


class LedFx(Program):
    """LedFx, with one virtual over all devices and its transitions off."""

    def command_line(self) -> list[str]:
        options = ["--offline", "--no-tray", "--host", HOST, "--port", str(PORT)]
        return [str(LEDFX), "--config", str(self.folder), *options]

    def ask_status(self) -> None:
        self.request("GET", "/api/info")

    def add_devices(self, rig: Rig, addresses: list[Address]) -> None:
        segments = []
        for number, (host, port) in enumerate(addresses):
            config = {"name": f"d{number}", "ip_address": host, "pixel_count": rig.leds}
            config |= _universe(rig) | ({} if rig.protocol == "e131" else {"port": port})
            device = {"type": rig.protocol, "config": config}
            device_id = self.request("POST", "/api/devices", device)["device"]["id"]
            segments.append([device_id, 0, rig.leds - 1, False])
        rows = rig.rows * rig.devices if rig.rows > 1 else 1
        virtual = {"name": "rig", "rows": rows, "transition_time": 0, "transition_mode": "None"}
        self.request("POST", "/api/virtuals", {"config": virtual})
        self.request("POST", "/api/virtuals/rig", {"segments": segments})

    def show(self, rig: Rig) -> None:
        kind, config = LEDFX_EFFECTS[rig.look]
        self.request("POST", "/api/virtuals/rig/effects", {"type": kind, "config": config})

    def set_color(self, color: str) -> None:
        # A change waits for the old effect's next tick, so top speed is LedFx's best case.
        effect = {"type": "singleColor", "config": {"color": color, "speed": 10}}
        self.request("PUT", "/api/virtuals/rig/effects", effect)


PROGRAMS: dict[str, type[Program]] = {"hypercolor": Hypercolor, "ledfx": LedFx}
