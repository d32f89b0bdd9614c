"""A video too long to keep in memory, played by a clock that the test moves."""

from contextlib import contextmanager

import pytest

from hypercolor_engine.inputs.media import clips
from hypercolor_engine.inputs.media.feed import Need
from hypercolor_engine.inputs.media.intake import examine_file
from hypercolor_engine.model.media import Playback
from hypercolor_engine.store.assets import AssetFiles
from tests.support.pictures import bands, encoded
from tests.support.waiting import wait_until

LOSSLESS = ("-c:v", "libx264rgb", "-qp", "0", "-g", "10")


@contextmanager
def playing(file, monkeypatch, *options, **playback):
    """Give a function that waits for the frame with some number at some time."""
    monkeypatch.setattr(clips, "_KEPT_BYTES", 15 * 32 * 24 * 3)
    encoded(file, [bands((n * 4, 0, 0), size=(32, 24)) for n in range(60)], 10, *LOSSLESS, *options)
    (asset, thumbnail), files = examine_file(file, "Count"), AssetFiles(file.parent)
    files.keep(asset, thumbnail, file)
    feed = clips.Video(asset, files, Playback(**playback), Need(32))
    feed.thread.start()

    def shows(time, number):
        feed.clock = lambda: (time + 0.05, 100)
        wait_until(lambda: feed.raster and feed.raster.pixels[0, 0, 0] == number * 4, 20)

    try:
        yield shows
    finally:
        feed.stopping.set()
        feed.thread.join()


def test_it_goes_backwards_frame_by_frame(tmp_path, monkeypatch):
    with playing(tmp_path / "a.mp4", monkeypatch, loop_mode="ping_pong") as shows:
        for number in range(55, 60):
            shows(number / 10, number)
        for step in range(22):
            shows(6 + step / 10, 59 - step)


@pytest.mark.parametrize("options", [(), ("-live", "1")], ids=["known length", "a recording"])
def test_it_seeks_and_loops(tmp_path, monkeypatch, options):
    with playing(tmp_path / "a.mkv", monkeypatch, *options, start_offset_secs=1.3) as shows:
        shows(0, 13)
        shows(4.4, 57)
        shows(4.9, 2)
        shows(600, 13)
