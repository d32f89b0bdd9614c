"""How long a small and a large file of each kind take to preview and to import."""

import argparse
import json
import math
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path

from tabulate import tabulate

from benchmarks.programs import Hypercolor


def tree(leds: int) -> str:
    """Return a spiral as a table."""
    rows = ((1 - n / leds, n / 20, n / leds) for n in range(leds))
    return "\n".join(f"{r * math.cos(a):.6f},{r * math.sin(a):.6f},{z:.6f}" for r, a, z in rows)


def show(models: int) -> str:
    """Return an xLights show of trees with 500 LEDs each."""
    model = '<model name="T{0}" DisplayAs="Tree 180" parm1="10" parm2="50" WorldPosX="{0}00"/>'
    return f"<xrgb><models>{''.join(map(model.format, range(models)))}</models></xrgb>"


def ledfx(count: int) -> str:
    """Return a LedFx configuration with so many devices, and as many scenes over all of them."""
    keys = [f"strip-{number}" for number in range(count)]
    look = {"type": "rainbow", "config": {"gradient": "linear-gradient(0deg, red 0%, blue 100%)"}}
    return json.dumps(
        {
            "devices": [{"id": k, "type": "dummy", "config": {"pixel_count": 150}} for k in keys],
            "virtuals": [{"id": key, "segments": [[key, 0, 149, False]]} for key in keys],
            "scenes": {key: {"virtuals": dict.fromkeys(keys, look)} for key in keys},
        }
    )


FILES: dict[str, Callable[[], str]] = {
    "CSV, 500 LEDs": lambda: tree(500),
    "CSV, 65,536 LEDs": lambda: tree(65536),
    "xLights, 4 models": lambda: show(4),
    "xLights, 200 models": lambda: show(200),
    "LedFx, 5 devices and scenes": lambda: ledfx(5),
    "LedFx, 100 devices and scenes": lambda: ledfx(100),
}


def timings(engine: Hypercolor, file: Path) -> Iterator[float]:
    """Yield the milliseconds for a first preview, a second, the command line's, and the import."""
    content, began = file.read_bytes(), time.perf_counter()
    upload_id = engine.upload(content)
    words = ["-m", "hypercolor_engine", "--data-dir", str(engine.folder), "import", str(file)]
    for step in ("preview", "preview", "command line", "import"):
        if step == "command line":
            subprocess.run([sys.executable, *words], check=True, capture_output=True, input=b"")
            engine.reconnect()
        else:
            engine.call("import_layout", filename="a", upload_id=upload_id, apply=step == "import")
        yield (time.perf_counter() - began) * 1000
        began = time.perf_counter()


def main() -> None:
    """Time each file on a new engine."""
    argparse.ArgumentParser(description=__doc__).parse_args()
    rows = []
    for name, make in FILES.items():
        with tempfile.TemporaryDirectory() as folder, Hypercolor.running() as engine:
            size = (file := Path(folder, "file")).write_text(make())
            rows.append([name, size / 1000, *timings(engine, file)])
    times = ["Upload and first preview", "Preview", "Preview from the CLI", "Import"]
    headers = ["File", "kB", *(f"{each}, ms" for each in times)]
    print(tabulate(rows, headers, "github", floatfmt=",.0f"))


if __name__ == "__main__":
    main()
