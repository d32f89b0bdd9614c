"""What a picture, an animation and a video cost on the home rig, with ffmpeg counted in."""

import argparse
import subprocess
import sys
import time
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from tabulate import tabulate

from benchmarks.frames import CPU, MEMORY, Figures, measure_stream
from benchmarks.programs import Hypercolor
from benchmarks.rigs import RIGS
from benchmarks.sinks import open_sinks, receive

# A test card that turns its hue, so that every LED changes in every frame.
_CARD = "testsrc2=size={}:rate={},hue=H=t"
_H264 = ("-pix_fmt", "yuv420p", "-preset", "veryfast", "-b:v")
# The file, what ffmpeg makes it of, and how long it takes to go round once.
CASES = {
    "JPEG, 4000 by 3000": ("a.jpg", (_CARD.format("4000x3000", 1), "-frames:v", "1"), 0),
    "GIF, 480 by 270, 20 fps, 3 s": ("a.gif", (_CARD.format("480x270", 20), "-t", "3"), 3),
    "H.264, 1080p30, 5 s": ("a.mp4", (_CARD.format("1920x1080", 30), "-t", "5", *_H264, "5M"), 5),
    "H.264, 360p30, 60 s": ("b.mp4", (_CARD.format("640x360", 30), "-t", "60", *_H264, "1M"), 0),
    "H.264, 1080p30, 30 s": ("c.mp4", (_CARD.format("1920x1080", 30), "-t", "30", *_H264, "5M"), 0),
}


def cost(file: Path, first_round_s: float, seconds: float) -> Figures:
    """Show a file on a new engine. A short clip is measured once it has gone round."""
    rig = RIGS["home"]
    with open_sinks(rig) as sinks, Hypercolor.running() as program:
        program.add_devices(rig, [sink.address for sink in sinks])
        cli = [sys.executable, "-m", "hypercolor_engine", "--data-dir", str(program.folder)]
        subprocess.run([*cli, "media", "add", file], check=True, capture_output=True)
        program.reconnect()
        while program.call("list_assets")["assets"][0]["preparing"]:
            time.sleep(0.5)
        program.call("show_asset", asset=file.stem)
        receive(sinks, first_round_s)
        return measure_stream(program, sinks, seconds)


def main() -> None:
    """Print the medians for each file."""
    parser = argparse.ArgumentParser("scripts/benchmark media", description=__doc__)
    parser.add_argument("--seconds", type=float, default=6, help="length of each measurement")
    parser.add_argument("--repeats", type=int, default=3)
    options, rows = parser.parse_args(), []
    headers = [CPU, "Frames/s", "New frames/s", MEMORY]
    with TemporaryDirectory() as folder:
        for name, (filename, recipe, first_round_s) in CASES.items():
            file = Path(folder) / filename
            subprocess.run(
                ["ffmpeg", "-v", "error", "-f", "lavfi", "-i", *recipe, file], check=True
            )
            runs = [cost(file, first_round_s, options.seconds) for _ in range(options.repeats)]
            rows.append([name, *(median(run[key] for run in runs) for key in headers)])
            print(*rows[-1], file=sys.stderr)
    print(tabulate(rows, ["File", *headers], "github", floatfmt=".1f"))


if __name__ == "__main__":
    main()
