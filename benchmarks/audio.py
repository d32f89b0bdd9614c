"""How soon a click becomes light, and what an audio effect costs Hypercolor and LedFx."""

import argparse
import os
import random
import sys
import threading
import time
import wave
from collections import defaultdict, deque
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory

import numpy as np

from benchmarks.frames import CPU, WARM_UP_S, Figures, measure_stream, table
from benchmarks.programs import PROGRAMS, Hypercolor, Program
from benchmarks.rigs import RIGS
from benchmarks.sinks import open_sinks, receive
from scripts.lib.pulse_server import RATE, SINK, PulseServer

RIG = RIGS["home"]
# As a sound card does, the line input hands over its samples in short periods.
PERIOD = RATE // 200
CLICK = np.random.default_rng(0).uniform(-0.8, 0.8, 2 * PERIOD).astype("<f4")


@contextmanager
def pulse_server() -> Iterator[tuple[PulseServer, Path]]:
    """Run a server that both programs take for the machine's own."""
    with TemporaryDirectory() as name:
        server = PulseServer(folder := Path(name))
        # LedFx reaches PulseAudio through PortAudio and ALSA's plug-in.
        (folder / ".asoundrc").write_text("pcm.!default pulse\nctl.!default pulse\n")
        os.environ.update(server.variables)
        try:
            server.start()
            yield server, folder
        finally:
            server.kill()


def write_music(path: Path, seconds: int) -> None:
    """Write a kick, a hi-hat and a chord at 120 BPM."""
    at = np.arange(RATE) / RATE
    kick = 0.5 * np.sin(2 * np.pi * 55 * at) * np.exp(-14 * (at % 0.5))
    hat = np.random.default_rng(1).normal(0, 0.08, RATE) * np.exp(-40 * (at % 0.25))
    chord = 0.07 * np.sin(2 * np.pi * np.outer(at, (220, 277, 330, 880))).sum(axis=1)
    with wave.open(str(path), "wb") as file:
        file.setparams((1, 2, RATE, 0, "NONE", ""))
        file.writeframes(((kick + hat + chord) * 30000).astype("<i2").tobytes() * seconds)


def measure_cost(kind: type[Program], effect: str, seconds: float) -> Figures:
    """Watch a new process follow music on the monitor of a null sink."""
    with pulse_server() as (server, folder), open_sinks(RIG) as sinks, kind.running() as program:
        program.add_devices(RIG, [sink.address for sink in sinks])
        write_music(folder / "music.wav", round(seconds) + WARM_UP_S + 30)
        server.play(folder / "music.wav")
        if isinstance(program, Hypercolor):
            program.call("set_audio_source", kind="pulse", name=f"{SINK}.monitor")
            program.call("set_effect", query=effect)
        else:
            program.request("POST", "/api/virtuals/rig/effects", {"type": effect, "config": {}})
        figures = measure_stream(program, sinks, seconds)
        if not server.ask("list", "short", "source-outputs"):
            raise RuntimeError(f"{kind.__name__} is not listening")
        return figures


class LineInput:
    """Feeds a PulseAudio source with silence in real time, and with a click when asked."""

    def __init__(self, pipe: Path) -> None:
        self._coming: deque[bytes] = deque()
        self.clicked_ns = 0
        threading.Thread(target=self._feed, args=(pipe,), daemon=True).start()

    def click(self) -> None:
        self._coming.extend(half.tobytes() for half in np.split(CLICK, 2))

    def _feed(self, path: Path) -> None:
        due, silence, was_silent = time.monotonic(), bytes(PERIOD * 4), True
        with path.open("wb", buffering=0) as pipe:
            while True:
                due += PERIOD / RATE
                time.sleep(max(due - time.monotonic(), 0))
                samples = self._coming.popleft() if self._coming else silence
                if was_silent and samples is not silence:
                    self.clicked_ns = time.time_ns()
                was_silent = samples is silence
                try:
                    pipe.write(samples)
                except BrokenPipeError:
                    return


def clicks_to_wire_ms(count: int) -> list[float]:
    """Time each click from its entry into PulseAudio until the last device has a lit frame."""
    with pulse_server() as (server, folder), open_sinks(RIG) as sinks, Hypercolor.running() as app:
        pipe = folder / "line"
        shape = ("format=float32le", f"rate={RATE}", "channels=1")
        server.ask("load-module", "module-pipe-source", "source_name=line", f"file={pipe}", *shape)
        line = LineInput(pipe)
        app.add_devices(RIG, [sink.address for sink in sinks])
        app.call("set_audio_source", kind="pulse", name="line")
        lamp = "hsv(0, 1, volume > 0.1)"
        app.call("create_effect", name="Click", description="Lit by sound.", color=lamp)
        app.call("set_effect", query="Click")
        receive(sinks, WARM_UP_S)
        times = []
        for _ in range(count):
            if not receive(sinks, 10, until=lambda: not any(any(s.frame) for s in sinks)):
                raise RuntimeError("The lights stay on in silence")
            # An uneven pause keeps the clicks from falling in step with the blocks.
            receive(sinks, 0.4)
            time.sleep(random.uniform(0, 0.02))
            line.click()
            if not receive(sinks, 5, until=lambda: all(any(sink.frame) for sink in sinks)):
                raise RuntimeError("A click did not reach every device")
            times.append((max(sink.changed_at_ns for sink in sinks) - line.clicked_ns) / 1e6)
        return times


def main() -> None:
    """Run the programs in turn, so that drift in the machine falls on both alike."""
    parser = argparse.ArgumentParser("scripts/benchmark audio", description=__doc__)
    parser.add_argument("--programs", nargs="*", choices=PROGRAMS, default=list(PROGRAMS))
    parser.add_argument("--effect", default="spectrum", help="Hypercolor's effect")
    parser.add_argument("--ledfx-effect", default="spectrum")
    parser.add_argument("--seconds", type=float, default=10, help="length of each measurement")
    parser.add_argument("--repeats", type=int, default=3)
    parser.add_argument("--clicks", type=int, default=40, help="0, or 2 and more")
    options = parser.parse_args()

    effects = {"hypercolor": options.effect, "ledfx": options.ledfx_effect}
    runs: dict[str, list[Figures]] = defaultdict(list)
    for repeat in range(options.repeats):
        for name in options.programs[:: -1 if repeat % 2 else 1]:
            runs[name].append(measure_cost(PROGRAMS[name], effects[name], options.seconds))
            print(f"{name}: {runs[name][-1][CPU]:.2f}% of a core", file=sys.stderr)
    print(table({RIG.name: runs}))
    if options.clicks:
        times = clicks_to_wire_ms(options.clicks)
        slow = quantiles(times, n=10, method="inclusive")[-1]
        print(f"\nClick to wire: median {median(times):.1f} ms, 90% within {slow:.1f} ms")


if __name__ == "__main__":
    main()
