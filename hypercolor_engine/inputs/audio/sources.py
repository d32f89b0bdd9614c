"""Opens what the user chose, as an endless run of mono blocks that arrive in real time."""

import queue
import subprocess
import tempfile
import time
from collections.abc import Generator
from pathlib import Path
from typing import Any

import numpy as np

from ...color.spaces import Floats
from ...model.state import AudioChoice
from .analysis import BLOCK_S, BLOCK_SIZE, SAMPLE_RATE

_DEVICE_TIMEOUT_S = 2.0
_BLOCK_BYTES = BLOCK_SIZE * 4

type Blocks = Generator[Floats]


class AudioError(Exception):
    """A source cannot be opened, or has stopped."""


def open_source(choice: AudioChoice) -> Blocks:
    """Return the source's blocks. Closing the generator closes the source."""
    return _play_file(Path(choice.source)) if choice.kind == "file" else _record(choice.source)


def input_names() -> list[str]:
    """Return the names of the host's audio inputs."""
    return list(_inputs())


def _sounddevice() -> Any:
    try:
        import sounddevice
    except OSError as error:
        raise AudioError(f"audio inputs need PortAudio, which is missing ({error})") from None
    return sounddevice


def _inputs() -> dict[str, int]:
    devices = _sounddevice().query_devices()
    return {device["name"]: device["index"] for device in devices if device["max_input_channels"]}


def _record(name: str) -> Blocks:
    sounddevice = _sounddevice()
    if (index := _inputs().get(name)) is None:
        raise AudioError(f"there is no audio input named {name!r}")
    blocks: queue.Queue[Floats] = queue.Queue(8)

    def receive(samples: Floats, *_timing: object) -> None:
        if not blocks.full():
            blocks.put_nowait(samples.mean(axis=1))

    channels = min(2, sounddevice.query_devices(index)["max_input_channels"])
    try:
        with sounddevice.InputStream(SAMPLE_RATE, BLOCK_SIZE, index, channels, callback=receive):
            while True:
                yield blocks.get(timeout=_DEVICE_TIMEOUT_S)
    except sounddevice.PortAudioError as error:
        raise AudioError(f"{name!r} cannot be opened: {error}") from None
    except queue.Empty:
        raise AudioError(f"no signal from {name!r}") from None


def _play_file(path: Path) -> Blocks:
    """Play a file over and over."""
    if not path.is_file():
        raise AudioError(f"{path} is not a file")
    # The allow-list keeps a playlist inside the file from reaching the network.
    command = ["ffmpeg", "-nostdin", "-v", "error", "-protocol_whitelist", "file"]
    command += ["-stream_loop", "-1", "-i", f"file:{path}", "-vn"]
    command += ["-ac", "1", "-ar", str(SAMPLE_RATE), "-f", "f32le", "-"]
    with tempfile.TemporaryFile("w+", errors="replace") as complaints:
        try:
            decoder = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=complaints)
        except FileNotFoundError:
            raise AudioError("audio files need ffmpeg, which is not installed") from None
        with decoder:
            try:
                yield from _paced(decoder)
            finally:
                decoder.kill()
        complaints.seek(0)
        reason = complaints.readline().strip() or "it holds no sound"
    raise AudioError(f"{path.name} cannot be played: {reason}")


def _paced(decoder: subprocess.Popen[bytes]) -> Blocks:
    assert decoder.stdout
    due = time.monotonic()
    while len(block := decoder.stdout.read(_BLOCK_BYTES)) == _BLOCK_BYTES:
        yield np.frombuffer(block, "<f4")
        now = time.monotonic()
        due = max(due + BLOCK_S, now - 0.1)
        time.sleep(max(due - now, 0))
