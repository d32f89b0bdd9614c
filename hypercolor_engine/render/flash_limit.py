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


class Past(NamedTuple):
    """All that a limit knows. Nothing in it is written to, so a limit can be put back to it."""

    history: _History
    # The last frame that was looked at, the frames since with their times, and how many may wait.
    seen: Bytes
    unseen: tuple[tuple[bytes, float], ...] = ()
    may_wait: int = 0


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
        self.past = self._inherit(past)

    def remember(self, memory: Memory) -> None:
        if self.past.unseen:
            self._look_at(self.past.unseen)
        memory.update({key: (self, row) for row, key in enumerate(self._ids)})

    def __call__(self, now: float) -> bool:
        """Soften the buffer where it must be, and tell whether that was so.

        A frame adds one swing at most, so as many frames as there are swings left need no look yet.
        Looking at several in a row costs far less than waking the processor's caches for each.
        """
        history, seen, unseen, may_wait = self.past
        unseen += ((self._buffer.tobytes(), now),)
        if len(unseen) > may_wait:
            return self._look_at(unseen)
        self.past = Past(history, seen, unseen, may_wait)
        return False

    def _look_at(self, unseen: tuple[tuple[bytes, float], ...]) -> bool:
        """Only the last of the frames can need softening, and it is not sent yet."""
        parts, times = zip(*unseen, strict=True)
        frames = np.frombuffer(b"".join(parts), np.uint8).reshape(-1, *self._buffer.shape)
        history, seen = self.past[:2]
        for frame, measures, now in zip(frames, self._measures(frames), times, strict=True):
            history, softened = self._watch(history, seen, frame, measures, now)
            seen = frame if softened is None else softened
        recent = history.swung_at > now - WINDOW_S
        swings = int(recent.reshape(-1, MOST_SWINGS).any(axis=0).sum())
        may_wait = min(MOST_SWINGS - swings, _MOST_UNSEEN_BYTES // self._buffer.size)
        self.past = Past(history, seen, (), may_wait)
        if softened is not None:
            self._buffer[:] = softened
        return softened is not None

    def _watch(
        self, history: _History, seen: Bytes, frame: Bytes, measures: Floats, now: float
    ) -> tuple[_History, Bytes | None]:
        """Return the history after a frame, and the frame softened if it must be."""
        heading, farthest, swung_at = history
        reach, softened = measures * heading, None
        back: Floats = farthest - reach
        if np.abs(back).max() < 1:
            return _History(heading, np.maximum(farthest, reach), swung_at), None
        is_barred = (back >= 1) & (swung_at[..., 0] > now - WINDOW_S) & self._may_soften
        if is_barred.any():
            softened = self._softened(history, seen, frame, back, is_barred)
            reach = self._measures(softened) * heading
        return _swung(history, reach, now), softened

    def _light(self, frames: Bytes) -> Floats:
        return frames.astype(np.float32) if self._gamma == 1 else self._curve.take(frames)

    def _measures(self, frames: Bytes) -> Floats:
        """Return each measure of each part, in swings, for one frame or several."""
        quarters: Floats = np.add.reduceat(self._light(frames), self._quarters, axis=-2)
        sums: Floats = quarters.reshape(-1, len(self._weights)).dot(self._weights)
        return sums.reshape(*frames.shape[:-2], len(self._ids), -1) * self._per_led

    def _softened(
        self,
        history: _History,
        seen: Bytes,
        frame: Bytes,
        back: Floats,
        is_barred: NDArray[np.bool_],
    ) -> Bytes:
        was: Floats = history.farthest - self._measures(seen) * history.heading
        way: Floats = np.maximum(back - was, 1e-6)
        shares: Floats = np.where(is_barred, (_SOFTENED_SWING - was) / way, 1)
        share: Floats = shares.min(axis=1).clip(0, 1).repeat(self._counts)
        before = self._light(seen)
        light: Floats = before + (self._light(frame) - before) * share[:, None]
        duty: Floats = (light / 255).clip(0, 1)
        return np.rint(duty ** (1 / self._gamma) * 255).astype(np.uint8)

    def _inherit(self, past: Memory) -> Past:
        first, _ = past.get(self._ids[0], (None, 0))
        layout = (self._ids, self._sizes, self._format)
        if first and (first._ids, first._sizes, first._format) == layout:
            return first.past._replace(may_wait=0)
        shape = (len(self._ids), self._weights.shape[1])
        history = _History(
            np.full(shape, -1, np.float32),
            np.zeros(shape, np.float32),
            np.full((*shape, MOST_SWINGS), -np.inf),
        )
        seen = np.zeros_like(self._buffer)
        for row, (key, count) in enumerate(zip(self._ids, self._sizes, strict=True)):
            old, at = past.get(key, (None, 0))
            if old and (old._sizes[at], old._format) == (count, self._format):
                theirs = old.past.history
                history.heading[row] = theirs.heading[at]
                history.farthest[row] = theirs.farthest[at]
                history.swung_at[row] = theirs.swung_at[at]
                seen[self._starts[row] :][:count] = old.past.seen[old._starts[at] :][:count]
        return Past(history, seen)


def _swung(history: _History, reach: Floats, now: float) -> _History:
    """Return the history after a frame, whose measures are counted the way that each is going."""
    heading, farthest, swung_at = history
    back: Floats = farthest - reach
    turned = back >= 1
    # After a rest, a jump onward begins a flash just as a turn does.
    swung = turned | ((back <= -1) & (swung_at[..., -1] < now - WINDOW_S))
    swung_at = swung_at.copy()
    swung_at[swung, :-1] = swung_at[swung, 1:]
    swung_at[swung, -1] = now
    farthest = np.where(turned, -reach, np.maximum(farthest, reach))
    return _History(np.where(turned, -heading, heading), farthest, swung_at)
