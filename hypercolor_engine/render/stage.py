"""A plan made ready to draw. Each look is drawn once a frame, for all of its LEDs together."""

import math
from collections import defaultdict
from collections.abc import Callable, Mapping
from functools import partial
from itertools import groupby
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..devices.pacer import Outcome
from ..model.members import Runs
from ..model.senses import without_presses
from .compositor import Draw, Shaders, compose
from .flash_limit import FlashLimit, Memory, Watched
from .looks import Look, Showing
from .output import Bytes, Encoder, PowerCap, wire_of
from .painter import Painter
from .pipeline import Pipeline, Sense
from .plan import Part, Plan
from .reel import Reel
from .wiring import Batch, Buffer, Run, Wired, Wiring, outline

type Send = Callable[[memoryview, float], Outcome]


class _Gait(NamedTuple):
    """When some LEDs can be drawn. Devices are grouped by it, so that none holds another back."""

    moves: bool
    is_foreseeable: bool
    listens: bool


_STILL = _Gait(moves=False, is_foreseeable=False, listens=False)
_LIVE = _Gait(moves=True, is_foreseeable=False, listens=False)


def _gait_of(showing: Showing) -> _Gait:
    sources = showing.sources
    is_foreseeable = all(source.is_foreseeable for source in sources)
    return _Gait(showing.moves, is_foreseeable, any(source.listens for source in sources))


def _shared(gaits: set[_Gait]) -> _Gait:
    if not any(gait.moves for gait in gaits):
        return _STILL
    if not all(gait.is_foreseeable for gait in gaits):
        return _LIVE
    return _Gait(moves=True, is_foreseeable=True, listens=any(gait.listens for gait in gaits))


class _Pictures:
    """Numbers what runs show. Outside a fade, brightness is the output stage's, and kept apart."""

    def __init__(self, now: float) -> None:
        self._now = now
        self.showings: dict[Showing, int] = {}
        self.levels: dict[float, int] = {}
        self._planned: dict[Showing, tuple[int, int, _Gait]] = {}
        self._runs: dict[int, tuple[tuple[Run, ...], _Gait]] = {}

    def numbered(self, runs: Runs[Part]) -> tuple[tuple[Run, ...], _Gait]:
        """Return a device's runs and its gait. Devices that are alike share one list."""
        if id(runs) not in self._runs:
            numbered, gaits = [], set()
            for start, stop, (showing, extent, _) in runs:
                picture, level, gait = self._planned.get(showing) or self._split(showing)
                numbered.append(Run(start, stop, extent, picture, level))
                gaits.add(gait)
            self._runs[id(runs)] = tuple(numbered), _shared(gaits)
        return self._runs[id(runs)]

    def _split(self, planned: Showing) -> tuple[int, int, _Gait]:
        showing, level = planned.at(self._now), 1.0
        if not showing.fade:
            showing, level = Showing(Look(showing.look.stack, 1.0)), showing.look.level
        self._planned[planned] = (
            self.showings.setdefault(showing, len(self.showings)),
            self.levels.setdefault(level, len(self.levels)),
            _gait_of(showing),
        )
        return self._planned[planned]


class Crew:
    """Devices that are drawn and sent at the same moments."""

    def __init__(self) -> None:
        self.frames: list[tuple[Send, memoryview]] = []
        self.led_count = 0
        self.is_softened = False
        self.players: list[Pipeline | Reel] = []

    def draw(self, now: float, sense: Sense) -> None:
        """Bring the bytes behind `frames` up to date."""
        is_softened = False
        for player in self.players:
            is_softened |= player.play(now, sense)
        self.is_softened = is_softened


