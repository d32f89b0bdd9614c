"""Holds the bytes that devices are sent to three large flashes in any second.

A flash is two opposite swings. A swing is a change of a tenth of a device's full luminance, or of a
quarter in its redness, over the whole device or within one of its quarters. Six swings a second
pass untouched. A seventh is softened: the device's frame stops short of it, coming from the last.
The figures are borrowed from WCAG 2.3.1, which is a rule for screens.
"""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..color.spaces import Floats
from .output import Bytes, Wire

MOST_SWINGS = 6
# A little over a second, so that uneven delivery cannot crowd a seventh in.
WINDOW_S = 1.005
_SOFTENED_SWING = 0.8
# More would not fit in the caches, and would hold up the frame that is looked at last.
_MOST_UNSEEN_BYTES = 128 * 1024
# Luminance and redness, for red, green, blue and white at full duty, in swings.
_WEIGHTS = np.array([[0.2126, 0.7152, 0.0722, 1], [1, -1, -1, -1]]) / [[0.1], [0.25]]
_QUARTERS_AND_WHOLE = np.column_stack([np.eye(4), np.ones(4)])


class Watched(NamedTuple):
    """A device in a buffer. Going dark is never held back."""

    id: str
    led_count: int
    is_dark: bool


class _History(NamedTuple):
    """By device, part and measure: which way it is going, how far it got, and when it swung."""

    heading: Floats
    farthest: Floats
    swung_at: NDArray[np.float64]


type _Indexes = NDArray[np.intp]
type Memory = dict[str, tuple["FlashLimit", int]]


# A limit is made for each new plan, while a frame waits. These parts of it seldom differ.
@lru_cache(maxsize=16)
def _curve_and_weights(gamma: float, channels: tuple[int, ...]) -> tuple[Floats, Floats]:
    curve = np.linspace(0, 1, 256) ** gamma * 255
    weights = np.kron(_QUARTERS_AND_WHOLE, _WEIGHTS[:, list(channels)].T / 255)
    return curve.astype(np.float32), weights.astype(np.float32)


