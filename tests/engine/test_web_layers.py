"""Web pages as layers, from a server on loopback through a real Chromium."""

import json
import re
import time

import pytest

from hypercolor_engine.effects.pages.chromium import Chromium
from hypercolor_engine.effects.pages.tab import opened
from tests.engine.helpers import BLUE, GREEN, RED
from tests.engine.test_python_effects import problems
from tests.support.pages import PATIENCE_S, Site, browser_processes, home_of, install, page
from tests.support.waiting import wait_until

BOARD = """<body style="margin: 0; background: #00f">
<div id="box" style="width: 50%; height: 720px"></div>
<img src="{other}/guarded"><script src="{file}"></script><iframe src="{file}"></iframe>
<script>
open("{other}/popup");
location = "{file}";
setInterval(async () => {{
  box.style.background = window.leaked ? "#fff" : await (await fetch("color")).text();
}}, 50);
</script>"""
LEFT = {"x": 0.1, "width": 0.3}


def test_a_part_of_a_page_is_followed_and_its_password_stays_secret(engine, desk, tmp_path):
    secret = tmp_path / "secret.js"
    secret.write_text("window.leaked = true")
    with Site() as site, Site() as other:
        site.login = other.login = "ann:p@ss word"
        board = BOARD.format(other=other.url, file=secret.as_uri())
        site.pages = {"/": (200, {}, board), "/color": (200, {}, "#f00")}
        url = site.url.replace("//", "//ann:p%40ss%20word@") + "/?key=hush"
        replies = [engine.call("set_web_layer", zone="Primary", name="Web", url=url, viewport=LEFT)]
        desk.wait_for_color(RED, PATIENCE_S)
        site.pages["/color"] = (200, {}, "#0f0")
        desk.wait_for_color(GREEN, PATIENCE_S)
        assert other.paths == ["/guarded"]

        install(engine, "flat.html", page("Flat"))
        engine.call("get_preview", effect="flat")
        shells = [each for each in browser_processes(engine) if each.name() == "sh"]
        assert len({home_of([each]) for each in shells}) == 2

        change = {"viewport": {"x": 0.6, "width": 0.3}, "render": "snapshot"}
        replies.append(engine.call("set_web_layer", zone="Primary", layer="Web", **change))
        desk.wait_for_color(BLUE, PATIENCE_S)
        wait_until(lambda: not browser_processes(engine), PATIENCE_S)
        desk.wait_for_color(BLUE)

        site.pages["/away"] = (302, {"Location": secret.as_uri()}, "")
        for bad, words in [
            (url.replace("word", "wrong"), "status 401"),
            (url.replace("/?", "/away?"), "ERR_UNSAFE_REDIRECT"),
        ]:
            replies.append(engine.call("set_web_layer", zone="Primary", layer="Web", url=bad))
            wait_until(lambda words=words: words in problems(engine), PATIENCE_S)
        assert f"{site.url} cannot be shown" in problems(engine)
        replies += map(engine.call, ("diagnose", "get_status", "list_scenes"))
    said = json.dumps(replies) + engine.log
    assert not [word for word in ("ann:", "p%40ss", "p@ss", "hush") if word in said]


@pytest.mark.long
def test_the_browser_asks_for_nothing_of_its_own_accord(tmp_path):
    log = tmp_path / "net.json"
    chromium = Chromium([f"--log-net-log={log}"])
    with Site() as site, opened(chromium, (64, 64), lambda _: ("Fetch.continueRequest", {})) as tab:
        site.pages["/"] = (200, {}, "<form><input name=email><input type=password></form>")
        tab.load(site.url)
        time.sleep(70)
    chromium.devtools.tell("", "Browser.close")
    wait_until(lambda: not chromium.devtools.is_open, PATIENCE_S)
    chromium.end()
    assert set(re.findall(r'"url":"(https?://[^/"]+)', log.read_text())) == {site.url}


def test_a_snapshot_is_taken_only_when_it_lights_a_device(engine, desk):
    with Site() as site:
        site.pages["/"] = (200, {}, '<body style="background: #f00">')
        engine.call("set_light", device="Desk", on=False)
        engine.call("set_web_layer", zone="Primary", url=site.url, render="snapshot")
        sources = engine.call("diagnose")["snapshot"]["input"]["sources"]
        assert not [each for each in sources if each["kind"] == "media"]
        engine.call("set_light", device="Desk", on=True)
        desk.wait_for_color(RED, PATIENCE_S)
