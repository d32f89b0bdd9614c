"""Opens what the user chose, as an endless run of mono blocks that arrive in real time."""

from collections.abc import Callable
from contextlib import closing
from typing import NamedTuple

from ....model.state import AudioChoice, AudioKind
from . import ffmpeg, portaudio, pulse
from .blocks import Blocks, watched
from .group import Member


class Kind(NamedTuple):
    """What reads a kind of source, how long it may stall, and the longest wait to reopen it."""

    backend: str
    patience_s: float
    retry_s: float


KINDS: dict[AudioKind, Kind] = {
    "device": Kind("sounddevice", 3, 3),
    "pulse": Kind("pulseaudio", 4, 1),
    "file": Kind("ffmpeg", 10, 3),
    "url": Kind("ffmpeg", 15, 10),
    "sendspin": Kind("sendspin", 10, 0.2),
    "snapcast": Kind("snapcast", 10, 0.2),
}
_OPENERS: dict[AudioKind, Callable[[str], Blocks]] = {
    "device": portaudio.record,
    "pulse": pulse.record,
    "file": ffmpeg.play_file,
    "url": ffmpeg.play_url,
}


def open_source(
    choice: AudioChoice,
    member: Member | None = None,
    on_stall: Callable[[str], None] = lambda _: None,
) -> Blocks:
    """Return the source's blocks. Closing the generator closes the source."""
    blocks = member.blocks() if member else _OPENERS[choice.kind](choice.source)
    return watched(blocks, KINDS[choice.kind].patience_s, choice.name, on_stall)


def try_out(choice: AudioChoice) -> None:
    """Raise the reason why a file or a stream does not play."""
    with closing(open_source(choice)) as blocks:
        next(block for block in blocks if block is not None)