@lru_cache(maxsize=16)
def _places(led_counts: tuple[int, ...]) -> tuple[_Indexes, _Indexes, _Indexes, Floats]:
    """Return the devices' sizes and starts, their quarters' starts, and the share of one LED."""
    counts = np.array(led_counts)
    starts = counts.cumsum() - counts
    quarters = (starts[:, None] + counts[:, None] * range(4) // 4).ravel()
    leds = np.add.reduceat(np.ones(counts.sum(), np.float32), quarters)
    return counts, starts, quarters, 1 / leds.reshape(-1, 4).sum(axis=1, keepdims=True)


class FlashLimit:
    """Watches one buffer of devices. It takes their past from the limits that had them before."""

    def __init__(self, buffer: Bytes, wire: Wire, devices: Sequence[Watched], past: Memory) -> None:
        self._buffer, self._gamma = buffer, wire.device_gamma
        self._format = (self._gamma, wire.order or tuple(range(buffer.shape[1])))
        self._curve, self._weights = _curve_and_weights(*self._format)
        ids, counts, are_dark = zip(*devices, strict=True)
        self._ids, self._sizes = ids, counts
        self._may_soften = ~np.array(are_dark)[:, None]
        self._counts, self._starts, self._quarters, self._per_led = _places(counts)
        self._history, self._shown = self._inherit(past)
        self._gain: Floats = self._history.heading * self._per_led
        self._bytes = buffer.data
        self._unseen: list[bytes] = []
        self._unseen_at: list[float] = []
        self._may_wait = 0

    def remember(self, memory: Memory) -> None:
        self._catch_up()
        memory.update({key: (self, row) for row, key in enumerate(self._ids)})

    def __call__(self, now: float) -> bool:
        """Soften the buffer where it must be, and tell whether that was so.

        A frame adds one swing at most, so as many frames as there are swings left need no look yet.
        Looking at several in a row costs far less than waking the processor's caches for each.
        """
        self._unseen.append(self._bytes.tobytes())
        self._unseen_at.append(now)
        return len(self._unseen) > self._may_wait and self._catch_up()

    def _catch_up(self) -> bool:
        """Look at the unseen frames. Only the last can need softening, and it is not sent yet."""
        if not (times := self._unseen_at):
            return False
        frames = np.frombuffer(b"".join(self._unseen), np.uint8).reshape(-1, *self._buffer.shape)
        self._unseen, self._unseen_at = [], []
        lights = frames.astype(np.float32) if self._gamma == 1 else self._curve.take(frames)
        for light, measures, now in zip(lights, self._measures(lights), times, strict=True):
            is_softened = self._watch(light, measures, now)
        recent = self._history.swung_at > now - WINDOW_S
        swings = int(recent.reshape(-1, MOST_SWINGS).any(axis=0).sum())
        self._may_wait = min(MOST_SWINGS - swings, _MOST_UNSEEN_BYTES // self._buffer.size)
        return is_softened

    def _watch(self, light: Floats, measures: Floats, now: float) -> bool:
        farthest = self._history.farthest
        reach, is_softened = measures * self._gain, False
        back: Floats = farthest - reach
        if np.abs(back).max() >= 1:
            is_spent = self._history.swung_at[..., 0] > now - WINDOW_S
            is_barred = (back >= 1) & is_spent & self._may_soften
            if is_softened := bool(is_barred.any()):
                light = self._soften(light, back, is_barred)
                reach = self._reach(light)
            self._note_swings(reach, now)
        np.maximum(farthest, reach, out=farthest)
        self._shown = light
        return is_softened

    def _measures(self, lights: Floats) -> Floats:
        """Return each measure of each part, summed over its LEDs, for one frame or several."""
        quarters: Floats = np.add.reduceat(lights, self._quarters, axis=-2)
        measures: Floats = quarters.reshape(-1, len(self._weights)).dot(self._weights)
        return measures.reshape(*lights.shape[:-2], *self._gain.shape)

    def _reach(self, light: Floats) -> Floats:
        """Return each measure of each part, in swings, and counted the way that it is going."""
        return self._measures(light) * self._gain

    def _note_swings(self, reach: Floats, now: float) -> None:
        heading, farthest, swung_at = self._history
        back: Floats = farthest - reach
        turned = back >= 1
        # After a rest, a jump onward begins a flash just as a turn does.
        swung = turned | ((back <= -1) & (swung_at[..., -1] < now - WINDOW_S))
        swung_at[swung, :-1] = swung_at[swung, 1:]
        swung_at[swung, -1] = now
        for signed in (heading, self._gain, reach):
            np.negative(signed, out=signed, where=turned)
        np.copyto(farthest, reach, where=turned)

    def _soften(self, light: Floats, back: Floats, is_barred: NDArray[np.bool_]) -> Floats:
        was: Floats = self._history.farthest - self._reach(self._shown)
        way: Floats = np.maximum(back - was, 1e-6)
        shares: Floats = np.where(is_barred, (_SOFTENED_SWING - was) / way, 1)
        share: Floats = shares.min(axis=1).clip(0, 1).repeat(self._counts)
        step: Floats = light - self._shown
        softened: Floats = self._shown + step * share[:, None]
        duty: Floats = (softened / 255).clip(0, 1)
        self._buffer[:] = np.rint(duty ** (1 / self._gamma) * 255)
        return self._curve.take(self._buffer)

    def _inherit(self, past: Memory) -> tuple[_History, Floats]:
        first, _ = past.get(self._ids[0], (None, 0))
        layout = (self._ids, self._sizes, self._format)
        if first and (first._ids, first._sizes, first._format) == layout:
            return first._history, first._shown
        shape = (len(self._ids), self._weights.shape[1])
        history = _History(
            np.full(shape, -1, np.float32),
            np.zeros(shape, np.float32),
            np.full((*shape, MOST_SWINGS), -np.inf),
        )
        shown = np.zeros(self._buffer.shape, np.float32)
        for row, (key, count) in enumerate(zip(self._ids, self._sizes, strict=True)):
            old, at = past.get(key, (None, 0))
            if old and (old._sizes[at], old._format) == (count, self._format):
                history.heading[row] = old._history.heading[at]
                history.farthest[row] = old._history.farthest[at]
                history.swung_at[row] = old._history.swung_at[at]
                shown[self._starts[row] :][:count] = old._shown[old._starts[at] :][:count]
        return history, shown