class Stage:
    """The LED devices of a plan, as of one moment's fades: those that move, and those that rest."""

    def __init__(
        self, plan: Plan, senders: Mapping[str, Send], now: float, earlier: "Stage | None"
    ) -> None:
        self.shaders: Shaders = Shaders(earlier.shaders if earlier else None)
        self.plan, self._senders, self._now = plan, senders, now
        # The bytes for each device, by its ID.
        self.frames: dict[str, memoryview] = {}
        self.needs_senses = plan.needs_senses
        self.moving, self.still = Crew(), Crew()
        self.reels: list[Reel] = []
        self._limits: list[FlashLimit] = []
        past = earlier._retire() if earlier else {}

        pictures, groups = _Pictures(now), defaultdict[_Gait, list[Wired]](list)
        for output in plan.outputs.values():
            if output.device.placement:
                runs, gait = pictures.numbered(output.runs)
                groups[gait].append((output, runs))
        self._showings, self._levels = list(pictures.showings), list(pictures.levels)
        self.fade_ends = min((s.fade.end for s in self._showings if s.fade), default=math.inf)
        self._outline = [outline(group) for group in groups.values()]
        self.wirings: list[Wiring] = earlier.wirings if earlier else []
        if not earlier or earlier._outline != self._outline:
            known = {key: each for old in self.wirings for key, each in old.points.items()}
            self.wirings = [Wiring(group, known) for group in groups.values()]
        for gait, wiring in zip(groups, self.wirings, strict=True):
            self._add(gait, wiring, past)

    def _retire(self) -> Memory:
        """Return what the devices have been sent, for the next stage's flash limits."""
        past: Memory = {}
        for reel in self.reels:
            reel.rewind()
        for limit in self._limits:
            limit.remember(past)
        return past

    def _add(self, gait: _Gait, wiring: Wiring, past: Memory) -> None:
        crew, pipeline = self.moving if gait.moves else self.still, Pipeline()
        for wired in wiring.buffers:
            channels = 4 if wired.form.rgbw else 3
            pipeline.buffers.append(np.zeros((wired.led_count, channels), np.uint8))
        for batch in wiring.batches:
            self._add_batch(pipeline, batch)
        for wired, buffer in zip(wiring.buffers, pipeline.buffers, strict=True):
            self._add_limits(pipeline, wired, buffer, past)
        self._limits += pipeline.limits
        player: Pipeline | Reel = pipeline
        if gait.is_foreseeable:
            self.reels.append(player := Reel(pipeline, listens=gait.listens))
        crew.players.append(player)
        for wired, buffer in zip(wiring.buffers, player.buffers, strict=True):
            flat, channels = buffer.reshape(-1).data, buffer.shape[1]
            for key, first, count in wired.devices:
                frame = self.frames[key] = flat[first * channels : (first + count) * channels]
                crew.frames.append((self._senders[key], frame))
            crew.led_count += wired.led_count

    def _add_limits(self, pipeline: Pipeline, wired: Buffer, buffer: Bytes, past: Memory) -> None:
        outputs, first = [self.plan.outputs[key] for key, _, _ in wired.devices], 0
        for is_capped, group in groupby(outputs, lambda each: each.device.tuning.max_amps > 0):
            devices = [output.device for output in group]
            leds = slice(first, first := first + sum(device.led_count for device in devices))
            if is_capped:
                pipeline.finishers.append(PowerCap(devices, buffer[leds]))
        if self.plan.limits_flashes:
            watched = [
                Watched(key, count, output.dark_in_s(self._now) == 0)
                for (key, _, count), output in zip(wired.devices, outputs, strict=True)
            ]
            pipeline.limits.append(FlashLimit(buffer, wired.form, watched, past))

    def _add_batch(self, pipeline: Pipeline, batch: Batch) -> None:
        showing, encoders = self._showings[batch.picture], []
        is_steady = not showing.moves
        for device, level, leds, buffer, places in batch.pieces:
            wire, whole = wire_of(device, self._levels[level]), pipeline.buffers[buffer]
            if isinstance(places, slice):
                encoders.append(Encoder(wire, leds, steady=is_steady, into=whole[places]))
            else:
                encoders.append(encoder := Encoder(wire, leds, steady=is_steady))
                pipeline.finishers.append(partial(_leds(whole).put, places, _leds(encoder.buffer)))
        draw: Draw = (
            Painter(showing, batch.points, self.shaders)
            if showing.fade
            else compose(showing.look.stack, batch.points, self.shaders)
        )
        pipeline.batches.append((_blind_to_presses(draw) if batch.is_told else draw, encoders))


def _leds(buffer: Bytes) -> NDArray[np.void]:
    """View each LED's bytes as one item, which is quicker to move."""
    return buffer.view(f"V{buffer.shape[1]}")


def _blind_to_presses(draw: Draw) -> Draw:
    return lambda now, senses: draw(now, senses._replace(triggers=without_presses(senses.triggers)))
