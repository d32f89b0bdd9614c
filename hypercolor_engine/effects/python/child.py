"""The child process: runs one user's file, and draws the frames that the engine asks for."""

import io
import os
import pickle
import sys
import traceback
from types import FrameType, ModuleType
from typing import IO, NoReturn

import msgspec
import numpy as np

from ...model.schema import tidy_name
from ..definition import Effect, Paletted, Shader, to_colors
from ..look_names import RESERVED_NAMES, split_look_name
from . import wire
from .confine import confine, take_pipes
from .messages import MEMORY_LIMIT_MB, Answer, Declaration, Draw, Load
from .wire import Drawn, Failed, Ready

_MODULE = "own_effect"
_LONGEST_REASON = 300
_ADVICE = {
    "attempted relative import": "write `from hypercolor_engine.effects.kit import ...`",
    "null bytes": "save the file as UTF-8",
    "utf-8": "save the file as UTF-8",
}


class _Output(io.TextIOBase):
    """Stands in for standard output, which nobody reads."""

    def __init__(self, child: "_Child") -> None:
        self._child = child

    def write(self, text: str) -> int:
        self._child.fail(f"it printed {text.strip()[:80]!r}; take the print out", sys._getframe())


class _Child:
    def __init__(self, answers: IO[bytes]) -> None:
        self._answers = answers
        self._filename = ""
        self._shaders: dict[int, tuple[Shader, int]] = {}
        # Given up when memory has run out, so that there is room to say so.
        self._reserve: bytes | None = bytes(2**22)

    def answer(self, answer: Answer) -> None:
        wire.send(self._answers, msgspec.msgpack.encode(answer))

    def serve(self, questions: IO[bytes]) -> NoReturn:
        self.answer(Ready())
        try:
            effect = self._load(pickle.loads(wire.receive(questions)))
            self.answer(self._declaration(effect))
            while True:
                self.answer(self._draw(effect, pickle.loads(wire.receive(questions))))
        except BaseException as error:  # noqa: BLE001 - sys.exit() is a failure too.
            self._reserve = None
            steps = reversed(list(traceback.walk_tb(error.__traceback__)))
            line = next((at for frame, at in steps if self._is_own(frame)), None)
            if isinstance(error, SyntaxError) and error.filename == self._filename:
                line = error.lineno
            self.fail(_describe(error), line)

    def fail(self, reason: str, place: FrameType | int | None = None) -> NoReturn:
        if isinstance(place, FrameType):
            place = next((at for f, at in traceback.walk_stack(place) if self._is_own(f)), None)
        reason = " ".join(reason.split())[:_LONGEST_REASON].encode(errors="replace").decode()
        try:
            self.answer(Failed(f"line {place}: {reason}" if place else reason))
        finally:
            os._exit(1)

    def _is_own(self, frame: FrameType) -> bool:
        return frame.f_code.co_filename == self._filename

    def _load(self, load: Load) -> Effect:
        self._filename = load.filename
        module = sys.modules[_MODULE] = ModuleType(_MODULE)
        module.__file__ = load.filename
        exec(compile(load.source, load.filename, "exec"), vars(module))
        effects = {
            id(each): each
            for each in vars(module).values()
            if isinstance(each, Effect) and each.prepare.__module__ == _MODULE
        }
        if len(effects) != 1:
            self.fail(f"it must have one function marked @effect(...), and has {len(effects)}")
        return effects.popitem()[1]

    def _declaration(self, effect: Effect) -> Declaration:
        line = _first_line(effect.prepare)
        fields = {key: getattr(effect, key) for key in Declaration.__struct_fields__}
        try:
            plain = msgspec.to_builtins(fields, enc_hook=lambda value: value.tolist())
            declared = msgspec.convert(plain, Declaration)
        except (msgspec.ValidationError, AttributeError) as error:
            self.fail(f"@effect(...) is not as expected: {error}", line)
        if not declared.name or declared.name != tidy_name(declared.name):
            self.fail("the name must be one short line, with no space at its ends", line)
        is_reserved = declared.name.casefold() in map(str.casefold, RESERVED_NAMES)
        if is_reserved or split_look_name(declared.name)[1]:
            self.fail(
                f"the name {declared.name!r} means something else to a light; change it", line
            )
        if declared.category == "display":
            self.fail("the category `display` is for faces; choose another", line)
        if len({each.id.casefold() for each in declared.controls}) < len(declared.controls):
            self.fail("two controls have the same ID", line)
        for control in declared.controls:
            if control.id == "speed" and control.widget != "slider":
                self.fail("declare speed with controls.speed()", line)
        return declared

    def _draw(self, effect: Effect, draw: Draw) -> Drawn:
        self._shaders = {key: each for key, each in self._shaders.items() if key in draw.kept}
        if draw.prepare:
            points, settings = draw.prepare
            shader = effect.prepare(points, **settings)
            if not callable(shader):
                reason = "it must return a function that takes the frame and returns colours"
                self.fail(reason, _first_line(effect.prepare))
            self._shaders[draw.shader] = shader, len(points)
        shader, count = self._shaders[draw.shader]
        picture = shader(draw.frame)
        colors = np.asarray(to_colors(picture) if isinstance(picture, Paletted) else picture)
        if colors.shape != (count, 3) or colors.dtype.kind not in "biuf":
            given = f"the shape {colors.shape}" if colors.ndim else repr(picture)
            given = given if colors.shape != (count, 3) else f"{colors.dtype} values"
            reason = f"it returned {given}, not ({count}, 3): red, green and blue for each point"
            self.fail(reason, _first_line(shader))
        if not np.isfinite(colors).all():
            self.fail(
                "it returned NaN or infinity, as a division by zero does", _first_line(shader)
            )
        return Drawn(memoryview(colors.clip(0, 1).astype(np.float32).tobytes()))


def _first_line(function: object) -> int | None:
    is_own = getattr(function, "__module__", None) == _MODULE
    return getattr(getattr(function, "__code__", None), "co_firstlineno", None) if is_own else None


def _describe(error: BaseException) -> str:
    if isinstance(error, MemoryError):
        return f"it ran out of memory; an effect may use {MEMORY_LIMIT_MB} MB"
    if isinstance(error, SystemExit):
        return "it exited"
    text = error.msg if isinstance(error, SyntaxError) else str(error)
    advice = next((words for sign, words in _ADVICE.items() if sign in text.lower()), None)
    is_ours = isinstance(error, SyntaxError | ImportError)
    return f"{type(error).__name__}: {text}" + (f"; {advice}" if advice and is_ours else "")


def main() -> NoReturn:
    """Serve the engine whose process ID is the argument."""
    confine(int(sys.argv[1]), MEMORY_LIMIT_MB)
    questions, answers = take_pipes()
    child = _Child(answers)
    sys.stdout = _Output(child)
    child.serve(questions)


if __name__ == "__main__":
    main()
