"""What one frame of each effect costs, from its shader to the bytes for the wire."""

import argparse
import time
from statistics import median

import numpy as np
from tabulate import tabulate

from hypercolor_engine.effects.definition import Effect, Frame, Points
from hypercolor_engine.effects.registry import built_in
from hypercolor_engine.effects.samples import sample_senses
from hypercolor_engine.model.selectors import by_name
from hypercolor_engine.render.output import Encoder, Wire

SIZES = (400, 6000, 60000)
STRIP_LEDS = 200
FRAMES = 120


def strips(leds: int) -> Points:
    """Return level strips at uneven heights, as automatic placement leaves them."""
    strip, index = np.divmod(np.arange(leds), STRIP_LEDS)
    positions = np.column_stack([(index + 0.5) / STRIP_LEDS, (0.5 + strip * 0.618034) % 1])
    return Points(positions, index, STRIP_LEDS)


def frame_ms(effect: Effect, leds: int) -> float:
    """Return the mean CPU time of a frame, over two seconds of the effect: the median of three."""
    shader = effect.shader(strips(leds), {})
    encoder = Encoder(Wire(1), slice(0, leds), steady=False)
    runs = []
    for start in (3, 20, 41):
        frames = [Frame(t, *sample_senses(t)) for t in (start + np.arange(FRAMES) / 60).tolist()]
        started = time.thread_time()
        for frame in frames:
            encoder(shader(frame))
        runs.append((time.thread_time() - started) * 1000 / FRAMES)
    return median(runs)


def main() -> None:
    """Print a row for each effect, and the median and the slowest."""
    parser = argparse.ArgumentParser("scripts/benchmark effects", description=__doc__)
    parser.add_argument("effects", nargs="*", help="effect IDs; all if none is given")
    chosen = parser.parse_args().effects
    times = {
        each.id: [frame_ms(each, leds) for leds in SIZES]
        for each in sorted(built_in(), key=by_name)
        if isinstance(each, Effect) and (not chosen or each.id in chosen)
    }
    columns = list(zip(*times.values(), strict=True))
    times |= {"Median": [median(c) for c in columns], "Slowest": [max(c) for c in columns]}
    headers = ["Effect", *(f"{leds:,} LEDs, ms" for leds in SIZES)]
    print(tabulate([[key, *row] for key, row in times.items()], headers, "github", floatfmt=".3f"))


if __name__ == "__main__":
    main()
