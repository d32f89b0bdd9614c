"""What any child process says, and how. A child that needs no more starts without numpy."""

from typing import IO

from msgspec import Struct

_LONGEST_MESSAGE = 2**27


class Ready(Struct, tag=True):
    """The child has started, so any time from now on is the file's."""


class Drawn(Struct, tag=True):
    """An effect's rows of three float32, each from 0 to 1."""

    colors: memoryview


class Printed(Struct, tag=True):
    """A face was drawn. Only a new picture is left in the shared memory."""

    is_new: bool


class Failed(Struct, tag=True):
    """The child's last words."""

    reason: str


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
