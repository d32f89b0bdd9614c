"""Files and streams, decoded by an ffmpeg child."""

import os
from collections.abc import Iterator
from contextlib import closing, suppress
from pathlib import Path
from typing import IO

import numpy as np

from ....color.spaces import Floats
from ....model.addresses import origin
from ...ffmpeg import URL_INPUT, Ffmpeg, NoFfmpegError, file_input
from ..sizes import BLOCK_SIZE, SAMPLE_RATE
from .blocks import BLOCK_BYTES, POLL_S, AudioError, Blocks, Metronome

_OUTPUT = ("-vn", "-ac", "1", "-ar", str(SAMPLE_RATE), "-f", "f32le", "-flush_packets", "1", "-")
_READ_BYTES = BLOCK_BYTES * 16


class Decoder(Ffmpeg[Floats]):
    """Turns its input into whole blocks."""

    def __init__(self, *arguments: str) -> None:
        try:
            super().__init__(_whole_blocks, "-nostdin", *arguments, *_OUTPUT)
        except NoFfmpegError as error:
            raise AudioError(str(error)) from None


def _whole_blocks(pipe: IO[bytes]) -> Iterator[Floats]:
    pending = b""
    while data := os.read(pipe.fileno(), _READ_BYTES):
        pending += data
        if whole := len(pending) - len(pending) % BLOCK_BYTES:
            yield np.frombuffer(pending[:whole], "<f4")
            pending = pending[whole:]


def play_file(name: str) -> Blocks:
    """Play a file over and over."""
    if not (path := Path(name)).is_file():
        raise AudioError(f"{path} is not a file")
    decoder = Decoder("-stream_loop", "-1", *file_input(path))
    yield from _paced(decoder)
    reason = next(iter(decoder.complaints), "it holds no sound")
    raise AudioError(f"{path.name} cannot be played: {reason}")


def play_url(url: str) -> Blocks:
    """Play a stream until it ends."""
    shown, decoder = origin_of(url), Decoder(*URL_INPUT)
    decoder.open_url(url)
    yield from _paced(decoder)
    raise AudioError(f"{shown} cannot be played: {decoder.open_failure or 'it has no more sound'}")


def origin_of(url: str) -> str:
    """Return the part of a stream's URL that may be shown."""
    try:
        return origin(url)
    except ValueError as error:
        raise AudioError(str(error)) from None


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
