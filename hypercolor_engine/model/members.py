"""Runs of one device's LEDs, as zones and alerts name them."""

from bisect import bisect_left, bisect_right
from collections import defaultdict, deque
from collections.abc import Iterable, Iterator, Sequence
from operator import itemgetter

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

    def minus(self, taken: Iterable["Member"]) -> Iterator["Member"]:
        """Yield what is left once some members of the same device are taken."""
        start, stop = self.start, self.stop
        holes = sorted((t.start, t.stop) for t in taken if t.start < stop and start < t.stop)
        for low, high in holes:
            if start < low:
                yield Member(self.device_id, start, low)
            start = max(start, high)
        if start < stop:
            yield Member(self.device_id, start, stop) if holes else self


def carved(members: Iterable[Member], taken: Iterable[Member]) -> tuple[Member, ...]:
    """Return the members without the LEDs that were taken."""
    gone = defaultdict(list)
    for member in taken:
        gone[member.device_id].append(member)
    return tuple(
        part
        for member in members
        for part in (member.minus(gone[member.device_id]) if member.device_id in gone else [member])
    )


def disjoint(members: Sequence[Member]) -> tuple[Member, ...]:
    """Return the members with each LED in only the last that names it."""
    later: dict[str, list[Member]] = defaultdict(list)
    left: deque[Member] = deque()
    for member in reversed(members):
        left.extendleft(reversed([*member.minus(later[member.device_id])]))
        later[member.device_id].append(member)
    return tuple(left)


type Runs[T] = list[tuple[int, int, T]]

_START, _STOP = itemgetter(0), itemgetter(1)


def within[T](runs: Runs[T], start: int, stop: int) -> Runs[T]:
    """Return the runs cut down to some LEDs. A display's one run has none, and is always kept."""
    if start <= runs[0][0] and runs[-1][1] <= stop:
        return runs
    touched = runs[bisect_right(runs, start, key=_STOP) : bisect_left(runs, stop, key=_START)]
    return [(max(low, start), min(high, stop), value) for low, high, value in touched]


def painted[T](runs: Runs[T], start: int, stop: int, value: T) -> Runs[T]:
    """Return runs that cover a device from end to end, with one more laid over them."""
    start, stop = max(start, 0), min(stop, runs[-1][1])
    if (start, stop) == (0, runs[-1][1]):
        return [(start, stop, value)]
    if start >= stop:
        return runs
    first, after = bisect_right(runs, start, key=_STOP), bisect_left(runs, stop, key=_START)
    (low, _, left), (_, high, right) = runs[first], runs[after - 1]
    pieces = ((low, start, left), (start, stop, value), (stop, high, right))
    result = runs.copy()
    result[first:after] = [piece for piece in pieces if piece[0] < piece[1]]
    return result
