"""Groups the devices of a plan so that each effect is called once a frame for all of its LEDs."""

from collections import defaultdict
from collections.abc import Callable, Mapping
from functools import lru_cache

from ..devices.pacer import Outcome
from ..effects.definition import Frame, Picture
from ..model.devices import Device
from ..model.layout import Placement
from ..model.sound import Sound
from .output import Encoder, PowerCap, Wire, wire_of
from .painter import Painter, points_of, shader_for
from .plan import Look, Plan, Showing

type Send = Callable[[memoryview, float], Outcome]
type _Members = Mapping[Wire, list[tuple[Device, Placement, Send]]]

# Dimming or switching a device makes a new plan, but seldom needs a new shader.
_cached_shader = lru_cache(maxsize=8)(shader_for)


class Batch:
    """Devices that show the same picture, each at its own place and brightness."""

    def __init__(self, showing: Showing, members: _Members) -> None:
        self.source, self.fade = showing.look.source, showing.fade
        self.moves = bool(self.fade or (self.source and self.source.moves))
        self._showing = showing
        self._placements = tuple(
            (place, device.tuning.reversed) for run in members.values() for device, place, _ in run
        )
        self._picture: Callable[[float, Sound], Picture] = self._first_picture
        self._encoders: list[Encoder] = []
        self._caps: list[PowerCap] = []
        self.frames: list[tuple[Send, memoryview]] = []
        self.led_count = 0
        for wire, run in members.items():
            counts = [device.led_count for device, *_ in run]
            leds = slice(self.led_count, self.led_count + sum(counts))
            encoder = Encoder(wire, leds, steady=not self.moves)
            self._encoders.append(encoder)
            self.led_count, start = leds.stop, 0
            for count, (device, _, send) in zip(counts, run, strict=True):
                frame = encoder.buffer[start : start + count].reshape(-1)
                self.frames.append((send, frame.data))
                if device.tuning.max_amps:
                    self._caps.append(PowerCap(device, frame))
                start += count

    def draw(self, now: float, sound: Sound) -> None:
        """Bring the bytes behind `frames` up to date."""
        picture = self._picture(now, sound)
        for encoder in self._encoders:
            encoder(picture)
        for cap in self._caps:
            cap()

    def blank(self) -> None:
        """Show black from now on."""
        self.moves = False
        for encoder in self._encoders:
            encoder.buffer.fill(0)

    def _first_picture(self, now: float, sound: Sound) -> Picture:
        points = points_of(self._placements)
        if self.fade:
            self._picture = Painter(self._showing, points)
        else:
            shader = _cached_shader(self.source, points)
            clock = self.source.time if self.source else float
            self._picture = lambda now, sound: shader(Frame(clock(now), sound))
        return self._picture(now, sound)


def make_batches(plan: Plan, senders: Mapping[str, Send], now: float) -> list[Batch]:
    """Return the batches for the plan's LED devices, as of this moment's fades."""
    groups: dict[Showing, dict[Wire, list[tuple[Device, Placement, Send]]]]
    groups = defaultdict(lambda: defaultdict(list))
    for device, planned, *_ in plan.outputs.values():
        if device.placement:
            showing, level = planned.at(now), 1.0
            if showing.fade is None:
                # Outside a fade, brightness is the output stage's, so it does not split a batch.
                showing, level = Showing(Look(showing.look.source, 1.0)), showing.look.level
            wire = wire_of(device, level)
            groups[showing][wire].append((device, device.placement, senders[device.id]))
    return [Batch(showing, members) for showing, members in groups.items()]
