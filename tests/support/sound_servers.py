"""Real servers that play one song: a hum, and a whistle at the start of each second.

The seconds are those of the monotonic clock when the speakers play, so a test can tell how far
off the engine is. Run as a module, this is a Sendspin server that a test can kill.
"""

import asyncio
import fcntl
import os
import signal
import socket
import subprocess
import sys
import termios
import threading
import time
import wave
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import numpy as np

from scripts.lib.pulse_server import PulseServer

from .waiting import wait_until

RATE = 48000
CHUNK_S = 0.02
ROOT = Path(__file__).parents[2]


def song(start_s, seconds, rate=RATE):
    """Return 16-bit stereo."""
    at = start_s + np.arange(round(seconds * rate)) / rate
    mono = 0.3 * np.sin(2 * np.pi * 60 * at) + 0.3 * np.sin(2 * np.pi * 8000 * at) * (at % 1 < 0.2)
    return (np.repeat(mono, 2) * 32767).astype("<i2").tobytes()


def write_song(path, seconds):
    with wave.open(str(path), "wb") as file:
        file.setparams((2, 2, RATE, 0, "NONE", ""))
        file.writeframes(song(0, 1) * seconds)
    return str(path)


def play_live(write, stopping, ahead_s=0.0, rate=RATE):
    at = time.monotonic()
    with suppress(OSError):
        while not stopping.wait(at + CHUNK_S - time.monotonic()):
            write(song(at + ahead_s, CHUNK_S, rate))
            at += CHUNK_S


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as server:
        return server.getsockname()[1]


def wait_for_port(port):
    def answers():
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", port)) == 0

    wait_until(answers, 30)


class Server:
    variables = {}  # noqa: RUF012

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_error):
        self.kill()


class Pulse(PulseServer, Server):
    def __init__(self, folder):
        super().__init__(folder)
        self._song = write_song(folder / "song.wav", 100)
        self.source = {"kind": "pulse", "name": "Monitor of Speakers"}

    def start(self, sinks=("hall", "speakers")):
        super().start(sinks)
        self.play(self._song)

    @contextmanager
    def frozen(self):
        self._processes[0].send_signal(signal.SIGSTOP)
        try:
            yield
        finally:
            self._processes[0].send_signal(signal.SIGCONT)


class SoundCard(Pulse):
    """An ALSA input for PortAudio, which is there for as long as PulseAudio runs."""

    def __init__(self, folder):
        super().__init__(folder)
        (folder / ".asoundrc").write_text('pcm.line_in { type pulse device "speakers.monitor" }')
        self.source = {"kind": "device", "name": "line_in"}


class Snapserver(Server):
    BUFFER_S = 0.6

    def __init__(self, folder, codec="flac", rate=RATE):
        self.port, self.control_port, self._rate = free_port(), free_port(), rate
        self.source = {"kind": "snapcast", "host": "127.0.0.1", "port": self.port}
        self._pipe, self._settings = folder / "snapfifo", folder / "snapserver.conf"
        os.mkfifo(self._pipe)
        self._settings.write_text(
            f"[server]\ndatadir = {folder}\n[http]\nenabled = false\n"
            f"[tcp]\nbind_to_address = 127.0.0.1\nport = {self.control_port}\n"
            f"[stream]\nbind_to_address = 127.0.0.1\nport = {self.port}\n"
            f"buffer = {round(self.BUFFER_S * 1000)}\ncodec = {codec}\nsampleformat = {rate}:16:2\n"
            f"source = pipe://{self._pipe}?name=default&mode=read\n[logging]\nsink = null\n"
        )

    def start(self):
        # It would announce itself through the machine's Avahi, if it could reach that.
        env = os.environ | {"DBUS_SYSTEM_BUS_ADDRESS": f"unix:path={self._pipe}.none"}
        self._process = subprocess.Popen(["snapserver", "-c", self._settings], env=env)
        wait_for_port(self.port)
        self.play()

    def play(self):
        self._stopping = threading.Event()
        self._player = threading.Thread(target=self._play, daemon=True)
        self._player.start()

    def pause(self):
        self._stopping.set()
        self._player.join(5)

    def _play(self):
        # Opening it only to write would wait for ever if the server had already been killed.
        with self._pipe.open("r+b", buffering=0) as pipe:

            def write(pcm):
                # A backlog in the pipe would make the speakers late for good.
                waiting = int.from_bytes(
                    fcntl.ioctl(pipe, termios.FIONREAD, bytes(4)), sys.byteorder
                )
                if waiting <= 2 * len(pcm):
                    pipe.write(pcm)

            play_live(write, self._stopping, self.BUFFER_S - CHUNK_S, self._rate)

    def kill(self):
        self._process.kill()
        self._process.wait()
        self.pause()


