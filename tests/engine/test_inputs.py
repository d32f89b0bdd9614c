import time

import numpy as np
import psutil
import pytest

from hypercolor_engine.inputs.audio.analysis import Analyzer
from hypercolor_engine.inputs.audio.sizes import BLOCK_SIZE, SAMPLE_RATE
from tests.engine.helpers import has


def tone(hz, seconds, level=0.5, rate=SAMPLE_RATE):
    return level * np.sin(2 * np.pi * hz * np.arange(round(seconds * rate)) / rate)


def drums(bpm, seconds):
    since_beat = np.arange(seconds * SAMPLE_RATE) / SAMPLE_RATE % (60 / bpm)
    hiss = np.random.default_rng(0).normal(0, 0.1, len(since_beat))
    return (0.6 * np.sin(2 * np.pi * 60 * since_beat) + hiss) * np.exp(-25 * since_beat) + tone(
        440, seconds, 0.1
    )


def analyse(samples):
    analyzer = Analyzer()
    return [analyzer.feed(block) for block in samples.astype(np.float32).reshape(-1, BLOCK_SIZE)]


@pytest.mark.parametrize("level", [0.05, 0.9])
@pytest.mark.parametrize(("hz", "band"), [(80, "bass"), (1000, "mid"), (8000, "treble")])
def test_a_tone_shows_in_its_band_at_any_volume(hz, band, level):
    sound = analyse(tone(hz, 2, level))[-1]
    for name in ("bass", "mid", "treble"):
        assert getattr(sound, name) == pytest.approx(float(name == band), abs=0.1)
    assert np.geomspace(35, 16000, 201)[sound.spectrum.argmax()] == pytest.approx(hz, rel=0.25)


@pytest.mark.parametrize("bpm", [72, 97, 120, 140, 174])
def test_the_tempo_of_drums(bpm):
    sounds = analyse(drums(bpm, 10))
    assert sounds[-1].bpm == pytest.approx(bpm, abs=1.5)
    assert 0.5 < sounds[-1].beat_confidence <= 1
    beats = np.count_nonzero(np.diff([sound.beat for sound in sounds], prepend=False)) / 2
    assert beats == pytest.approx(bpm / 6, abs=2)


def test_sensor_data_is_the_host_s(demo):
    reply = demo.call("get_sensor_data", label=" RAM-used MB ")
    snapshot = reply["snapshot"]
    has(
        snapshot,
        "cpu_load_percent cpu_temp_celsius gpu_temp_celsius "
        "gpu_load_percent gpu_vram_used_mb components",
    )
    assert len(snapshot["cpu_loads"]) == psutil.cpu_count()
    assert snapshot["ram_total_mb"] == pytest.approx(psutil.virtual_memory().total / 2**20, abs=1)
    assert snapshot["polled_at_ms"] == pytest.approx(time.time() * 1000, abs=30000)
    has(reply["reading"], "min max critical")
    assert [reply["reading"][key] for key in ("label", "value", "unit")] == [
        "ram_used_mb",
        snapshot["ram_used_mb"],
        "megabytes",
    ]
    assert demo.call("get_sensor_data", label="cpu_core_0_load")["reading"]["unit"] == "percent"
    assert demo.call("get_sensor_data", label="gpu_load")["reading"] is None
    assert demo.call("get_sensor_data")["reading"] is None
