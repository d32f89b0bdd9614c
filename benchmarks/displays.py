"""What a face costs on a Corsair LCD, and whether the home rig keeps its rate beside it."""

import argparse
import subprocess
import sys
import time
from itertools import groupby
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import NamedTuple

from tabulate import tabulate

from benchmarks import fake_lcd
from benchmarks.audio import write_music
from benchmarks.frames import CPU, MEMORY, WARM_UP_S, Figures
from benchmarks.programs import Hypercolor
from benchmarks.rigs import RIGS
from benchmarks.sinks import open_sinks, receive

RIG = RIGS["home"]
REPORT_BYTES = 1024
# No built-in face but the spectrum is drawn afresh for every frame.
ANIMATED_FACE = """<title>Animated</title><meta category="display">
<style>@keyframes turn { to { transform: rotate(360deg) } }</style>
<body style="margin: 0; height: 100vh; display: grid; place-items: center; background: #000a">
<div style="grid-area: 1/1; width: 380px; height: 380px; border-radius: 50%;
  border: 20px solid #345; border-top-color: #4fe3ff; animation: turn 2s linear infinite"></div>
<div style="grid-area: 1/1; font-size: 110px; color: white">{{ hour }}:{{ minute }}</div>
</body>"""


class Case(NamedTuple):
    """Without a face there is no display, and without an effect the lighting is one colour."""

    name: str
    face: str | None
    effect: str | None
    has_rig: bool = False
    has_video: bool = False


CASES = [
    Case("Clock over plasma", "clock-face", "plasma"),
    Case("Animated face over plasma", "animated", "plasma"),
    Case("Spectrum with music, over plasma", "spectrum-face", "plasma"),
    Case("Spectrum with music, over one colour", "spectrum-face", None),
    Case("Clock over one colour", "clock-face", None),
    Case("Unchanged face over one colour", "weather-face", None),
    Case("Home rig alone", None, "rainbow", has_rig=True),
    Case("Home rig, spectrum and video", "spectrum-face", "rainbow", has_rig=True, has_video=True),
]


class WithLcd(Hypercolor):
    """The engine, with the real driver writing to a file."""

    @property
    def reports(self) -> Path:
        return self.folder.with_name("lcd")

    def command_line(self) -> list[str]:
        return [sys.executable, fake_lcd.__file__, str(self.reports), *super().command_line()[3:]]

    def add_video(self, path: Path) -> None:
        self.call("add_asset", name="Clip", upload_id=self.upload(path.read_bytes()))
        self.call("add_layer", zone="Primary", asset="Clip", opacity=0.5)


def new_pictures(reports: bytes) -> int:
    """Count the whole JPEGs that differ from the one before."""
    jpegs, jpeg = [], b""
    for start in range(0, len(reports) - REPORT_BYTES + 1, REPORT_BYTES):
        report = reports[start : start + REPORT_BYTES]
        jpeg = (jpeg if report[4] else b"") + report[8:]
        if report[3]:
            jpegs.append(jpeg)
    return sum(1 for _ in groupby(jpegs))


def measure(case: Case, files: Path, seconds: float) -> Figures:
    """Watch a new process, and every process that it starts."""
    with open_sinks(RIG) as all_sinks, WithLcd.running() as engine:
        sinks = all_sinks if case.has_rig else []
        engine.add_devices(RIG, [sink.address for sink in sinks])
        if case.effect:
            engine.call("set_effect", query=case.effect)
        else:
            engine.set_color("#2040ff")
        if case.has_video:
            engine.add_video(files / "clip.mp4")
        # It is opened only while something listens.
        engine.call("set_audio_source", kind="file", path=str(files / "music.wav"))
        if case.face == "animated":
            (effects := engine.folder / "effects").mkdir(exist_ok=True)
            (effects / "animated.html").write_text(ANIMATED_FACE)
            engine.call("rescan_effects")
        if case.face:
            config = {"usb_id": fake_lcd.USB_ID}
            engine.call(
                "add_device", driver="corsair_lcd", name="LCD", config=config, accept_risk=True
            )
            engine.call("set_display_face", device="LCD", effect_id=case.face)
        receive(sinks, WARM_UP_S)
        for sink in sinks:
            sink.new_frames = 0
        written = engine.reports.stat().st_size
        started_ns, cpu_before_ns = time.monotonic_ns(), engine.cpu_ns()
        receive(sinks, seconds)
        elapsed_ns, cpu_ns = time.monotonic_ns() - started_ns, engine.cpu_ns() - cpu_before_ns
        reports = engine.reports.read_bytes()
        engine.reconnect()
        for display in engine.call("list_displays")["displays"]:
            if display["problem"] or len(reports) == written:
                raise RuntimeError(f"The face is not showing: {display['problem']}")
        figures = {CPU: 100 * cpu_ns / elapsed_ns, MEMORY: engine.resident_bytes() / 1e6}
        if case.face:
            pictures = new_pictures(reports) - new_pictures(reports[:written])
            figures["New pictures/s"] = pictures * 1e9 / elapsed_ns
        if sinks:
            figures["New LED frames/s"] = min(s.new_frames for s in sinks) * 1e9 / elapsed_ns
        return figures


def main() -> None:
    """Print the medians."""
    parser = argparse.ArgumentParser("scripts/benchmark displays", description=__doc__)
    parser.add_argument("--seconds", type=float, default=10, help="length of each measurement")
    parser.add_argument("--repeats", type=int, default=3)
    options = parser.parse_args()
    rows = []
    with TemporaryDirectory() as name:
        files = Path(name)
        write_music(files / "music.wav", round(options.seconds) + WARM_UP_S + 30)
        source = ["-f", "lavfi", "-i", "testsrc2=size=1280x720:rate=30:duration=20"]
        subprocess.run(["ffmpeg", "-v", "error", *source, files / "clip.mp4"], check=True)
        for case in CASES:
            runs = [measure(case, files, options.seconds) for _ in range(options.repeats)]
            rows.append({"Case": case.name} | {k: median(run[k] for run in runs) for k in runs[0]})
            print(f"{case.name}: {rows[-1][CPU]:.2f}% of a core", file=sys.stderr)
    print(tabulate(rows, headers="keys", tablefmt="github", floatfmt=".2f"))


if __name__ == "__main__":
    main()
