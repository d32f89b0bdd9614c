"""Opens the screen and the keyboard when both the user and a showing effect want them."""

from collections.abc import Iterable

from ...effects.definition import Effect
from ...model.state import State
from .key_places import key_places
from .presses import PressCapture
from .screen import ScreenCapture


class Desktop:
    """Its methods are for the event loop."""

    def __init__(self) -> None:
        self.screen = ScreenCapture()
        self.presses = PressCapture()

    @property
    def choices(self) -> int:
        return self.screen.choices + self.presses.choices

    def follow(self, state: State, lit_until: Iterable[tuple[Effect, float]]) -> None:
        """Take the choices, and the effects that light LEDs, each with when it stops doing so."""
        lit = list(lit_until) if state.screen or state.input else []
        self.screen.follow(state.screen, tuple(end for effect, end in lit if effect.shows_screen))
        if state.input:
            self.presses.places = key_places(state.devices.values())
        self.presses.follow(state.input, tuple(end for effect, end in lit if effect.takes_presses))

    def close(self) -> None:
        self.screen.close()
        self.presses.close()
