"""An immutable description of what each device shows, as a function of time.

The event loop makes a new plan for each change, and any thread may draw from it.
"""

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from ..effects.definition import Effect
from ..effects.face import Face
from ..model.controls import Values
from ..model.devices import Device
from ..model.members import Runs
from .looks import BLACK, Look, Showing
from .overlay import Overlay
from .sources import Source, sensors_of


class Part(NamedTuple):
    """What a run shows. Effects that follow the wire count along `extent`, which holds the run."""

    showing: Showing
    extent: tuple[int, int]
    # For LEDs outside every zone that hold their picture: that picture, even while they are off,
    # at the brightness of the zone that it came from.
    held: Look = BLACK


class Output(NamedTuple):
    """One device's part of the plan: `base`, and `runs` with the alerts over it.

    `level` is 0 when the device is off. `first_led` numbers its LEDs among those of all devices.
    Devices that show the same share their lists of runs.
    """

    device: Device
    base: Runs[Part]
    runs: Runs[Part]
    level: float
    face: tuple[Face, Values] | None
    first_led: int
    # On a matrix, the layers that show its face.
    overlay: Overlay | None = None

    def dark_in_s(self, now: float) -> float | None:
        """Return how soon the device is black and stays so, or None if it is lit."""
        if self.face and self.level:
            return None
        end = now
        for _, _, part in self.runs:
            look, fade = part.showing
            if look != BLACK:
                return None
            end = max(end, fade.end) if fade else end
        return end - now


@dataclass(frozen=True)
class Plan:
    """The output of every device that is not released, and the primary zone's own picture."""

    outputs: dict[str, Output] = field(default_factory=dict)
    sources: dict[str, Source] = field(default_factory=dict)
    canvas: Look = BLACK
    limits_flashes: bool = True

    @cached_property
    def _showings(self) -> set[Showing]:
        distinct = {id(out.runs): out.runs for out in self.outputs.values()}
        return {part.showing for runs in distinct.values() for _, _, part in runs}

    @cached_property
    def shown(self) -> set[Source]:
        return {*self.canvas.stack, *(source for each in self._showings for source in each.sources)}

    @cached_property
    def lit_looks(self) -> set[Look]:
        """What the devices show once their fades are over."""
        return {showing.look for showing in self._showings} - {BLACK}

    @cached_property
    def _lit_sources(self) -> set[Source]:
        stacks = {look.stack for look in self.lit_looks}
        return {source for stack in stacks for source in stack}

    @property
    def needs_sound(self) -> bool:
        layers = (source.listens for source in self._lit_sources)
        return any(layers) or any(face.audio_reactive for face, _ in self.faces)

    @cached_property
    def faces(self) -> list[tuple[Face, Values]]:
        return [out.face for out in self.outputs.values() if out.face and out.level]

    @property
    def subjects(self) -> set[str]:
        return {name for face, controls in self.faces for name in face.reads(controls)}

    @property
    def needs_senses(self) -> bool:
        return any(source.listens or source.setting.effect.follows_senses for source in self.shown)

    @cached_property
    def uses_cover_art(self) -> bool:
        settings = {source.setting for source in (*self.canvas.stack, *self._lit_sources)}
        return any(each.effect.uses_cover_art(each.controls) for each in settings)

    @cached_property
    def sensors(self) -> set[str]:
        return {name for source in self.shown for name in sensors_of(source.layer)}

    @property
    def faults(self) -> Iterable[str]:
        settings = {source.setting for source in self.sources.values() if source.setting.fault}
        return sorted({f"the effect {each.effect.id} failed: {each.fault}" for each in settings})

    def lit_until(self) -> Iterator[tuple[Effect, float]]:
        """Yield the effect of each layer that lights a device, and when it will have faded out."""
        ends: dict[Source, float] = {}
        for showing in self._showings:
            for source in showing.sources:
                is_leaving = source not in showing.look.stack
                end = showing.fade.end if showing.fade and is_leaving else math.inf
                ends[source] = max(ends.get(source, 0), end)
        yield from ((source.setting.effect, end) for source, end in ends.items())

    def timers(self, now: float) -> dict[str, float]:
        """Return how long each running timer has run."""
        return {
            key: source.clock.at(now)
            for key, source in self.sources.items()
            if source.setting.effect.is_timer and source.clock.rate
        }
