"""What a run of LEDs shows: a stack of layers at a brightness, perhaps still fading in."""

from typing import NamedTuple

from ..model.easing import Transition
from .sources import Source

_MOST_STACKS_IN_A_FADE = 6

type Stack = tuple[Source, ...]


class Look(NamedTuple):
    """Layers, bottom first, at a brightness. Without any it is black."""

    stack: Stack
    level: float

    def is_retuned(self, other: "Look") -> bool:
        """Tell whether this is the other look with only its layers' settings changed."""
        runs = [[source.layer.run_id for source in look.stack] for look in (self, other)]
        return self.level == other.level and runs[0] == runs[1]


BLACK = Look((), 0.0)


class Change(NamedTuple):
    """How the lights get to a new plan. `darkened` holds the devices that were told to go off."""

    fade_s: float = 0.0
    transition: Transition = Transition()
    darkened: frozenset[str] = frozenset()


class Fade(NamedTuple):
    """The looks that are fading out, each with its share of the picture at the start."""

    leaving: tuple[tuple[Look, float], ...]
    start: float
    end: float
    transition: Transition


class Showing(NamedTuple):
    """A look, perhaps still fading in."""

    look: Look
    fade: Fade | None = None

    @property
    def moves(self) -> bool:
        return bool(self.fade) or any(source.moves for source in self.look.stack)

    @property
    def sources(self) -> list[Source]:
        looks = [self.look, *(look for look, _ in (self.fade.leaving if self.fade else ()))]
        return [source for look in looks for source in look.stack]

    def at(self, now: float) -> "Showing":
        """Return this without its fade if that is over."""
        return self if self.fade is None or now < self.fade.end else Showing(self.look)

    def shares(self, now: float) -> dict[Look, float]:
        """Return how much each look adds to the picture."""
        if (fade := self.fade) is None or now >= fade.end:
            return {self.look: 1.0}
        progress = fade.transition.eased(max(now - fade.start, 0) / (fade.end - fade.start))
        shares = {look: share * (1 - progress) for look, share in fade.leaving}
        shares[self.look] = shares.get(self.look, 0) + progress
        return shares

    def toward(self, look: Look, now: float, change: Change) -> "Showing":
        """Go to a look from whatever is showing, which may be the middle of another fade."""
        if look == self.look:
            return self.at(now)
        # Neither a slider nor the next song's colours may cut a sunrise short.
        if self.fade and self.fade.end > now + change.fade_s and look.is_retuned(self.look):
            return Showing(look, self.fade)
        if now + change.fade_s <= now:
            return Showing(look)
        return self._fading_to(look, now, change)

    def hurried(self, now: float, change: Change) -> "Showing":
        """End a fade to black no later than this change would."""
        if self.look != BLACK or self.fade is None or self.fade.end <= now + change.fade_s:
            return self
        return self._fading_to(BLACK, now, change) if now + change.fade_s > now else Showing(BLACK)

    def _fading_to(self, look: Look, now: float, change: Change) -> "Showing":
        largest = sorted(self.shares(now).items(), key=lambda item: -item[1])
        largest = [item for item in largest[:_MOST_STACKS_IN_A_FADE] if item[1] > 1e-4]
        total = sum(share for _, share in largest)
        leaving = tuple((old, share / total) for old, share in largest)
        return Showing(look, Fade(leaving, now, now + change.fade_s, change.transition))
