"""Turns key presses and clicks into triggers.

A trigger's place tells which key it was, so these go to the render loop and nowhere else. Neither
their number nor their times are kept for any reply.
"""

import sys
from contextlib import closing

from ...model.desktop import InputChoice
from ...model.keys import Places
from ...model.senses import MAX_PRESSES, Trigger
from ..triggers import Triggers
from . import hooked_presses, x_presses
from .worker import Worker

_SYSTEM = x_presses if sys.platform == "linux" else hooked_presses


class PressCapture(Worker[InputChoice]):
    """`recent` is for the render thread alone."""

    title = "keyboard and mouse capture"
    backend = "xinput" if sys.platform == "linux" else "pynput"

    def __init__(self) -> None:
        super().__init__()
        self.places: Places = {}
        self.forget()

    def recent(self, now: float) -> tuple[Trigger, ...]:
        return self._triggers.recent(now) if self.is_open else ()

    def check(self, choice: InputChoice) -> None:
        _SYSTEM.check()

    def capture(self, choice: InputChoice) -> None:
        with closing(_SYSTEM.presses(choice)) as presses:
            for press in presses:
                if not self.is_wanted(choice):
                    return
                if not self.is_open:
                    self.opened(choice)
                if place := self.places.get(press) if isinstance(press, str) else press:
                    self._triggers.fire(place[0], place[1], 1.0, is_press=True)

    def forget(self) -> None:
        self._triggers = Triggers(MAX_PRESSES)
