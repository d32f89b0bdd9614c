"""What the engine and the child say to each other, one question and one answer at a time.

Questions are pickled. Answers are MessagePack, since the engine runs nothing that the child sends.
"""

from typing import IO, Any, NamedTuple

from msgspec import Struct

from ...model.controls import Control, Values
from ..definition import Category, Frame, Points

MEMORY_LIMIT_MB = 512
_LONGEST_MESSAGE = 2**27


class Load(NamedTuple):
    """Run a file. The answer is its Declaration."""

    filename: str
    source: bytes


class Draw(NamedTuple):
    """Forget the shaders that are not `kept`, prepare this one if it is new, and draw."""

    shader: int
    frame: Frame
    prepare: tuple[Points, dict[str, Any]] | None
    kept: set[int]


class Ready(Struct, tag=True):
    """The child has started, so any time from now on is the file's."""


class Declaration(Struct, frozen=True, tag=True):
    """All of an effect but its code."""

    id: str
    name: str
    description: str
    category: Category
    tags: tuple[str, ...]
    controls: tuple[Control, ...]
    audio_reactive: bool
    is_timer: bool
    presets: dict[str, Values]


class Drawn(Struct, tag=True):
    """Rows of three float32, each from 0 to 1."""

    colors: bytes


class Failed(Struct, tag=True):
    """The child's last words."""

    reason: str


type Answer = Ready | Declaration | Drawn | Failed


def send(pipe: IO[bytes], message: bytes) -> None:
    """Write one message."""
    pipe.write(len(message).to_bytes(4) + message)
    pipe.flush()


def receive(pipe: IO[bytes]) -> bytes:
    """Read one message, or raise EOFError."""
    size = int.from_bytes(pipe.read(4))
    if not 0 < size <= _LONGEST_MESSAGE or len(message := pipe.read(size)) < size:
        raise EOFError
    return message
