"""What hangs on a lighting controller's channels: strips, rings, fans and cables.

A part's LEDs are in wire order, in a box whose unit is the width of one fan. LED counts are from
OpenLinkHub's lists of Corsair parts and from OpenRGB. The order of the rings in the Corsair and
Lian Li fans is from the attachment templates of the Rust Hypercolor.
"""

import math
import re
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from ..model.devices import Hardware, Segment
from ..model.layout import Custom, Grid, Matrix, Ring, Strip, Xy

_STRIP_LEDS_PER_FAN = 8
_STRIP_HEIGHT = 0.25
# A long strip at its true length would shrink the fans beside it to dots.
_LONGEST_STRIP = 4.0
_ENTRY = re.compile(r"(?i)(?:(\d{1,6})(?: ?[x\N{MULTIPLICATION SIGN}*] ?| (?!led)(?=[a-z])))?(.+)")
_PLAIN = re.compile(r"(?:(strip|ring) ?)?(\d{1,5})(?: ?leds?)?")


class Part(NamedTuple):
    """One thing with LEDs. `points` lie in a unit square, which is drawn at `width` by `height`."""

    name: str
    points: Grid
    width: float = 1.0
    height: float = 1.0

    @property
    def led_count(self) -> int:
        return len(self.points)


type Chain = Sequence[Part]


def strip(leds: int, name: str = "strip") -> Part:
    """Return a straight strip."""
    width = min(leds / _STRIP_LEDS_PER_FAN, _LONGEST_STRIP)
    return Part(name, Strip(leds).points(), width, _STRIP_HEIGHT)


def ring(leds: int, name: str = "ring") -> Part:
    """Return one circle that runs clockwise from the top."""
    return _fan(name, (leds, 0.9 if leds > 1 else 0, -90))


def _fan(name: str, *circles: tuple[int, float, float], clockwise: bool = True) -> Part:
    """Each circle is its LEDs, its radius, and its first LED in degrees from three o'clock."""
    rings = [
        Ring(leds, math.radians(start), "clockwise" if clockwise else "counter_clockwise", radius)
        for leds, radius, start in circles
    ]
    return Part(name, np.concatenate([each.points() for each in rings]))


def _cable(name: str, length: int, strands: int) -> Part:
    return Part(name, Matrix(length, strands).points(), length / 10, strands / 10)


QL_FAN = _fan("QL", (4, 0.25, -90), (6, 0.45, -60), (12, 0.8, -105), (12, 0.9, -120))
AL_FAN = _fan("AL", (8, 0.35, -157.5), (12, 0.9, -165))
SL_FAN = ring(16, "SL")
STRIMER_ATX = _cable("Strimer ATX", 20, 6)
STRIMER_DUAL = _cable("Strimer dual", 27, 4)
STRIMER_TRIPLE = _cable("Strimer triple", 27, 6)
KNOWN = (
    QL_FAN,
    _fan("LL", (4, 0.4, -90), (12, 0.9, -135), clockwise=False),
    ring(12, "HD"),
    _fan("ML Pro", (4, 0.4, -90)),
    _fan("SP Pro", (8, 0.4, -90)),
    _fan("SP Elite", (8, 0.4, -90)),
    ring(1, "SP"),
    SL_FAN,
    AL_FAN,
    ring(8, "Aer"),
    ring(9, "LC100"),
    Part("LT100", Strip(27, "bottom_to_top").points(), _STRIP_HEIGHT, 3.0),
    strip(40, "LS350"),
    strip(49, "LS430"),
    STRIMER_ATX,
    STRIMER_DUAL,
    STRIMER_TRIPLE,
)
KNOWN_NAMES = ", ".join(part.name for part in KNOWN)


def _key(name: str) -> str:
    """A fan's size, and the words that only the box has, make no difference to its LEDs."""
    return re.sub(r"corsair|lian ?li|nzxt|rgb|fans?|1[24]0(?: ?mm)?|[ _-]", "", name.lower())


_BY_KEY = {_key(part.name): part for part in KNOWN}


def parse_chain(text: str, most_leds: int) -> list[Part]:
    """Read a list such as "3x QL120, 30, ring 12", or raise ValueError with the mistake."""
    chain: list[Part] = []
    total = 0
    for entry in re.split("[,;+]", " ".join(text.split())):
        match = _ENTRY.fullmatch(entry.strip())
        if not match or match[0].lower() in ("none", "0"):
            continue
        times, part = int(match[1] or 1), _part(match[2])
        if not times * part.led_count:
            raise ValueError(f"{match[0]!r} has no LEDs")
        total += times * part.led_count
        if total > most_leds:
            reason = f"{match[0]!r} brings it to {total} LEDs, and a channel takes {most_leds}"
            raise ValueError(reason)
        chain += [part] * times
    return chain


def _part(name: str) -> Part:
    if plain := _PLAIN.fullmatch(name.lower()):
        return (ring if plain[1] == "ring" else strip)(int(plain[2]))
    if part := _BY_KEY.get(_key(name)):
        return part
    raise ValueError(
        f"{name[:40]!r} is not a known part. Write a list such as '3x QL120, 30, ring 12', "
        f"where a number is a strip of so many LEDs. The known names are: {KNOWN_NAMES}"
    )


def led_count(chain: Chain) -> int:
    """Count the LEDs of everything on a channel."""
    return sum(part.led_count for part in chain)


def arrange(chains: Mapping[str, Chain]) -> Hardware:
    """Lay the named channels out like lines of text, with a segment for each part."""
    used = {name: chain for name, chain in chains.items() if chain}
    parts = [part for chain in used.values() for part in chain]
    segments = _segments(used)
    if len(parts) <= 1 and all(part.height == _STRIP_HEIGHT for part in parts):
        return Hardware(Strip(led_count(parts)), segments=segments)
    line_width = math.ceil(math.sqrt(sum(part.width * part.height for part in parts) * 4 / 3))
    placed: list[Grid] = []
    x = top = right = bottom = 0.0
    for chain in used.values():
        if x + sum(part.width for part in chain) > line_width:
            x, top = 0.0, bottom
        height = max(part.height for part in chain)
        for part in chain:
            corner = np.array([x, top + (height - part.height) / 2])
            placed.append(part.points * np.array([part.width, part.height]) + corner)
            x += part.width
        right, bottom = max(right, x), max(bottom, top + height)
    points: Grid = np.concatenate(placed) / np.array([right, bottom])
    shape = Custom(tuple(Xy(*point) for point in points.round(4).tolist()))
    return Hardware(shape, segments=segments, proportion=round(right / bottom, 4))


def _segments(chains: Mapping[str, Chain]) -> tuple[Segment, ...]:
    segments, start = [], 0
    for channel, chain in chains.items():
        totals = Counter(part.name for part in chain)
        seen: Counter[str] = Counter()
        for part in chain:
            seen[part.name] += 1
            number = f" {seen[part.name]}" if totals[part.name] > 1 else ""
            segments.append(Segment(f"{channel}: {part.name}{number}", start, part.led_count))
            start += part.led_count
    return tuple(segments)
