"""Each kind of child, in a real engine that is then killed."""

import signal

import psutil
import pytest

from tests.engine.helpers import BLUE, GREEN, RED
from tests.engine.test_python_effects import save
from tests.support.pages import PATIENCE_S, browser_processes, home_of, install, page
from tests.support.pictures import add_asset, bands, encoded
from tests.support.processes import children, has_ended
from tests.support.waiting import wait_until


@pytest.mark.parametrize(
    "how", [signal.SIGKILL, pytest.param(signal.SIGTERM, marks=pytest.mark.long)]
)
def test_no_child_outlives_the_engine(engine, add_strip, tmp_path, how):
    paged, coded, filmed = map(add_strip, ("Page", "Python", "Film"))
    install(engine, "blue.html", page("Blue", 'fill("#00f")'))
    helper = "import subprocess; subprocess.Popen(['sleep', '600'])"
    save(engine, "green", at_import=helper, color="(0, 1, 0)")
    engine.call("rescan_effects")
    add_asset(engine, "Film", encoded(tmp_path / "film.mp4", [bands(RED)] * 600))
    config = {"width": 64, "height": 64}
    engine.call("add_device", driver="virtual_display", name="LCD", config=config)
    engine.call("set_display_face", device="LCD", effect_id="clock-face")
    engine.call("set_light", device="Page", effect="blue")
    engine.call("set_light", device="Python", effect="green")
    engine.call("show_asset", asset="Film", devices=["Film"])
    for sink, color in ((paged, BLUE), (coded, GREEN), (filmed, RED)):
        near = pytest.approx(color, abs=20)
        sink.wait_for(lambda pixels, near=near: pixels[0] == near, PATIENCE_S)
    wait_until(lambda: len(children(engine)) == 4, PATIENCE_S)

    family = psutil.Process(engine.process.pid).children(recursive=True)
    assert {"ffmpeg", "sleep"} < {each.name() for each in family}
    home = home_of(browser_processes(engine))
    assert (home / "profile").is_dir()
    engine.process.send_signal(how)
    wait_until(lambda: all(map(has_ended, family)) and not home.exists(), PATIENCE_S)
