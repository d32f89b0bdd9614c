import time

from tests.engine.helpers import BLUE, GREEN, RED, blamed, refusal
from tests.support.music import write_drums
from tests.support.waiting import wait_until


def effect_name(engine):
    return engine.call("get_lights")["output"]["light"]["effect"]


def test_an_own_palette_works_in_every_effect_until_nothing_uses_it(engine, desk):
    reply = engine.call("save_palette", name="Team, Away", colors=["red", "#f00"])
    assert reply["palette"]["colors"] == ["#ff0000"] * 2
    engine.call("set_effect", query="plasma", controls={"palette": "team, away"})
    desk.wait_for_color(RED)
    assert refusal(engine, "save_palette", name="team, away", colors=["red"] * 2)["code"] == -32000
    engine.call("save_palette", name="team, away", colors=["blue"] * 2, overwrite=True)
    desk.wait_for_color(BLUE)
    tuned = effect_name(engine)
    engine.call("save_scene", name="Match")
    engine.call("set_color", color="lime")
    engine.stop()
    engine.start()
    assert "'Match'" in refusal(engine, "delete_palette", name="Team")["message"]
    engine.call("set_light", effect=tuned)
    desk.wait_for_color(BLUE)
    engine.call("set_color", color="lime")
    engine.call("delete_scene", scene="Match")
    engine.call("delete_palette", name="Team")
    assert all(each["built_in"] for each in engine.call("list_palettes")["palettes"])
    assert blamed(engine, "save_palette", name="ocean", colors=["red"] * 2) == "name"
    assert blamed(engine, "save_palette", name="x", colors=["red", "qqq"]) == "colors.1"


def test_presets_are_looks_by_name(engine, desk):
    engine.call("set_effect", query="plasma", controls={"palette": "Ocean", "speed": 0.1})
    preset = engine.call("save_preset", name="Slow Sea (mine)")["preset"]
    assert (preset["effect_id"], preset["built_in"]) == ("plasma", False)
    engine.call("set_color", color="red")
    engine.call("set_light", effect="slow sea")
    (layer,) = engine.call("get_scene")["zones"][0]["layers"]
    assert (layer["source"]["preset_id"], layer["source"]["controls"]) == (
        preset["id"],
        preset["controls"],
    )
    assert effect_name(engine) == "Slow Sea (mine)"
    engine.call("set_light", controls={"speed": 0.2})
    assert effect_name(engine) == "Plasma (palette=Ocean, speed=0.2)"
    for name in ("plasma", "Off", "Follow scene"):
        assert blamed(engine, "save_preset", name=name) == "name"
    assert refusal(engine, "save_preset", name="slow sea (MINE)")["code"] == -32000
    assert (
        engine.call("save_preset", name="Slow Sea (mine)", overwrite=True)["preset"]["id"]
        == preset["id"]
    )
    engine.call("delete_preset", preset="slow")
    assert all(each["built_in"] for each in engine.call("list_presets")["presets"])


def test_every_name_in_the_effect_list_brings_its_own_look(demo):
    for name in demo.call("get_lights")["output"]["effects"]:
        assert demo.call("set_light", effect=name)["light"]["effect"] == (
            None if name == "Solid Color" else name
        )


def test_favorites_come_first(engine):
    engine.call("save_preset", name="Mine", effect="rainbow")
    engine.call("set_favorite", effect="twinkle")
    marked = engine.call("set_favorite", effect="Mine")["favorites"]
    assert [each["name"] for each in marked] == ["Twinkle", "Mine"]
    names = engine.call("get_lights")["output"]["effects"]
    assert (names[:2], len(set(names))) == (["Twinkle", "Mine"], len(names))
    engine.call("set_favorite", effect="twinkle", favorite=False)
    engine.call("delete_preset", preset="Mine")
    assert engine.call("list_favorites") == {"favorites": []}


def colors(*names):
    return [{"effect": "solid_color", "controls": {"color": name}} for name in names]


def test_a_playlist_goes_round_until_a_look_is_chosen(engine, desk):
    engine.call("set_color", color="blue")
    engine.call("save_scene", name="Night")
    saved = engine.call("get_scene", scene="Night")["zones"]
    entries = [*colors("red"), {"scene": "Night"}, *colors("lime")]
    engine.call("save_playlist", name="Round", entries=entries, seconds=1, transition_s=0.2)
    engine.call("set_output_power", state="paused")
    engine.call("start_playlist", playlist="round")
    for color in (RED, BLUE, GREEN, RED):
        desk.wait_for_color(color)
    assert engine.call("get_scene", scene="Night")["zones"] == saved
    engine.call("set_brightness", brightness=100)
    engine.stop()
    engine.start()
    assert engine.call("get_status")["playlist"]["name"] == "Round"
    desk.wait_for_color(GREEN)
    engine.call("set_color", color="white")
    time.sleep(1.3)
    assert (engine.call("get_status")["playlist"], set(desk.pixels)) == (None, {(255, 255, 255)})


def test_a_playlist_rests_while_off_and_does_not_write_at_each_turn(engine, desk):
    engine.call("save_playlist", name="P", entries=colors("red", "blue"), seconds=1, transition_s=0)
    engine.call("start_playlist", playlist="P")
    desk.wait_for_color(BLUE)
    desk.wait_for_color(RED)
    written = (engine.data_dir / "state.json").stat().st_mtime_ns
    desk.wait_for_color(BLUE)
    desk.wait_for_color(RED)
    assert (engine.data_dir / "state.json").stat().st_mtime_ns == written
    engine.call("set_output_power", state="paused")
    revision = engine.call("get_scene")["revision"]
    time.sleep(1.3)
    assert (engine.call("get_scene")["revision"], engine.call("get_status")["paused"]) == (
        revision,
        True,
    )


def test_shuffle_skip_stop_and_deleting_what_plays(engine):
    engine.call("save_scene", name="Gone")
    entries = [{"effect": name} for name in ("rainbow", "plasma", "borealis")] + [{"scene": "Gone"}]
    engine.call("save_playlist", name="P", entries=entries, shuffle=True)
    engine.call("delete_scene", scene="Gone")
    assert len(engine.call("start_playlist", playlist="P")["playlist"]["entries"]) == 3
    seen = [effect_name(engine)]
    for _ in range(40):
        engine.call("next_in_playlist")
        assert effect_name(engine) != seen[-1]
        seen.append(effect_name(engine))
    assert len(set(seen)) == 3
    assert engine.call("stop_playlist") == {"stopped": True}
    assert refusal(engine, "next_in_playlist")["code"] == -32000
    engine.call("start_playlist", playlist="P")
    engine.call("delete_playlist", playlist="P")
    assert (engine.call("get_status")["playlist"], engine.call("list_playlists")["playlists"]) == (
        None,
        [],
    )
    assert (
        blamed(engine, "save_playlist", name="Q", entries=[{"effect": "qqq"}]) == "entries.0.effect"
    )
    assert blamed(engine, "save_playlist", name="Q", entries=[{}]) == "entries.0"


def test_a_playlist_counts_beats(engine, desk, tmp_path):
    engine.call("set_audio_source", kind="file", path=str(write_drums(tmp_path / "drums.wav")))
    engine.call("save_playlist", name="P", entries=colors("red", "blue"), beats=3, transition_s=0)
    engine.call("start_playlist", playlist="P")

    def turns():
        shown = [frame[0] for frame in desk.frames]
        return [desk.times[n] for n in range(1, len(shown)) if shown[n] != shown[n - 1]]

    wait_until(lambda: len(turns()) >= 5, 15)
    assert abs(turns()[4] - turns()[2] - 3) < 0.4
