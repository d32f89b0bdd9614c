"""What the engine and the child say to each other, one question and one answer at a time.

Questions are pickled. Answers are MessagePack, since the engine runs nothing that the child sends.
"""

from typing import Any, NamedTuple

from msgspec import Struct

from ...model.controls import Control, Values
from ..definition import Category, Frame, Points
from .wire import Drawn, Failed, Printed, Ready

MEMORY_LIMIT_MB = 512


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


type Answer = Ready | Declaration | Drawn | Printed | Failed
