"""Runs of one device's LEDs, as zones and alerts name them."""

from collections.abc import Iterable, Iterator, Sequence

from msgspec import Struct

from .layout import MAX_DEVICE_LEDS


class Segment(Struct, frozen=True):
    """A named run of a device's LEDs, such as one fan or one channel."""

    name: str
    start: int
    count: int

    @property
    def id(self) -> str:
        return self.name


class Member(Struct, frozen=True):
    """The LEDs from `start` up to `stop`. A segment is followed by its name while it exists."""

    device_id: str
    start: int = 0
    stop: int = MAX_DEVICE_LEDS
    segment: str | None = None

    @property
    def is_whole(self) -> bool:
        return (self.start, self.stop) == (0, MAX_DEVICE_LEDS)

    @property
    def id(self) -> str:
        return self.device_id + ("" if self.is_whole else f"/{self.start}-{self.stop - 1}")

    def bounds(self, segments: Sequence[Segment]) -> tuple[int, int]:
        for segment in segments if self.segment else ():
            if segment.name == self.segment:
                return segment.start, segment.start + segment.count
        return self.start, self.stop

    def minus(self, other: "Member") -> Iterator["Member"]:
        if (
            other.device_id != self.device_id
            or other.stop <= self.start
            or self.stop <= other.start
        ):
            yield self
            return
        if self.start < other.start:
            yield Member(self.device_id, self.start, other.start)
        if other.stop < self.stop:
            yield Member(self.device_id, other.stop, self.stop)


def carved(members: Iterable[Member], taken: Iterable[Member]) -> tuple[Member, ...]:
    """Return the members without the LEDs that were taken."""
    left = tuple(members)
    for gone in taken:
        left = tuple(part for member in left for part in member.minus(gone))
    return left


type Runs[T] = list[tuple[int, int, T]]


def painted[T](runs: Runs[T], start: int, stop: int, value: T) -> Runs[T]:
    """Return runs that cover a device from end to end, with one more laid over them."""
    start, stop = max(start, 0), min(stop, runs[-1][1])
    if (start, stop) == (0, runs[-1][1]):
        return [(start, stop, value)]
    if start >= stop:
        return runs
    before = [(low, min(high, start), old) for low, high, old in runs if low < start]
    after = [(max(low, stop), high, old) for low, high, old in runs if high > stop]
    return [*before, (start, stop, value), *after]
