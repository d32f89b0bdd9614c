"""Reading, installing and removing pages, none of which needs a browser."""

import os
import subprocess
import sys

import pytest

from hypercolor_engine.effects.pages.files import read_html
from tests.engine.helpers import GREEN, blamed, mcp_client, refusal
from tests.engine.test_python_effects import problems
from tests.support.ddp import DdpSink
from tests.support.engine import EngineProcess
from tests.support.pages import browser_processes, install, page

TAGS = """
<meta description="Soft   waves." /><meta publisher="Us" /><meta property="og:title" content="x">
<!-- <meta property="gone" type="number"> -->
<meta property="speed" label="Pace" type="number" min="0" max="100" default="40" group="Motion">
<meta property="tint" type="color" min="0" max="360" default="#009BDE">
<meta property="shade" type="hue" default="200" step="">
<meta property="glow" type="boolean" default="1">
<meta property="palette" type="combobox" values="Ice, Fire" default="fire">
<meta property="stray" type="list" values="A,B" default="C">
<meta property="bare" type="combobox" values="" default="Only">
<meta property="words" type="textfield" default="old">
<meta property="words" type="text" default="hi">
<meta property="part" type="rect" default="0,0,0.5,1">
<meta preset="Calm" preset-controls='{"speed": 5, "glow": false, "tint": "#ff0000", "what": 1}'>
<meta preset="Broken" preset-controls='{'>
"""


def read(tmp_path, text, encoding="utf-8"):
    path = tmp_path / "My Waves.html"
    path.write_text(text, encoding, newline="\r\n")
    return read_html(path)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig"])
def test_tags_become_controls_and_presets_despite_the_usual_slips(tmp_path, encoding):
    effect = read(tmp_path, page("Waves", head=TAGS), encoding)
    assert (effect.id, effect.name, effect.description) == ("my-waves", "Waves", "Soft waves.")
    assert effect.settings({}) == {
        "speed": 40,
        "tint": pytest.approx([0, 155 / 255, 222 / 255, 1]),
        "shade": 200,
        "glow": True,
        "palette": "Fire",
        "stray": "C",
        "bare": "Only",
        "words": "hi",
        "part": {"x": 0, "y": 0, "width": 0.5, "height": 1},
    }
    assert [(each.min, each.max) for each in effect.controls[:3]] == [
        (0, 100),
        (None, None),
        (0, 360),
    ]
    assert list(effect.presets) == ["Waves: Calm"]
    calm = {key: each.value for key, each in effect.presets["Waves: Calm"].items()}
    assert calm == {"speed": 5, "glow": False, "tint": [1, 0, 0, 1]}


@pytest.mark.parametrize(
    ("head", "listens"),
    [
        ("", True),
        ('<meta audio-reactive="false">', False),
        ('<meta name="hypercolor-version" content="1">', False),
        ('<meta name="hypercolor-version" content="1"><meta audio-reactive="true">', True),
    ],
)
def test_only_a_page_without_tags_for_it_is_judged_by_its_script(tmp_path, head, listens):
    assert read(tmp_path, page("Ears", "engine.audio.level", head=head)).audio_reactive is listens


def test_a_page_is_installed_replaced_and_removed_from_the_command_line(engine, tmp_path):
    def run(*words):
        command = [sys.executable, "-m", "hypercolor_engine", "--data-dir", engine.data_dir]
        done = subprocess.run([*command, "effects", *words], capture_output=True, text=True)
        return done.stdout + done.stderr

    file, stored = tmp_path / "Sea (2).HTML", engine.data_dir / "effects" / "sea-2-.html"
    file.write_text(page("Sea", once="//" + "x" * 1_200_000))
    assert run("install", file) == "Installed Sea as sea-2-.\n"
    assert stored.read_bytes() == file.read_bytes()
    file.write_text(page("New Sea"))
    assert "exists" in run("install", file)
    assert "New Sea" not in stored.read_text()
    assert "Installed New Sea" in run("install", file, "--overwrite")
    assert "not a page of yours" in run("remove", "Sea")
    assert run("remove", "new sea") == "Removed sea-2-.html.\n"
    assert not stored.exists()
    assert not engine.call("list_effects", query="New Sea")["effects"]
    assert not browser_processes(engine)


