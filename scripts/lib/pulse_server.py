"""A private PulseAudio server with null sinks, for tests and benchmarks."""

import os
import subprocess
import time
from collections.abc import Sequence
from pathlib import Path

SINK = "speakers"
RATE = 48000


class PulseServer:
    """Keeps its socket and its settings in one folder, and touches no sound card."""

    def __init__(self, folder: Path) -> None:
        self._socket = folder / "pulse.socket"
        self.variables = {"PULSE_SERVER": f"unix:{self._socket}", "HOME": str(folder)}
        self._env = os.environ | self.variables | {"XDG_RUNTIME_DIR": str(folder)}
        self._processes: list[subprocess.Popen[bytes]] = []

    def start(self, sinks: Sequence[str] = (SINK,)) -> None:
        self._socket.unlink(missing_ok=True)
        modules = [
            f"module-null-sink sink_name={name} format=float32le rate={RATE} norewinds=1 "
            f"sink_properties=device.description={name.title()}"
            for name in sinks
        ]
        modules.append(f"module-native-protocol-unix auth-anonymous=1 socket={self._socket}")
        options = ["-n", "--exit-idle-time=-1", "--use-pid-file=no", "--disable-shm"]
        server = self.run("pulseaudio", *options, *(f"--load={each}" for each in modules))
        while self.run("pactl", "info").wait():
            if server.poll() is not None:
                raise RuntimeError("PulseAudio did not start")
            time.sleep(0.02)

    def run(self, *command: str) -> subprocess.Popen[bytes]:
        """Start a client that ends with the server."""
        nowhere = subprocess.DEVNULL
        process = subprocess.Popen(command, env=self._env, stdout=nowhere, stderr=nowhere)
        self._processes.append(process)
        return process

    def ask(self, *arguments: str) -> str:
        return subprocess.check_output(("pactl", *arguments), env=self._env, text=True)

    def play(self, wav: Path | str) -> None:
        self.run("paplay", f"--device={SINK}", "--latency-msec=100", str(wav))

    def kill(self) -> None:
        while self._processes:
            process = self._processes.pop(0)
            process.kill()
            process.wait()
