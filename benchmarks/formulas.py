"""What one frame of each formula in the manual costs, from its shader to the bytes for the wire."""

import json
import re
from pathlib import Path

import msgspec
from tabulate import tabulate

from hypercolor_engine.effects.formulas.effect import compile_formula
from hypercolor_engine.model.library import Formula

from .effects import SIZES, frame_ms

PAGE = Path(__file__).parents[1] / "docs" / "own-effects.md"


def main() -> None:
    """Print a row for each formula."""
    rows = []
    for block in re.findall(r"```json\n(.*?)```", PAGE.read_text(), re.DOTALL):
        effect, program = compile_formula(msgspec.convert(json.loads(block) | {"id": ""}, Formula))
        rows.append([effect.name, program.frame_cost, *(frame_ms(effect, leds) for leds in SIZES)])
    headers = ["Formula", "Cost", *(f"{leds:,} LEDs, ms" for leds in SIZES)]
    print(tabulate(rows, headers, "github", floatfmt=".2f"))


if __name__ == "__main__":
    main()