def test_what_cannot_be_installed_is_refused_with_the_cause_and_leaves_nothing(engine):
    def refused(filename, text):
        with pytest.raises(Exception, match=r"^40[09]") as caught:
            install(engine, filename, text)
        return caught.value.error["message"]

    install(engine, "first.html", page("First"))
    for filename, text, words in [
        ("../up.html", page("Up"), "without a folder"),
        ("..\\up.html", page("Up"), "without a folder"),
        ("code.py", page("Code"), ".html"),
        ("---.html", page("Dashes"), "letters and digits"),
        ("a" * 300 + ".html", page("Long"), "letters and digits"),
        ("wide.html", page("Wide").encode("utf-16"), "UTF-8"),
        ("nameless.html", page(""), "<title>"),
        ("plain.html", "<title>Plain</title>", "<script>"),
        ("bad.html", page("Bad", head='<meta property="n" max="lots">'), "'n'"),
        ("a-twin.html", page("FIRST"), "'First' already has"),
        ("FIRST.htm", page("Other"), "first.html exists"),
    ]:
        assert words in refused(filename, text)
    huge = engine.call("upload_chunk", size=9 * 2**20, data="")["upload_id"]
    assert "8 MiB" in refusal(engine, "install_page", filename="a.html", upload_id=huge)["message"]
    assert blamed(engine, "remove_page", effect="../token") == "effect"
    assert blamed(engine, "remove_page", effect="rainbow") == "effect"
    assert [path.name for path in (engine.data_dir / "effects").iterdir()] == ["first.html"]

    assert install(engine, "dark.html", page("Off"))["effect"]["name"] == "Off (page)"
    twin = install(engine, "rainbow.html", page("Rainbow", head=TAGS))["effect"]
    assert (twin["id"], twin["name"]) == ("rainbow-page", "Rainbow (page)")
    assert engine.call("get_effect", effect="Rainbow")["effect"]["id"] == "rainbow"
    for name in ("Rainbow (page)", "Rainbow: Calm"):
        engine.call("set_light", effect=name)
        assert engine.call("get_status")["effect"]["id"] == "rainbow-page"
    part = {"x": 0.5, "y": 0, "width": 0.25, "height": 1}
    tuned = engine.call("set_light", controls={"part": part, "words": "a, b"})["light"]["effect"]
    engine.call("set_color", color="red")
    assert engine.call("set_light", effect=tuned)["light"]["effect"] == tuned


async def test_only_an_admin_installs_and_no_agent_can(demo):
    commands = {each["name"]: each for each in demo.call("list_commands")["commands"]}
    names = {"install_page", "remove_page"}
    assert {commands[name]["role"] for name in names} == {"admin"}
    for path in ("/mcp", "/mcp/full"):
        async with mcp_client(demo, path) as client:
            assert not names & {tool.name for tool in (await client.list_tools()).tools}


def test_without_chromium_pages_are_listed_as_unavailable_until_it_is_found(tmp_path):
    programs = tmp_path / "bin"
    programs.mkdir()
    env = os.environ | {"PATH": str(programs)}
    with EngineProcess(tmp_path / "data", env=env) as engine, DdpSink() as sink:
        config = {"host": sink.host, "port": sink.port, "led_count": 4}
        engine.call("add_device", driver="ddp", name="Desk", config=config)
        engine.call(
            "add_device", driver="virtual_display", name="LCD", config={"width": 64, "height": 64}
        )
        engine.call("set_color", color="#00ff00")
        install(engine, "sea.html", page("Sea"))
        install(engine, "dial.html", page("Dial", head='<meta category="display">'))
        remedy = "apt install chromium"
        assert remedy in engine.call("get_effect", effect="sea")["effect"]["unavailable"]
        for command, arguments in [
            ("set_effect", {"query": "sea"}),
            ("set_web_layer", {"zone": "Primary", "url": "http://127.0.0.1:1"}),
            ("set_light", {"effect": "sea"}),
            ("get_preview", {"effect": "sea"}),
            ("set_display_face", {"device": "LCD", "effect_id": "dial"}),
        ]:
            assert remedy in refusal(engine, command, **arguments)["message"]
        assert any(remedy in check["detail"] for check in engine.call("diagnose")["checks"])
        sink.wait_for_color(GREEN)

        (programs / "chromium").write_text("#!/bin/sh\necho libnss3.so is missing >&2")
        (programs / "chromium").chmod(0o755)
        for name in ("nice", "sleep", "rm"):
            (programs / name).symlink_to(f"/usr/bin/{name}")
        engine.call("rescan_effects")
        assert "unavailable" not in engine.call("get_effect", effect="sea")["effect"]
        message = refusal(engine, "get_preview", effect="sea")["message"]
        assert "Chromium did not start: libnss3.so is missing" in message


def test_diagnose_names_a_removed_page_that_should_be_showing(engine):
    engine.call(
        "add_device", driver="virtual_display", name="LCD", config={"width": 9, "height": 9}
    )
    engine.call("set_brightness", brightness=0)
    install(engine, "glow.html", page("Soft Light"))
    install(engine, "dial.html", page("Dial", head='<meta category="display">'))
    engine.call("set_effect", query="Soft Light")
    engine.call("set_display_face", device="LCD", effect_id="Dial")
    for name in ("glow", "dial"):
        engine.call("remove_page", effect=name)
    assert "the zone 'Primary' names 'glow', which is not installed" in problems(engine)
    assert "the device 'LCD' names 'dial', which is not installed" in problems(engine)
    install(engine, "glow.html", page("Soft Light"))
    assert "'glow'" not in problems(engine)


def test_a_removed_page_s_preset_is_refused_and_playlists_pass_over_it(engine):
    install(engine, "glow.html", page("Soft Light"))
    engine.call("save_preset", name="Rippl", effect="Soft Light")
    entries = [{"effect": name} for name in ("Soft Light", "plasma", "Soft Light", "rainbow")]
    engine.call("save_playlist", name="Evening", entries=entries)
    engine.call("remove_page", effect="glow")
    assert (
        "'glow', which is not installed" in refusal(engine, "set_light", effect="Rippl")["message"]
    )
    engine.call("start_playlist", playlist="Evening")
    for expected in ("plasma", "rainbow", "plasma"):
        assert engine.call("get_status")["effect"]["id"] == expected
        engine.call("next_in_playlist")
