"""A compiled formula: a list of steps, of which only those that move are run for each frame."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from ..definition import Frame, Paletted, Picture, Points, Shader
from .operations import channels


@dataclass(frozen=True, eq=False)
class Step:
    """One operation on the results of earlier steps."""

    run: Callable[..., Any]
    arguments: tuple["Step", ...] = ()
    cost: int = 0
    moves: bool = False
    per_point: bool = False
    # It grows with time, so float32 would make it stutter after some hours.
    is_wide: bool = False
    is_color: bool = False


POINTS = Step(Points, per_point=True)
FRAME = Step(Frame, moves=True)
SETTINGS = Step(dict)


class Program:
    """The steps that lead to a colour."""

    def __init__(self, steps: list[Step], color: Step) -> None:
        needed = {color}
        for step in reversed(steps):
            if step in needed:
                needed.update(step.arguments)
        self.steps = [step for step in steps if step in needed]
        self._color = color
        self._still = [step for step in self.steps if not step.moves]
        self._moving = [step for step in self.steps if step.moves]
        self.setup_cost = sum(step.cost for step in self._still)
        self.frame_cost = sum(step.cost for step in self._moving)
        # Dropping each result after its last use keeps the work in the processor's cache.
        last_use = {used: step for step in self._still + self._moving for used in step.arguments}
        self._spent: dict[Step, list[Step]] = {step: [] for step in self.steps}
        for used, step in last_use.items():
            self._spent[step].append(used)

    def prepare(self, at: Points, /, **settings: Any) -> Shader:
        known = self._run(self._still, {POINTS: at, SETTINGS: settings})
        if not self._moving:
            picture = _picture(known[self._color], len(at))
            return lambda _frame: picture

        def shade(frame: Frame) -> Picture:
            return _picture(self._run(self._moving, {**known, FRAME: frame})[self._color], len(at))

        return shade

    @np.errstate(all="ignore")
    def _run(self, steps: list[Step], results: dict[Step, Any]) -> Mapping[Step, Any]:
        for step in steps:
            result = step.run(*[results[each] for each in step.arguments])
            if isinstance(result, tuple | str):
                pass
            elif step.moves or step.per_point or step.is_color:
                result = np.asarray(result, np.float64 if step.is_wide else np.float32)
            else:
                # A plain float keeps its precision beside time, and does not widen an array.
                result = float(result)
            results[step] = result
            for spent in self._spent[step]:
                del results[spent]
        return results


@np.errstate(all="ignore")
def _picture(color: Any, count: int) -> Picture:
    if isinstance(color, Paletted) and len(color.indexes) == count:
        return color
    rows = channels(color)
    if not (rows.min(initial=0) >= 0 and rows.max(initial=0) <= 1):
        rows = np.maximum(rows + rows * 0, 0)
        # Clipping would shift the hue. This also spreads NaN to all of a point's channels.
        rows /= np.maximum(rows.max(axis=0), 1)
        np.fmax(rows, 0, out=rows)
    if rows.shape[1] != count:
        return Paletted(rows.T, np.zeros(count, np.intp))
    return np.stack(rows, axis=1)
