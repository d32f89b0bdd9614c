"""Each module's CASES make a driver ready to encode frames with no transport behind it."""

import random
from collections.abc import Callable

# Given a wish for so many LEDs: the nearest count that a device can have, and one frame's work.
type Case = Callable[[int], tuple[int, Callable[[], object]]]


def noise(leds: int) -> bytes:
    """Return an RGB frame with no pattern to take advantage of."""
    return random.Random(leds).randbytes(leds * 3)
