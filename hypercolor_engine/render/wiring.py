"""Which LEDs of which buffer show each picture.

Pictures and brightnesses are only numbers here, so a plan that changes them keeps its wiring.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple

import numpy as np

from ..devices.drivers import DRIVERS
from ..effects.definition import Indexes, Points
from ..model.devices import Device
from .output import Wire, wire_of
from .painter import Stretch, points_of, stretch_of
from .plan import Output

# Runs that are shorter than this cost less to encode together and spread out than one by one.
_SHORT_LEDS = 500


class Run(NamedTuple):
    """Some LEDs of a device, and the numbers of their picture and brightness."""

    start: int
    stop: int
    extent: tuple[int, int]
    picture: int
    level: int


type Wired = tuple[Output, tuple[Run, ...]]


class Buffer(NamedTuple):
    """Devices whose bytes have one form: each one's ID, first LED and LED count."""

    form: Wire
    devices: list[tuple[str, int, int]]
    led_count: int


class Piece(NamedTuple):
    """A picture's `leds`, which are all encoded as for `device`, and their places in a buffer."""

    device: Device
    level: int
    leds: slice
    buffer: int
    places: slice | Indexes


class Batch(NamedTuple):
    """The LEDs that show one picture. Those that are `told` pass their colours on."""

    picture: int
    is_told: bool
    points: Points
    pieces: list[Piece]


@dataclass
class _Span:
    """LEDs that are next to each other both in a picture and in a buffer."""

    device: Device
    encoding: tuple[int, Wire, int]
    start: int
    stop: int


def outline(outputs: Sequence[Wired]) -> object:
    """Return all that the wiring of these outputs depends on."""
    return [
        (d.id, d.driver, d.placement, d.tuning, d.hardware, output.first_led, runs)
        for output, runs in outputs
        for d in (output.device,)
    ]


class Wiring:
    """The buffers and the batches of some devices."""

    def __init__(
        self, outputs: Sequence[Wired], known: Mapping[tuple[Stretch, ...], Points]
    ) -> None:
        """Shaders are prepared for a Points object, so LEDs that are `known` keep theirs."""
        self.buffers: list[Buffer] = []
        self.batches: list[Batch] = []
        self.points: dict[tuple[Stretch, ...], Points] = {}
        self._stretches: dict[tuple[int, bool], list[Stretch]] = defaultdict(list)
        self._spans: dict[tuple[int, bool], list[_Span]] = defaultdict(list)
        by_form = defaultdict(list)
        for output, runs in outputs:
            wire = wire_of(output.device, 1)
            by_form[wire.rgbw, wire.device_gamma, wire.order].append((output, runs, wire))
        for (rgbw, gamma, order), members in by_form.items():
            devices, first = [], 0
            for output, runs, wire in members:
                self._add(output, runs, wire, first)
                devices.append((output.device.id, first, runs[-1].stop))
                first += runs[-1].stop
            self.buffers.append(Buffer(Wire(1, rgbw, gamma, order=order), devices, first))
        for batch, stretches in self._stretches.items():
            key = tuple(stretches)
            points = self.points[key] = known.get(key) or points_of(key)
            self.batches.append(Batch(*batch, points, list(_pieces(self._spans[batch]))))

    def _add(self, output: Output, runs: Sequence[Run], wire: Wire, first: int) -> None:
        """Take a device that begins at `first` in the next buffer."""
        is_told = DRIVERS[output.device.driver].tells_colors
        for start, stop, extent, picture, level in runs:
            self._stretches[picture, is_told].append(stretch_of(output, start, stop, extent))
            spans, encoding = self._spans[picture, is_told], (len(self.buffers), wire, level)
            if spans and spans[-1].stop == first + start and spans[-1].encoding == encoding:
                spans[-1].stop = first + stop
            else:
                spans.append(_Span(output.device, encoding, first + start, first + stop))


def _pieces(spans: Sequence[_Span]) -> Iterator[Piece]:
    first = 0
    for (buffer, _, level), group in groupby(spans, lambda span: span.encoding):
        alike = list(group)
        counts = [span.stop - span.start for span in alike]
        places: list[slice | Indexes] = [slice(span.start, span.stop) for span in alike]
        if len(alike) > 1 and (total := sum(counts)) < len(alike) * _SHORT_LEDS:
            shifts = np.array([span.stop for span in alike]) - np.cumsum(counts)
            counts, places = [total], [np.arange(total) + shifts.repeat(counts)]
        for count, place in zip(counts, places, strict=True):
            yield Piece(alike[0].device, level, slice(first, first := first + count), buffer, place)
