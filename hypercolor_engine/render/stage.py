"""A plan made ready to draw. Each look is drawn once a frame, for all of its LEDs together."""

import math
from collections import defaultdict
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ..devices.drivers import DRIVERS
from ..devices.pacer import Outcome
from ..effects.definition import Points
from ..model.senses import Senses, without_presses
from .compositor import Draw, Shaders, compose
from .flash_limit import FlashLimit, Memory, Watched
from .looks import Look, Showing
from .output import Bytes, Encoder, PowerCap, Wire, wire_of
from .painter import Painter, Stretch, points_of, stretch_of
from .plan import Output, Plan
from .reel import Reel

type Send = Callable[[memoryview, float], Outcome]


@dataclass(frozen=True, eq=False)
class _Picture:
    """What some runs show. Outside a fade, brightness is the output stage's, and no part of it."""

    showing: Showing
    moves: bool


class _Lit(NamedTuple):
    """A run of a device's LEDs, made ready for a batch."""

    picture: _Picture
    wire: Wire
    stretch: Stretch
    start: int
    stop: int


@dataclass
class _Piece:
    """LEDs that are next to each other both in a batch's picture and in a buffer."""

    wire: Wire
    buffer: Bytes
    start: int
    stop: int


class _Batch:
    """The LEDs that show one picture."""

    def __init__(self) -> None:
        self.stretches: list[Stretch] = []
        self._pieces: list[_Piece] = []

    def add(self, run: _Lit, buffer: Bytes, first: int) -> None:
        """Take a run of the device that begins at `first` in the buffer."""
        self.stretches.append(run.stretch)
        last = self._pieces[-1] if self._pieces else None
        if last and last.stop == first + run.start and last.wire == run.wire:
            last.stop = first + run.stop
        else:
            self._pieces.append(_Piece(run.wire, buffer, first + run.start, first + run.stop))

    def ready(
        self, picture: _Picture, points: Points, shaders: Shaders
    ) -> tuple[Draw, list[Encoder]]:
        encoders, first, showing = [], 0, picture.showing
        for piece in self._pieces:
            into = piece.buffer[piece.start : piece.stop]
            leds = slice(first, first := first + len(into))
            encoders.append(Encoder(piece.wire, leds, steady=not picture.moves, into=into))
        if showing.fade:
            return Painter(showing, points, shaders), encoders
        return compose(showing.look.stack, points, shaders), encoders


class Crew:
    """Devices that are drawn and sent at the same moments."""

    def __init__(self) -> None:
        self.frames: list[tuple[Send, memoryview]] = []
        self.led_count = 0
        self.is_softened = False
        self.reels: list[Reel] = []
        self.foreseeable: list[Reel] = []
        self.caps: list[PowerCap] = []
        self.limits: list[FlashLimit] = []

    def has_ahead(self, now: float) -> bool:
        return all(reel.has(now) for reel in self.reels)

    def draw(self, now: float, senses: Senses) -> None:
        """Bring the bytes behind `frames` up to date."""
        for reel in self.reels:
            reel.play(now, senses)
        for cap in self.caps:
            cap()
        self.is_softened = False
        for limit in self.limits:
            self.is_softened |= limit(now)


class Stage:
    """The LED devices of a plan, as of one moment's fades: those that move, and those that rest."""

    def __init__(
        self, plan: Plan, senders: Mapping[str, Send], now: float, earlier: "Stage | None"
    ) -> None:
        self.shaders: Shaders = Shaders(earlier.shaders if earlier else None)
        # Shaders are prepared for a Points object, so the same LEDs must keep theirs.
        self._earlier_points: dict[tuple[Stretch, ...], Points] = earlier._points if earlier else {}
        self._points: dict[tuple[Stretch, ...], Points] = {}
        self.plan = plan
        # The bytes for each device, by its ID.
        self.frames: dict[str, memoryview] = {}
        self.fade_ends = math.inf
        self.needs_senses = plan.needs_senses
        past: Memory = {}
        for limit in (*earlier.moving.limits, *earlier.still.limits) if earlier else ():
            limit.remember(past)

        self._pictures: dict[Showing, _Picture] = {}
        self._shown: dict[Showing, tuple[_Picture, float]] = {}
        crews: dict[bool, list[tuple[Output, list[_Lit]]]] = {True: [], False: []}
        for output in plan.outputs.values():
            if output.device.placement:
                runs, moves = [], False
                for start, stop, part in output.runs:
                    picture, level = self._shown.get(part.showing) or self._split(part.showing, now)
                    stretch = stretch_of(output, start, stop, part.extent)
                    runs.append(_Lit(picture, wire_of(output.device, level), stretch, start, stop))
                    moves |= picture.moves
                crews[moves].append((output, runs))
        watch = past if plan.limits_flashes else None
        self.moving: Crew = self._crew(crews[True], senders, watch, now)
        self.still: Crew = self._crew(crews[False], senders, watch, now)

    def _split(self, planned: Showing, now: float) -> tuple[_Picture, float]:
        """Return a picture and its brightness. Runs that differ only in that share a picture."""
        showing, level = planned.at(now), 1.0
        if showing.fade:
            self.fade_ends = min(self.fade_ends, showing.fade.end)
        else:
            showing, level = Showing(Look(showing.look.stack, 1.0)), showing.look.level
        if showing not in self._pictures:
            self._pictures[showing] = _Picture(showing, showing.moves)
        self._shown[planned] = self._pictures[showing], level
        return self._shown[planned]

    def _crew(
        self,
        outputs: list[tuple[Output, list[_Lit]]],
        senders: Mapping[str, Send],
        past: Memory | None,
        now: float,
    ) -> Crew:
        crew, batches = Crew(), defaultdict[tuple[_Picture, bool], _Batch](_Batch)
        by_format = defaultdict(list)
        for output, runs in outputs:
            wire = runs[0].wire
            by_format[wire.rgbw, wire.device_gamma, wire.order].append((output, runs))
        for (rgbw, gamma, order), members in by_format.items():
            total, channels = sum(runs[-1].stop for _, runs in members), 4 if rgbw else 3
            buffer, first, watched = np.zeros((total, channels), np.uint8), 0, []
            flat = buffer.reshape(-1).data
            for output, runs in members:
                device, count = output.device, runs[-1].stop
                is_told = DRIVERS[device.driver].tells_colors
                for run in runs:
                    batches[run.picture, is_told].add(run, buffer, first)
                frame = self.frames[device.id] = flat[first * channels : (first + count) * channels]
                crew.frames.append((senders[device.id], frame))
                if device.tuning.max_amps:
                    crew.caps.append(PowerCap(device, np.asarray(frame)))
                watched.append(Watched(device.id, count, output.dark_in_s(now) == 0))
                first += count
            if past is not None:
                form = Wire(1, rgbw, gamma, order=order)
                crew.limits.append(FlashLimit(buffer, form, watched, past))
            crew.led_count += total
        for (picture, is_told), batch in batches.items():
            key, showing = tuple(batch.stretches), picture.showing
            points = self._points[key] = self._earlier_points.get(key) or points_of(key)
            draw, encoders = batch.ready(picture, points, self.shaders)
            listens = any(source.listens for source in showing.sources)
            reel = Reel(_blind_to_presses(draw) if is_told else draw, encoders, listens=listens)
            crew.reels.append(reel)
            if all(source.is_foreseeable for source in showing.sources):
                crew.foreseeable.append(reel)
        return crew


def _blind_to_presses(draw: Draw) -> Draw:
    return lambda now, senses: draw(now, senses._replace(triggers=without_presses(senses.triggers)))