class Radio(Server):
    """An HTTP stream behind a password."""

    def __init__(self, _folder):
        self.port, self.requests, self.stalls = free_port(), [], False
        self.source = {
            "kind": "url",
            "url": f"http://dj:hunter2@127.0.0.1:{self.port}/it's live?key=hunter3",
        }

    def start(self):
        radio, stopping = self, threading.Event()

        class Handler(BaseHTTPRequestHandler):
            def do_GET(self):
                radio.requests.append(self.path)
                is_known = self.headers["Authorization"] == "Basic ZGo6aHVudGVyMg=="
                self.send_response(200 if is_known else 401)
                self.send_header("WWW-Authenticate", 'Basic realm="radio"')
                self.end_headers()
                if is_known:
                    # An AU header for endless 16-bit stereo.
                    self.wfile.write(b".snd" + np.array([24, -1, 3, RATE, 2], ">i4").tobytes())
                    play_live(self.send, stopping)

            def send(self, pcm):
                if not radio.stalls:
                    self.wfile.write(np.frombuffer(pcm, "<i2").byteswap().tobytes())

            def log_message(self, *_arguments):
                pass

        self._stopping, self._server = (
            stopping,
            ThreadingHTTPServer(("127.0.0.1", self.port), Handler),
        )
        threading.Thread(target=self._server.serve_forever, args=(0.02,), daemon=True).start()

    def kill(self):
        self._stopping.set()
        self._server.shutdown()
        self._server.server_close()


class Sendspin(Server):
    """aiosendspin's server, as in Music Assistant. It groups every player that it meets."""

    def __init__(self, folder, discovers=False):
        self.port, self._discovers, self._met = free_port(), discovers, folder / "players"
        self.source = {"kind": "sendspin"}
        self.source |= {} if discovers else {"host": "127.0.0.1", "port": self.port}

    @property
    def players(self):
        return self._met.read_text().splitlines() if self._met.exists() else []

    def start(self):
        arguments = (str(self.port), "1" * self._discovers, self._met)
        self._process = subprocess.Popen(
            [sys.executable, "-m", __spec__.name, *arguments], cwd=ROOT
        )
        wait_for_port(self.port)

    def kill(self):
        self._process.kill()
        self._process.wait()


async def serve_sendspin(port, discovers, met):
    from aiosendspin.noise.keys import Identity
    from aiosendspin.noise.trust_store import InMemoryServerPairingStore
    from aiosendspin.server import AudioFormat, SendspinServer

    assert [name for _, name in socket.if_nameindex()] == ["lo"], "use scripts/test"
    identity, store = Identity.from_private_bytes(bytes(range(32))), InMemoryServerPairingStore()
    server = SendspinServer(
        asyncio.get_running_loop(),
        identity,
        "Music",
        pairing_store=store,
        allow_noncompliant_clients=False,
    )
    await server.start_server(int(port), "127.0.0.1", discover_clients=bool(discovers))

    async def play_to(player):
        await server.trust_unpaired(player.client_id)
        with Path(met).open("a") as file:
            file.write(f"{player.name} {player.client_id}\n")
        stream, at_us = player.group.start_stream(), server.clock.now_us() + 500_000
        at = time.monotonic() + 0.5
        while player.is_connected:
            stream.prepare_audio(song(at, 0.1), AudioFormat(RATE, 16, 2))
            await stream.commit_audio(play_start_us=at_us)
            at, at_us = at + 0.1, at_us + 100_000
            await asyncio.sleep(at - 1.4 - time.monotonic())

    while True:
        await (
            play_to(*server.connected_clients) if server.connected_clients else asyncio.sleep(0.02)
        )


if __name__ == "__main__":
    asyncio.run(serve_sendspin(*sys.argv[1:]))
