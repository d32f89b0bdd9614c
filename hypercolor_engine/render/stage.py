"""A plan made ready to draw. Each look is drawn once a frame, for all of its LEDs together."""

import math
from collections import defaultdict
from collections.abc import Callable, Mapping
from typing import NamedTuple

import numpy as np

from ..devices.drivers import DRIVERS
from ..devices.pacer import Outcome
from ..effects.definition import Points
from ..model.members import Runs
from ..model.senses import Senses, without_presses
from .compositor import Draw, Shaders, compose
from .flash_limit import FlashLimit, Memory, Watched
from .looks import Look, Showing
from .output import Bytes, Encoder, PowerCap, Wire, wire_of
from .painter import Painter, Stretch, points_of, stretch_of
from .plan import Output, Plan
from .reel import Reel

type Send = Callable[[memoryview, float], Outcome]


class _Lit(NamedTuple):
    """Outside a fade, brightness is the output stage's, so that it does not split a batch."""

    showing: Showing
    wire: Wire
    extent: tuple[int, int]


class _Piece(NamedTuple):
    """LEDs that are next to each other both in a batch's picture and in a buffer."""

    wire: Wire
    buffer: Bytes
    start: int
    stop: int


class _Batch:
    """The LEDs that show one picture."""

    def __init__(self) -> None:
        self._stretches: list[Stretch] = []
        self._pieces: list[_Piece] = []

    def add(self, stretch: Stretch, piece: _Piece) -> None:
        self._stretches.append(stretch)
        last = self._pieces[-1] if self._pieces else None
        if last and last.wire == piece.wire and last.stop == piece.start:
            piece = piece._replace(start=self._pieces.pop().start)
        self._pieces.append(piece)

    @property
    def stretches(self) -> tuple[Stretch, ...]:
        return tuple(self._stretches)

    def ready(
        self, showing: Showing, points: Points, shaders: Shaders
    ) -> tuple[Draw, list[Encoder]]:
        encoders, first = [], 0
        for wire, buffer, start, stop in self._pieces:
            leds, first = slice(first, first + stop - start), first + stop - start
            encoders.append(Encoder(wire, leds, steady=not showing.moves, into=buffer[start:stop]))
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

        lit = [(out, self._lit(out, now)) for out in plan.outputs.values() if out.device.placement]
        showings = {each.showing for _, runs in lit for *_, each in runs}
        moving = {showing for showing in showings if showing.moves}
        crews: dict[bool, list[tuple[Output, Runs[_Lit]]]] = {True: [], False: []}
        for output, runs in lit:
            crews[any(each.showing in moving for *_, each in runs)].append((output, runs))
        watch = past if plan.limits_flashes else None
        self.moving: Crew = self._crew(crews[True], senders, watch, now)
        self.still: Crew = self._crew(crews[False], senders, watch, now)

    def _lit(self, output: Output, now: float) -> Runs[_Lit]:
        runs = []
        for start, stop, part in output.runs:
            showing, level = part.showing.at(now), 1.0
            if showing.fade:
                self.fade_ends = min(self.fade_ends, showing.fade.end)
            else:
                showing, level = Showing(Look(showing.look.stack, 1.0)), showing.look.level
            runs.append((start, stop, _Lit(showing, wire_of(output.device, level), part.extent)))
        return runs

    def _crew(
        self,
        outputs: list[tuple[Output, Runs[_Lit]]],
        senders: Mapping[str, Send],
        past: Memory | None,
        now: float,
    ) -> Crew:
        crew, batches = Crew(), defaultdict[tuple[Showing, bool], _Batch](_Batch)
        by_format = defaultdict(list)
        for output, runs in outputs:
            wire = runs[0][2].wire
            by_format[Wire(1, wire.rgbw, wire.device_gamma, order=wire.order)].append(
                (output, runs)
            )
        for form, members in by_format.items():
            total = sum(output.device.led_count for output, _ in members)
            buffer, first, watched = np.zeros((total, 4 if form.rgbw else 3), np.uint8), 0, []
            for output, runs in members:
                device = output.device
                is_told = DRIVERS[device.driver].tells_colors
                for start, stop, (showing, wire, extent) in runs:
                    piece = _Piece(wire, buffer, first + start, first + stop)
                    batches[showing, is_told].add(stretch_of(output, start, stop, extent), piece)
                frame = buffer[first : (first := first + device.led_count)].reshape(-1)
                crew.frames.append((senders[device.id], frame.data))
                self.frames[device.id] = frame.data
                crew.caps += [PowerCap(device, frame)] if device.tuning.max_amps else []
                watched.append(Watched(device.id, device.led_count, output.dark_in_s(now) == 0))
            crew.limits += [] if past is None else [FlashLimit(buffer, form, watched, past)]
            crew.led_count += total
        for (showing, is_told), batch in batches.items():
            key = batch.stretches
            points = self._points[key] = self._earlier_points.get(key) or points_of(key)
            draw, encoders = batch.ready(showing, points, self.shaders)
            listens = any(source.listens for source in showing.sources)
            reel = Reel(_blind_to_presses(draw) if is_told else draw, encoders, listens=listens)
            crew.reels.append(reel)
            if all(source.is_foreseeable for source in showing.sources):
                crew.foreseeable.append(reel)
        return crew


def _blind_to_presses(draw: Draw) -> Draw:
    return lambda now, senses: draw(now, senses._replace(triggers=without_presses(senses.triggers)))
