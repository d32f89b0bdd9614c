"""Turns an expression's text into a tree, and words the mistakes that can be made in one."""

import ast
import re
from collections.abc import Iterable
from difflib import get_close_matches

MAX_EXPRESSION_LENGTH = 500
NAME = re.compile(r"[A-Za-z][A-Za-z0-9_]{0,31}")

# Habits from other languages.
_HABITS = {
    r"\^": "write ** for a power",
    r"\?": "write a conditional as: a if condition else b",
    r"&": "write: and",
    r"\|": "write: or",
    r"!(?!=)": "write: not",
    r"//\s*[A-Za-z]+ (?!(if|else|and|or)\b)[A-Za-z]": "a comment starts with #",
    r";": "give each value its own entry, with no semicolon",
    r"(?<![=!<>])=(?!=)": "compare with ==, and give each named value its own entry in values",
    r"(?<![\w.])[\d.]+(?![\d.]|[eE][-+]?\d)[A-Za-z(]": "write * to multiply, as in 2*x",
}
_OTHER_NAMES = {
    "time": "t",
    "iTime": "t",
    "lerp": "mix",
    "length": "hypot",
    "clip": "clamp",
    "saturate": "clamp",
    "hash": "random",
    "vec3": "rgb",
    "r": "radius",
    "theta": "angle",
    "i": "index",
}
_HINTS = {
    "speed": "t already follows the speed control",
    "where": "write: a if condition else b",
    "fbm": "add two or three noise() of different sizes",
}


class FormulaError(ValueError):
    """A mistake in a formula, with the argument and the column that it is in."""

    def __init__(self, parameter: str, reason: str, column: int | None = None) -> None:
        super().__init__(reason)
        self.parameter, self.column = parameter, column


class Expression:
    """The text of one argument, from `start` on."""

    def __init__(self, parameter: str, text: str, start: int = 0) -> None:
        self.parameter, self._text = parameter, re.sub(r"\s", " ", text)
        self._code = self._text[start:].partition("#")[0].lstrip()
        self._start = len(self._text) - len(self._text[start:].lstrip())

    def parse(self) -> ast.expr:
        if len(self._text) > MAX_EXPRESSION_LENGTH:
            reason = f"longer than {MAX_EXPRESSION_LENGTH} characters; split it into named values"
            raise FormulaError(self.parameter, reason)
        if odd := re.search(r"[^ -~]|[\"'\\]", self._code):
            reason = f"{odd[0]!r} has no meaning here; use numbers, names and + - * / **"
            raise self.mistake(odd.start(), reason)
        if not self._code:
            raise self.mistake(0, "the expression is missing")
        for habit, hint in _HABITS.items():
            if found := re.search(habit, self._code):
                raise self.mistake(found.start(), hint)
        try:
            return ast.parse(self._code, mode="eval").body
        except SyntaxError as error:
            raise self.mistake((error.offset or len(self._code) + 1) - 1, error.msg) from None
        except (RecursionError, MemoryError):
            raise self.mistake(0, "nested too deeply; split it into named values") from None

    def mistake(self, offset: int, reason: str) -> FormulaError:
        column = self._start + offset + 1
        return FormulaError(self.parameter, f"column {column} of `{self._text}`: {reason}", column)


def unknown(kind: str, name: str, known: Iterable[str]) -> str:
    """Say that there is no such name or function, and what may have been meant."""
    names = list(known)
    near = [_OTHER_NAMES[name]] if _OTHER_NAMES.get(name) in names else []
    near = near or get_close_matches(name.lower(), names, 1)
    hint = f"did you mean {near[0]}?" if near else f"there are: {', '.join(names)}"
    return f"unknown {kind} {name!r}; {_HINTS.get(name, hint)}"
