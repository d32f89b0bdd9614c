"""What each effect costs beside LedFx's effect of the same kind, on 6,000 LEDs.

LedFx gets no audio, which spares it the analysis and leaves some of its effects dark or still.
"""

import argparse
import sys
from statistics import median

from tabulate import tabulate

from benchmarks.frames import CPU, measure_stream
from benchmarks.programs import PROGRAMS
from benchmarks.rigs import LEDFX_EFFECTS, MATRIX_KINDS, STRIP_KINDS, Rig
from benchmarks.sinks import open_sinks

RIGS = [
    *(Rig("20 strips", 20, 300, look) for look in STRIP_KINDS),
    *(Rig("100 by 60", 1, 6000, look, rows=60) for look in MATRIX_KINDS),
]


def cost(name: str, rig: Rig, seconds: float) -> tuple[float, float]:
    """Return the percent of a core that a new process uses, and the frames a second it sends."""
    with open_sinks(rig) as sinks, PROGRAMS[name].running() as program:
        program.add_devices(rig, [sink.address for sink in sinks])
        program.show(rig)
        figures = measure_stream(program, sinks, seconds, rig_must_be_lit=False)
        return figures[CPU], figures["Frames/s"]


def main() -> None:
    """Print the medians of each pair."""
    parser = argparse.ArgumentParser("scripts/benchmark kinds", description=__doc__)
    parser.add_argument("effects", nargs="*", help="our effects' IDs; all if none is given")
    parser.add_argument("--seconds", type=float, default=4, help="length of each measurement")
    parser.add_argument("--repeats", type=int, default=3)
    options, rows = parser.parse_args(), []
    for rig in RIGS:
        if rig.look in (options.effects or LEDFX_EFFECTS):
            runs = [
                [figure for name in PROGRAMS for figure in cost(name, rig, options.seconds)]
                for _ in range(options.repeats)
            ]
            medians = [median(column) for column in zip(*runs, strict=True)]
            names = rig.look, LEDFX_EFFECTS[rig.look][0], rig.name
            rows.append([*names, *medians, medians[0] / medians[2]])
            print(*rows[-1], file=sys.stderr)
    headers = [
        "Ours",
        "LedFx's",
        "Rig",
        "Ours, % of a core",
        "Frames/s",
        "LedFx, %",
        "Frames/s",
        "Ratio",
    ]
    print(tabulate(rows, headers, "github", floatfmt=".2f"))


if __name__ == "__main__":
    main()
