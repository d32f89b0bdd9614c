"""What it costs each driver to turn one frame into its packets, on a small and a large device."""

import argparse
import pkgutil
import time
from importlib import import_module
from timeit import Timer

from tabulate import tabulate

from benchmarks import encoder_cases

SMALL, LARGE = 30, 4000
RUN_S = 0.05


def timed(case: encoder_cases.Case, wish: int) -> tuple[int, float]:
    """Return the LED count, and the least CPU time of a frame in microseconds."""
    leds, work = case(wish)
    timer = Timer(work, timer=time.thread_time)
    frames = max(int(RUN_S * 10 / timer.timeit(10)), 1)
    return leds, min(timer.repeat(5, frames)) / frames * 1e6


def main() -> None:
    """Print a row for each driver."""
    argparse.ArgumentParser("scripts/benchmark encoders", description=__doc__).parse_args()
    cases: dict[str, encoder_cases.Case] = {}
    for module in pkgutil.iter_modules(encoder_cases.__path__, f"{encoder_cases.__name__}."):
        cases |= import_module(module.name).CASES
    rows = [[key, *timed(cases[key], SMALL), *timed(cases[key], LARGE)] for key in sorted(cases)]
    headers = ["Driver", "Small: LEDs", "µs", "Large: LEDs", "µs"]
    print(tabulate(rows, headers, "github", floatfmt=".1f"))


if __name__ == "__main__":
    main()
