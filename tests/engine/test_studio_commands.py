"""The commands behind the Studio's views of layers, scenes, playlists, inputs and diagnostics."""

import json

import pytest

from tests.support.engine import Refused
from tests.support.hue import FakeBridge
from tests.support.music import write_drums
from tests.support.pictures import add_asset, bands, saved
from tests.support.waiting import wait_until


def test_leaving_a_scene_lets_its_look_be_edited_and_keeps_the_scene(engine):
    engine.call("add_demo_room")
    engine.call("create_zone", name="Desk", members=[{"device": "Cove"}])
    engine.call("add_layer", zone="Desk", effect="plasma")
    engine.call("save_scene", name="Evening")
    engine.call("turn_on_scene", name="Evening")
    stored = engine.call("get_scene")["zones"]

    reply = engine.call("leave_scene")
    assert reply["left"]["name"] == "Evening"
    for zone in stored:
        ids = {"zone": reply["ids"][zone["id"]], "layer": reply["ids"][zone["layers"][0]["id"]]}
        layer = engine.call("update_layer", **ids, opacity=0.5)["layer"]
        assert layer["source"] == zone["layers"][0]["source"]
    assert engine.call("get_scene", scene="Evening")["zones"] == stored

    again = engine.call("leave_scene")
    assert again["left"] is None
    assert list(again["ids"]) == list(again["ids"].values())


def test_a_scene_is_described_by_the_effects_and_colours_that_show(engine):
    engine.call("add_demo_room")
    engine.call("save_palette", name="Mine", colors=["red", "blue"])
    engine.call("set_effect", query="plasma", controls={"palette": "Mine"})
    engine.call("add_layer", zone="Primary", color="yellow", enabled=False)
    add_asset(engine, "Poster", saved(bands((255, 0, 0))))
    engine.call("add_layer", zone="Primary", asset="Poster")
    engine.call("set_light", device="Cove", color="#336699")
    engine.call("save_scene", name="Evening")
    engine.call("create_scene", name="Bare")
    bare, evening = engine.call("list_scene_looks")["scenes"]
    assert (bare["effects"], bare["colors"]) == ([], [])
    assert evening["effects"] == ["Plasma", "Poster", "Solid Color"]
    assert evening["colors"] == ["#ff0000", "#0000ff", "#336699"]


def test_a_playlist_is_edited_while_it_plays(engine):
    entries = [{"effect": "plasma", "controls": {"speed": 0.1}}, {"effect": "rainbow"}]
    old = engine.call("save_playlist", name="Party", entries=entries, beats=8)["playlist"]
    engine.call("save_playlist", name="Other", entries=entries)
    engine.call("start_playlist", playlist="Party")

    def update(**changes):
        return engine.call("update_playlist", playlist=old["id"], **changes)["playlist"]

    new = update(name="Late", keep=[1, 0], add=[{"effect": "borealis"}], beats=0)
    assert new["entries"][:2] == old["entries"][::-1]
    assert (new["name"], new["beats"], new["seconds"], new["position"]) == ("Late", None, 60, 1)
    assert engine.call("get_status")["effect"]["id"] == "plasma"
    shorter = update(keep=[0, 2])
    assert engine.call("get_status")["effect"]["id"] == "borealis"

    for changes, reason in (
        ({"keep": []}, "from 1 to 500"),
        ({"keep": [2]}, "has 2 entries"),
        ({"name": "other"}, "exists"),
    ):
        with pytest.raises(Refused, match=reason):
            update(**changes)
    assert update() == shorter


def test_the_meter_follows_the_music_and_is_still_without_a_source(engine, tmp_path):
    assert engine.call("get_audio_meter")["bands"] == [0] * 24
    write_drums(tmp_path / "drums.wav")
    engine.call("set_audio_source", kind="file", path=str(tmp_path / "drums.wav"))
    wait_until(lambda: max(engine.call("get_audio_meter")["bands"]) > 0.3)
    wait_until(lambda: engine.call("get_audio_meter")["beat_count"])


@pytest.fixture
def no_display(monkeypatch):
    monkeypatch.delenv("DISPLAY", raising=False)


@pytest.mark.usefixtures("no_display")
def test_input_settings_are_the_arguments_that_keep_them(engine):
    engine.call("set_ddp_receiver", enabled=True, host="127.0.0.1", port=0, timeout_s=9)
    engine.call("set_screen_capture", enabled=True, fps=12, remove_bars=False)
    reply = engine.call("get_input_settings")
    settings = reply["settings"]
    assert settings["set_ddp_receiver"]["timeout_s"] == 9
    assert settings["set_screen_capture"]["fps"] == 12
    assert settings["set_input_capture"] == {"enabled": False}
    assert list(reply["problems"]) == ["set_screen_capture"]
    for name, arguments in settings.items():
        engine.call(name, **arguments)
    assert engine.call("get_input_settings") == reply

    engine.call("set_values", values={"washer": 40})
    sensors = engine.call("list_sensors")["sensors"]
    assert sensors["washer"] == 40
    assert 0 < sensors["ram_used"] < 100


def test_a_report_has_no_secrets(engine):
    with FakeBridge() as bridge:
        bridge.press_button()
        device = engine.call("add_device", driver="hue", config=bridge.config)["device"]
        report = engine.call("get_report")
    assert report["devices"][0]["firmware"] == bridge.firmware
    assert report["versions"]["Hypercolor"] == engine.call("get_status")["version"]
    for secret in (engine.token, device["hardware_id"], *bridge.tokens, *bridge.tokens.values()):
        assert str(secret) not in json.dumps(report)
