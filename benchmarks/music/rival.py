"""Runs aubio as LedFx does. LedFx's Python runs this file, with the paths of clips."""

import json
import subprocess
import sys
from pathlib import Path

import aubio
import numpy as np

WINDOW, HOP, RATE = 4096, 500, 30000

if __name__ == "__main__":
    for clip in map(Path, sys.argv[2:]):
        command = ["ffmpeg", "-v", "error", "-f", "f32le", "-ar", sys.argv[1], "-i", str(clip)]
        raw = subprocess.check_output([*command, "-ar", str(RATE), "-f", "f32le", "-"])
        samples = np.frombuffer(raw, "<f4")
        tracker = aubio.tempo("default", WINDOW, HOP, RATE)
        blocks = samples[: len(samples) // HOP * HOP].reshape(-1, HOP).copy()
        readings = [(bool(tracker(block)[0]), float(tracker.get_bpm())) for block in blocks]
        clip.with_suffix(".aubio").write_text(json.dumps(readings))
