"""An ffmpeg child that never outlives the engine, and reaches only what it was given."""

import os
import queue
import re
import shutil
import subprocess
import sys
import threading
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import IO
from urllib.parse import quote

from ..tether import Tethered
from ..waiting import Queue

# All that streams need. Without `file`, no playlist or redirect can reach the disk.
_NETWORK_PROTOCOLS = "pipe,http,https,httpproxy,tcp,tls,crypto,rtp,udp,rtmp,rtmps"
# As a one-item playlist on standard input, a URL stays out of the process list.
URL_INPUT = (
    "-protocol_whitelist",
    _NETWORK_PROTOCOLS,
    "-f",
    "concat",
    "-safe",
    "0",
    "-i",
    "pipe:0",
)
_LONGEST_COMPLAINT = 300
# ffmpeg's other complaints may quote the URL.
_OPEN_FAILURE = re.compile(r"(?:pipe:0|Error opening input files): (.+)")


class NoFfmpegError(Exception):
    """The program is not on PATH."""


def file_input(path: Path) -> tuple[str, ...]:
    """Return the arguments that open a file. A playlist in it cannot reach the network."""
    return "-protocol_whitelist", "file", "-i", f"file:{path}"


class Ffmpeg[T]:
    """One child, whose output `split` turns into items."""

    def __init__(
        self, split: Callable[[IO[bytes]], Iterator[T]], *arguments: str, program: str = "ffmpeg"
    ) -> None:
        if (path := shutil.which(program)) is None:
            raise NoFfmpegError(f"this source needs {program}, which is not installed")
        pipe = subprocess.PIPE
        self._process = Tethered(
            [path, "-v", "error", *arguments], stdin=pipe, stdout=pipe, stderr=pipe
        )
        self._split = split
        self._input: queue.SimpleQueue[bytes | None] = queue.SimpleQueue()
        self._output: Queue[T | None] = Queue(2)
        self.complaints: deque[str] = deque(maxlen=5)
        self._pumps = [
            threading.Thread(target=pump, name="ffmpeg", daemon=True)
            for pump in (self._pump_input, self._pump_output, self._pump_complaints)
        ]
        for thread in self._pumps:
            thread.start()

    @property
    def open_failure(self) -> str | None:
        """Why the URL could not be opened, in words that do not hold it. Ask after closing."""
        found = (_OPEN_FAILURE.match(line) for line in self.complaints)
        return next((each[1] for each in found if each), None)

    @property
    def has_failed(self) -> bool:
        return bool(self._process.returncode)

    def lower_priority(self) -> None:
        if sys.platform != "win32":
            with suppress(ProcessLookupError):
                os.setpriority(os.PRIO_PGRP, self._process.pid, 10)

    def open_url(self, url: str, *options: str) -> None:
        """Give a child that was started with URL_INPUT its URL."""
        scheme, rest = quote(url, safe="!#$%&'()*+,/:;=?@[]").replace("'", r"'\''").split(":", 1)
        options += ("tls_verify 1",) if scheme.lower().endswith("s") else ()
        lines = [f"file '{scheme.lower()}:{rest}'", *(f"option {each}" for each in options), ""]
        self.write("\n".join(lines).encode())
        self.write(None)

    def write(self, data: bytes | None) -> None:
        """Hand over more input, or None for its end, without waiting."""
        self._input.put(data)

    def read(self, timeout_s: float) -> T | None:
        """Return the next item, or None if there is none yet. The end is an EOFError."""
        try:
            item = self._output.get(timeout=timeout_s)
        except queue.Empty:
            return None
        if item is None:
            raise EOFError
        return item

    def close(self) -> None:
        self._process.end()
        self.write(None)
        for thread in self._pumps:
            while thread.is_alive():
                with suppress(EOFError):
                    self.read(0.005)

    def _pump_input(self) -> None:
        assert self._process.stdin
        with suppress(OSError), self._process.stdin as pipe:
            for data in iter(self._input.get, None):
                pipe.write(data)
                pipe.flush()

    def _pump_output(self) -> None:
        assert self._process.stdout
        with self._process.stdout as pipe:
            for item in self._split(pipe):
                self._output.put(item)
        self._process.wait()
        self._output.put(None)

    def _pump_complaints(self) -> None:
        assert self._process.stderr
        with self._process.stderr as pipe:
            while line := pipe.readline(_LONGEST_COMPLAINT):
                self.complaints.append(line.decode(errors="replace").strip())
