"""What users' own effects have in common, whether they are formulas, Python files or pages."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from dataclasses import dataclass
from typing import Any

from ..model.controls import Control, Values
from .definition import Effect, Listing, Points, Shader

may_wait = ContextVar("may_wait", default=False)


@contextmanager
def waiting_for_frames() -> Iterator[None]:
    """Make what another process draws wait for each frame here, as a preview needs."""
    token = may_wait.set(True)
    try:
        yield
    finally:
        may_wait.reset(token)


class OwnEffectError(Exception):
    """A user's effect cannot be drawn. The text gives the cause, and the place if it is known."""


class NoRoomError(OwnEffectError):
    """It cannot be drawn while so many others are, and is to be asked again."""


def fitting(controls: Iterable[Control], overrides: Values) -> Values:
    """Return the stored values that the controls, as they are now, still take."""
    values = {}
    for control in controls:
        with suppress(KeyError, ValueError):
            values[control.id] = control.accept(overrides[control.id])
    return values


@dataclass(frozen=True, kw_only=True)
class Rewritable(Listing):
    """What may be rewritten while scenes and presets hold values for its controls."""

    def settings(self, overrides: Values) -> dict[str, Any]:
        return super().settings(fitting(self.controls, overrides))


@dataclass(frozen=True, kw_only=True)
class OwnEffect(Rewritable, Effect):
    """An effect that may name a palette that is gone."""

    def shader(self, points: Points, overrides: Values) -> Shader:
        palette = self.settings(overrides).get("palette")
        if palette is not None and palette not in self.palettes:
            raise OwnEffectError(f"there is no palette named {palette!r}")
        return super().shader(points, overrides)
