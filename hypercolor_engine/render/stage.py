"""A plan made ready to draw. Each look is drawn once a frame, for all of its LEDs together."""

import math
from collections.abc import Callable, Mapping
from functools import partial

import numpy as np
from numpy.typing import NDArray

from ..devices.pacer import Outcome
from ..model.members import Runs
from ..model.senses import Senses, without_presses
from .compositor import Draw, Shaders, compose
from .flash_limit import FlashLimit, Memory, Watched
from .looks import Look, Showing
from .output import Bytes, Encoder, PowerCap, wire_of
from .painter import Painter
from .plan import Part, Plan
from .reel import Reel
from .wiring import Batch, Buffer, Run, Wired, Wiring, outline

type Send = Callable[[memoryview, float], Outcome]


class _Pictures:
    """Numbers what runs show. Outside a fade, brightness is the output stage's, and kept apart."""

    def __init__(self, now: float) -> None:
        self._now = now
        self.showings: dict[Showing, int] = {}
        self.levels: dict[float, int] = {}
        self._planned: dict[Showing, tuple[int, int, bool]] = {}
        self._runs: dict[int, tuple[tuple[Run, ...], bool]] = {}

    def numbered(self, runs: Runs[Part]) -> tuple[tuple[Run, ...], bool]:
        """Return a device's runs, and whether any moves. Devices that are alike share one list."""
        if id(runs) not in self._runs:
            numbered, any_moves = [], False
            for start, stop, (showing, extent, _) in runs:
                picture, level, moves = self._planned.get(showing) or self._split(showing)
                numbered.append(Run(start, stop, extent, picture, level))
                any_moves |= moves
            self._runs[id(runs)] = tuple(numbered), any_moves
        return self._runs[id(runs)]

    def _split(self, planned: Showing) -> tuple[int, int, bool]:
        showing, level = planned.at(self._now), 1.0
        if not showing.fade:
            showing, level = Showing(Look(showing.look.stack, 1.0)), showing.look.level
        self._planned[planned] = (
            self.showings.setdefault(showing, len(self.showings)),
            self.levels.setdefault(level, len(self.levels)),
            showing.moves,
        )
        return self._planned[planned]


class Crew:
    """Devices that are drawn and sent at the same moments."""

    def __init__(self) -> None:
        self.frames: list[tuple[Send, memoryview]] = []
        self.led_count = 0
        self.is_softened = False
        self.reels: list[Reel] = []
        self.foreseeable: list[Reel] = []
        # Each moves the bytes of short runs to their places.
        self.spreaders: list[Callable[[], None]] = []
        self.caps: list[PowerCap] = []
        self.limits: list[FlashLimit] = []

    def has_ahead(self, now: float) -> bool:
        return all(reel.has(now) for reel in self.reels)

    def draw(self, now: float, senses: Senses) -> None:
        """Bring the bytes behind `frames` up to date."""
        for reel in self.reels:
            reel.play(now, senses)
        for spread in self.spreaders:
            spread()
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
        self.plan, self._senders, self._now = plan, senders, now
        # The bytes for each device, by its ID.
        self.frames: dict[str, memoryview] = {}
        self.needs_senses = plan.needs_senses
        past: Memory = {}
        for limit in (*earlier.moving.limits, *earlier.still.limits) if earlier else ():
            limit.remember(past)

        pictures, moving, still = _Pictures(now), list[Wired](), list[Wired]()
        for output in plan.outputs.values():
            if output.device.placement:
                runs, moves = pictures.numbered(output.runs)
                (moving if moves else still).append((output, runs))
        self._showings, self._levels = list(pictures.showings), list(pictures.levels)
        self.fade_ends = min((s.fade.end for s in self._showings if s.fade), default=math.inf)
        self._outline = outline(moving), outline(still)
        self.wirings: list[Wiring] = earlier.wirings if earlier else []
        if not earlier or earlier._outline != self._outline:
            known = {key: each for old in self.wirings for key, each in old.points.items()}
            self.wirings = [Wiring(moving, known), Wiring(still, known)]
        self.moving: Crew = self._crew(self.wirings[0], past)
        self.still: Crew = self._crew(self.wirings[1], past)

    def _crew(self, wiring: Wiring, past: Memory) -> Crew:
        crew = Crew()
        buffers = [self._add_buffer(crew, buffer, past) for buffer in wiring.buffers]
        for batch in wiring.batches:
            self._add_reel(crew, batch, buffers)
        return crew

    def _add_buffer(self, crew: Crew, wired: Buffer, past: Memory) -> Bytes:
        channels = 4 if wired.form.rgbw else 3
        buffer, watched = np.zeros((wired.led_count, channels), np.uint8), []
        flat = buffer.reshape(-1).data
        for key, first, count in wired.devices:
            output = self.plan.outputs[key]
            frame = self.frames[key] = flat[first * channels : (first + count) * channels]
            crew.frames.append((self._senders[key], frame))
            if output.device.tuning.max_amps:
                crew.caps.append(PowerCap(output.device, np.asarray(frame)))
            watched.append(Watched(key, count, output.dark_in_s(self._now) == 0))
        if self.plan.limits_flashes:
            crew.limits.append(FlashLimit(buffer, wired.form, watched, past))
        crew.led_count += wired.led_count
        return buffer

    def _add_reel(self, crew: Crew, batch: Batch, buffers: list[Bytes]) -> None:
        showing, encoders = self._showings[batch.picture], []
        is_steady, sources = not showing.moves, showing.sources
        for device, level, leds, buffer, places in batch.pieces:
            wire, whole = wire_of(device, self._levels[level]), buffers[buffer]
            if isinstance(places, slice):
                encoders.append(Encoder(wire, leds, steady=is_steady, into=whole[places]))
            else:
                encoders.append(encoder := Encoder(wire, leds, steady=is_steady))
                led = f"V{whole.shape[1]}"
                crew.spreaders.append(
                    partial(whole.view(led).put, places, encoder.buffer.view(led))
                )
        draw: Draw = (
            Painter(showing, batch.points, self.shaders)
            if showing.fade
            else compose(showing.look.stack, batch.points, self.shaders)
        )
        listens = any(source.listens for source in sources)
        reel = Reel(_blind_to_presses(draw) if batch.is_told else draw, encoders, listens=listens)
        crew.reels.append(reel)
        if all(source.is_foreseeable for source in sources):
            crew.foreseeable.append(reel)


def _leds(buffer: Bytes) -> NDArray[np.void]:
    """View each LED's bytes as one item, which is quicker to move."""
    return buffer.view(f"V{buffer.shape[1]}")


def _blind_to_presses(draw: Draw) -> Draw:
    return lambda now, senses: draw(now, senses._replace(triggers=without_presses(senses.triggers)))
