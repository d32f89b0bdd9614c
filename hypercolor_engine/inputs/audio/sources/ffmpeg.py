"""Files and streams, decoded by an ffmpeg child."""

import os
import queue
import re
import shutil
import subprocess
import sys
import threading
from collections import deque
from contextlib import closing, suppress
from pathlib import Path
from urllib.parse import quote, urlsplit

import numpy as np

from ....color.spaces import Floats
from ..sizes import BLOCK_SIZE, SAMPLE_RATE
from .blocks import BLOCK_BYTES, POLL_S, AudioError, Blocks, Metronome

_SCHEMES = ("http", "https", "rtsp", "rtsps", "rtmp", "rtmps")
# All that those need. Without `file`, no playlist or redirect can reach the disk.
_NETWORK_PROTOCOLS = "pipe,http,https,httpproxy,tcp,tls,crypto,rtp,udp,rtmp,rtmps"
_OUTPUT = ("-vn", "-ac", "1", "-ar", str(SAMPLE_RATE), "-f", "f32le", "-flush_packets", "1", "-")
_READ_BYTES = BLOCK_BYTES * 16
_LONGEST_COMPLAINT = 300
# ffmpeg's other complaints may quote the URL.
_OPEN_FAILURE = re.compile(r"(?:pipe:0|Error opening input files): (.+)")
# Has Linux kill the child when the thread that started it ends, and then becomes ffmpeg.
_TETHER = (
    "import ctypes, os, sys; ctypes.CDLL(None).prctl(1, 9, 0, 0, 0); "
    "os.getppid() == int(sys.argv[1]) and os.execv(sys.argv[2], sys.argv[2:])"
)


class Decoder:
    """One ffmpeg child that turns its input into blocks. Use and close it on one thread."""

    def __init__(self, *arguments: str) -> None:
        if (program := shutil.which("ffmpeg")) is None:
            raise AudioError("this source needs ffmpeg, which is not installed")
        command = [program, "-nostdin", "-v", "error", *arguments, *_OUTPUT]
        if sys.platform == "linux":
            command = [sys.executable, "-I", "-S", "-c", _TETHER, str(os.getpid()), *command]
        pipe = subprocess.PIPE
        self._process = subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=pipe)
        self._input: queue.SimpleQueue[bytes | None] = queue.SimpleQueue()
        self._output: queue.Queue[Floats | None] = queue.Queue(2)
        self.complaints: deque[str] = deque(maxlen=5)
        self._pumps = [
            threading.Thread(target=pump, name="ffmpeg", daemon=True)
            for pump in (self._pump_input, self._pump_output, self._pump_complaints)
        ]
        for thread in self._pumps:
            thread.start()

    def write(self, data: bytes | None) -> None:
        """Hand over more input, or None for its end, without waiting."""
        self._input.put(data)

    def read(self, timeout_s: float) -> Floats | None:
        """Return some whole blocks, or None if there are none yet. The end is an EOFError."""
        try:
            samples = self._output.get(timeout=timeout_s)
        except queue.Empty:
            return None
        if samples is None:
            raise EOFError
        return samples

    def close(self) -> None:
        self._process.kill()
        self._process.wait()
        self.write(None)
        for thread in self._pumps:
            while thread.is_alive():
                with suppress(EOFError):
                    self.read(0)
                thread.join(0.005)

    def _pump_input(self) -> None:
        assert self._process.stdin
        with suppress(OSError), self._process.stdin as pipe:
            for data in iter(self._input.get, None):
                pipe.write(data)
                pipe.flush()

    def _pump_output(self) -> None:
        assert self._process.stdout
        pending = b""
        with self._process.stdout as pipe:
            while data := os.read(pipe.fileno(), _READ_BYTES):
                pending += data
                if whole := len(pending) - len(pending) % BLOCK_BYTES:
                    self._output.put(np.frombuffer(pending[:whole], "<f4"))
                    pending = pending[whole:]
        self._process.wait()
        self._output.put(None)

    def _pump_complaints(self) -> None:
        assert self._process.stderr
        with self._process.stderr as pipe:
            while line := pipe.readline(_LONGEST_COMPLAINT):
                self.complaints.append(line.decode(errors="replace").strip())


def play_file(name: str) -> Blocks:
    """Play a file over and over."""
    if not (path := Path(name)).is_file():
        raise AudioError(f"{path} is not a file")
    # The allow-list keeps a playlist inside the file from reaching the network.
    decoder = Decoder("-protocol_whitelist", "file", "-stream_loop", "-1", "-i", f"file:{path}")
    yield from _paced(decoder)
    reason = next(iter(decoder.complaints), "it holds no sound")
    raise AudioError(f"{path.name} cannot be played: {reason}")


def play_url(url: str) -> Blocks:
    """Play a stream until it ends."""
    origin = origin_of(url)
    # As a one-item playlist on standard input, the URL stays out of the process list.
    decoder = Decoder(
        *("-protocol_whitelist", _NETWORK_PROTOCOLS, "-f", "concat", "-safe", "0", "-i", "pipe:0")
    )
    scheme, rest = quote(url, safe="!#$%&'()*+,/:;=?@[]").replace("'", r"'\''").split(":", 1)
    verify = "option tls_verify 1\n" if scheme.lower().endswith("s") else ""
    decoder.write(f"file '{scheme.lower()}:{rest}'\n{verify}".encode())
    decoder.write(None)
    yield from _paced(decoder)
    reasons = (found[1] for line in decoder.complaints if (found := _OPEN_FAILURE.match(line)))
    raise AudioError(f"{origin} cannot be played: {next(reasons, 'it has no more sound')}")


def origin_of(url: str) -> str:
    """Return the part of a stream's URL that may be shown. A key can be anywhere in the rest."""
    with suppress(ValueError):
        parts = urlsplit(url)
        # An @ further on is a password with a bare slash, whose start would pass for the host.
        is_clear = "@" in parts.netloc or "@" not in url or parts.port is None
        if parts.scheme in _SCHEMES and parts.hostname and url.isprintable() and parts.port != 0:
            return f"{parts.scheme}://{parts.netloc.rpartition('@')[2] if is_clear else '…'}"
    raise AudioError(f"expected a URL that starts with one of: {', '.join(_SCHEMES)}")


def _paced(decoder: Decoder) -> Blocks:
    metronome = None
    with closing(decoder), suppress(EOFError):
        while True:
            if (samples := decoder.read(POLL_S)) is None:
                metronome = None
                yield None
                continue
            metronome = metronome or Metronome()
            for block in samples.reshape(-1, BLOCK_SIZE):
                metronome.wait()
                yield block
