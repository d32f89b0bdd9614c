"""Whole set-ups: LedFx's, and our own export."""

import copy
import json
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from hypercolor_engine.model.state import State
from tests.engine.helpers import BLACK, BLUE, RED, edit_store, refusal
from tests.support.ddp import DdpSink
from tests.support.engine import EngineProcess
from tests.support.hue import FakeBridge
from tests.support.import_files import (
    GAPS,
    HUE_KEY,
    HUE_USER,
    LEAF_TOKEN,
    PALETTE,
    SHAPES,
    ledfx,
)
from tests.support.own_faces import HALF, add_faces
from tests.support.pictures import add_asset, bands, saved
from tests.support.waiting import wait_until
from tests.support.wled import FakeWled

SECRETS = (HUE_USER, HUE_KEY, LEAF_TOKEN, "hunter2")
CORNERS = [{"x": 0, "y": 1}, {"x": 0.5, "y": 0}, {"x": 1, "y": 1}]
BENT_AND_SPLIT = [
    {"name": "Gable", "topology": {"type": "path", "count": 60, "corners": CORNERS}},
    {"name": "Eave", "topology": {"type": "strip", "count": 30}, "reversed": True},
]


def bring(engine, document, **choices):
    content = json.dumps(document)
    return engine.call("import_layout", filename="config.json", content=content, **choices)


def actions(reply):
    return {(item["kind"], item["name"]): item["action"] for item in reply["items"]}


def detail(reply, name):
    return next(item["detail"] for item in reply["items"] if item["name"] == name)


def has_no_secret(*texts):
    return not any(secret in str(text) for secret in SECRETS for text in texts)


def test_ledfx_carries_over_and_no_light_changes(engine):
    with FakeWled("Study") as wled, DdpSink() as shelf:
        engine.call("add_device", driver="wled", config=wled.config)
        engine.call("set_light", color="blue", transition_s=0)
        wait_until(lambda: wled.showing() == [BLUE] * 30 and wled.state["on"])
        config, posts = ledfx(wled.host, shelf.port), len(wled.posts)

        preview, done = bring(engine, config), bring(engine, config, apply=True)

        assert preview["items"] == done["items"]
        assert preview["summary"] == (
            "Adds 4 devices, 1 palette, 1 preset, 3 scenes and 1 playlist. Already here: 1 device. "
            "Leaves out 2 devices, 2 settings, 1 scene and 1 preset."
        )
        assert detail(done, "Desk") == "It is your Study, at the same address."
        assert "launchpad" in detail(done, "Pad")
        assert (wled.showing(), len(wled.posts), shelf.times) == ([BLUE] * 30, posts, [])
        assert set(actions(bring(engine, config, apply=True)).values()) == {"same", "skip"}
        assert has_no_secret(preview, done, engine.call("get_devices"), engine.log)
        assert HUE_KEY in (engine.data_dir / "state.json").read_text()

        engine.call("update_device", device="Shelf", released=False)
        engine.call("activate_scene", name="Red Right", transition_ms=0)
        wait_until(lambda: shelf.pixels == [BLACK] * 4 + [RED] * 6 + [BLACK] * 2)

    zones = engine.call("get_scene", scene="LedFx")["zones"]
    assert [zone["name"] for zone in zones] == ["Primary", "Left", "Right"]
    (preset,) = (p for p in engine.call("list_presets")["presets"] if not p["built_in"])
    assert (preset["effect_id"], preset["controls"]["palette"]["value"]) == (
        "spectrum",
        "Evening Sky",
    )
    (playlist,) = engine.call("list_playlists")["playlists"]
    assert (len(playlist["entries"]), playlist["seconds"], playlist["shuffle"]) == (2, 5, True)


def test_own_things_are_replaced_only_when_asked_and_never_while_showing(engine):
    def colors():
        return engine.call("list_palettes")["palettes"][-1]["colors"]

    engine.call("save_palette", name="evening sky", colors=["red", "red"])
    mine = engine.call("save_scene", name="PARTY")["scene_id"]
    reply = bring(engine, ledfx(), apply=True)
    assert actions(reply)["scene", "PARTY"] == actions(reply)["palette", "evening sky"] == "keep"
    assert (colors(), reply["options"]["overwrite"]) == (["#ff0000"] * 2, False)
    assert engine.call("list_playlists")["playlists"][0]["entries"][1]["scene"]["id"] == mine

    engine.call("activate_scene", name="PARTY")
    reply = bring(engine, ledfx(), apply=True, overwrite=True)
    assert actions(reply)["scene", "PARTY"] == "keep"
    assert colors() == ["#ff0000", "#ffaa00", "#0000ff"]


def test_a_name_that_an_earlier_import_was_given_is_not_used_twice(engine):
    config = ledfx()
    bring(engine, config, apply=True)
    engine.call("rename_scene", scene="Party", name="Late")
    engine.call("update_playlist", playlist="Night", name="Late")
    config["scenes"]["late"] = config["scenes"]["red"] | {"name": "Late"}
    config["playlists"]["late"] = {"name": "Late"}

    done = actions(bring(engine, config, apply=True))

    assert done["scene", "Late (imported)"] == done["playlist", "Late (imported)"] == "add"
    assert not bring(engine, config)["can_apply"]
    assert not bring(engine, engine.call("export_setup"))["can_apply"]


def test_a_serial_port_of_another_system_leaves_out_its_device_alone(engine, desk, tmp_path):
    config = {"path": str(tmp_path / "port"), "led_count": 4}
    engine.call("add_device", driver="adalight", name="Board", config=config)
    document = engine.call("export_setup")
    for device in document["setup"]["devices"].values():
        engine.call("remove_device", device=device["id"])
        if "path" in device["config"]:
            device["config"]["path"] = "COM3"

    reply = bring(engine, document, apply=True)

    assert actions(reply) == {("device", "Desk"): "add", ("device", "Board"): "skip"}
    assert "Its path" in detail(reply, "Board")


def test_a_face_that_was_rewritten_since_it_was_tuned_does_not_spoil_the_export(engine):
    add_faces(engine, half=HALF)
    config = {"width": 32, "height": 32}
    engine.call("add_device", driver="virtual_display", name="LCD", config=config)
    engine.call("set_display_face", device="LCD", effect_id="half", controls={"dot": "red"})
    add_faces(engine, half=HALF.replace("dot", "spot"))
    document = engine.call("export_setup")
    engine.call("remove_device", device="LCD")

    assert actions(bring(engine, document, apply=True))["face", "LCD"] == "add"


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    with EngineProcess(tmp_path_factory.mktemp("home") / "data", "--demo") as engine:
        bring(engine, ledfx(), apply=True)
        engine.call("create_effect", name="Mine", description="", color="palette(x + t)")
        engine.call("set_favorite", effect="Warm Bars")
        engine.call("update_device", device="Shelf", settings={"trim": 60})
        engine.call("add_layer", zone="Primary", effect="Mine", adjust={"hue_shift": 30})
        engine.call("place_devices", devices=[{"device": "Cove", "pieces": BENT_AND_SPLIT}])
        engine.call("set_display_face", device="Desk Display", effect_id="countdown-face")
        note = "https://me:a/hunter2@cam/a?k=hunter2 and https://ha/api/webhook/hunter2"
        engine.call("save_scene", name="Evening", description=note)
        engine.call("create_layout", name="Party")
        engine.call("activate_layout", layout="Default")
        add_asset(engine, "Logo", saved(bands(RED)))
        audio = {"kind": "url", "source": "rtmp://radio/live/hunter2", "name": "rtmp://radio"}
        edit_store(engine, lambda state: state.update(audio=audio))
        yield engine
    assert "Traceback" not in engine.log


def test_an_export_moves_to_another_engine_without_secrets(home, engine):
    document = home.call("export_setup")
    assert has_no_secret(document)
    assert not bring(home, document)["can_apply"]

    reply = bring(engine, document, apply=True)

    assert "needs pairing again" in detail(reply, "Lamps")
    assert "missing" in detail(reply, "Logo")
    assert "rtmp://radio" in detail(reply, "Audio source")
    assert not bring(engine, document)["can_apply"]
    assert not engine.call("get_scene")["zones"][0]["layers"]
    engine.stop()
    ours, theirs = engine.start().call("export_setup")["setup"], document["setup"]
    for part in ("devices", "library", "default_faces"):
        assert ours[part] == theirs[part] != {}
    assert engine.call("get_placements")["devices"] == home.call("get_placements")["devices"]
    for scene in home.call("list_scenes")["scenes"]:
        assert ours["scenes"][scene["id"]] == theirs["scenes"][scene["id"]]
    assert [each["name"] for each in ours["layouts"].values()] == ["Default", "Party"]
    assert ours["audio"] is None


def test_each_part_of_the_state_is_exported_or_left_out_on_purpose(home):
    passing = {"revision", "active_scene_id", "is_scene_the_effect", "playing", "timers", "alerts"}
    switches = {"brightness", "tone", "paused", "held_off"}
    remembered = {"mixes", "face_controls"}
    left_out = set(State.__struct_fields__) - home.call("export_setup")["setup"].keys()
    assert left_out == passing | switches | remembered


def test_an_export_follows_devices_that_are_here_under_other_ids(home, engine):
    config = {"host": "127.0.0.1", "led_count": 12}
    mine = engine.call("add_device", driver="ddp", name="Mine", config=config)["device"]["id"]
    engine.call("update_device", device=mine, released=True)
    document = home.call("export_setup")
    assert actions(bring(engine, document, apply=True))["device", "Shelf"] == "keep"
    zone = engine.call("get_scene", scene="Red Right")["zones"][1]
    assert [member["device_id"] for member in zone["members"]] == [mine]
    bring(engine, document, apply=True, overwrite=True)
    assert engine.call("get_lights")["devices"][mine]["settings"]["trim"] == 60


def test_what_ledfx_has_past_a_limit_is_named_and_the_rest_can_be_exported(engine):
    strip = {"name": "Strip", "ip_address": "127.0.0.9", "pixel_count": 300}
    effect = {"type": "singleColor", "config": {"color": "#ff0000"}}
    virtuals = [{"id": f"v{n}", "segments": [["strip", n, n, False]]} for n in range(260)]
    config = {
        "devices": [{"id": "strip", "type": "ddp", "config": strip}],
        "virtuals": virtuals,
        "scenes": {"all": {"name": "All", "virtuals": {each["id"]: effect for each in virtuals}}},
        "playlists": {"long": {"name": "Long", "items": [{"scene_id": "all"}] * 501}},
    }
    done = bring(engine, config, apply=True)
    assert "no room for the other 5 virtuals" in detail(done, "All")
    assert "500 of its 501 scenes" in detail(done, "Long")
    assert actions(bring(engine, engine.call("export_setup")))["playlist", "Long"] == "same"


def test_a_bridge_keeps_the_keys_from_ledfx_and_is_paired_again_after_an_export(engine):
    def health():
        (device,) = engine.call("get_lights")["devices"].values()
        return device["health"]["state"], device["remedy"]

    with FakeBridge() as bridge:
        bridge.press_button()
        engine.call("add_device", driver="hue", name="Lamps", config=bridge.config)
        (stored,) = json.loads((engine.data_dir / "state.json").read_text())["state"][
            "devices"
        ].values()
        document = engine.call("export_setup")
        engine.call("remove_device", device="Lamps")

        config = {"name": "Lamps", "ip_address": bridge.config["host"], **stored["secrets"]}
        bring(engine, {"devices": [{"id": "a", "type": "hue", "config": config}]}, apply=True)
        engine.call("update_device", device="Lamps", config=bridge.config, released=False)
        wait_until(lambda: health() == ("ok", None), describe=health)
        engine.call("remove_device", device="Lamps")

        bring(engine, document, apply=True, take_over=True)
        wait_until(lambda: health()[1] == "pair", describe=health)
        bridge.press_button()
        engine.call("pair_device", device="Lamps")
        wait_until(lambda: health() == ("ok", None), describe=health)


def test_all_that_the_first_store_format_holds_can_be_imported(engine):
    stored = json.loads((Path(__file__).parent / "fixtures/format-1/state.json").read_text())[
        "state"
    ]
    document = {"hypercolor": "0.1.0", "version": 1, "setup": stored}
    bring(engine, document, apply=True, accept_risk=True)
    here = engine.call("export_setup")["setup"]
    assert here["devices"].keys() == stored["devices"].keys()
    assert here["scenes"].keys() >= stored["scenes"].keys()
    assert not bring(engine, document, accept_risk=True)["can_apply"]


def test_pictures_are_found_by_name_and_web_pages_are_never_opened(engine):
    def sources():
        layers = engine.call("get_scene", scene="Show")["zones"][0]["layers"]
        return [layer["source"].get("asset_id", "page") for layer in layers]

    engine.call("set_light", on=False)
    old = add_asset(engine, "Logo", saved(bands(RED)))["id"]
    engine.call("add_layer", zone="Primary", asset="Logo")
    page = "http://127.0.0.1:9/hunter2"
    engine.call("set_web_layer", zone="Primary", url=page, enabled=False)
    engine.call("save_scene", name="Show")
    document = engine.call("export_setup")
    assert has_no_secret(document)
    assert not bring(engine, document, overwrite=True)["can_apply"]

    engine.stop()
    for path in engine.data_dir.glob("state*.json"):
        path.unlink()
    reply = bring(engine.start(), document, apply=True)
    assert actions(reply)["web page", "http://127.0.0.1:9"] == "skip"
    assert (actions(reply)["asset", "Logo"], sources()) == ("skip", [old])
    engine.call("turn_on_scene", name="Show")
    engine.call("turn_on_scene", name="Default")

    new = add_asset(engine, "logo", saved(bands(BLUE)))["id"]
    bring(engine, document, apply=True, overwrite=True)
    assert sources() == [new]


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ('"trim": 60', '"trim": 600', "the device 'Shelf'"),
        ('"host": "127.0.0.8"', '"host": "a b"', "config.host"),
        ('"hue_shift": 30', '"hue_shift": 30000', "adjust.hue_shift"),
        ("palette(x + t)", "open(x)", "the effect 'Mine'"),
        ("#ffaa00", "orange", "the palette 'Evening Sky'"),
        ('"value": "Evening Sky"', '"value": "None Such"', "None Such"),
        ('"seconds": 5.0', '"seconds": 0', "the playlist 'Night'"),
    ],
)
def test_an_edited_export_is_held_to_the_commands_rules(home, old, new, words):
    content = json.dumps(home.call("export_setup")).replace(old, new)
    arguments = {"filename": "a.json", "content": content, "apply": True}
    assert words in refusal(home, "import_layout", **arguments)["message"]


def _places(value):
    items = value.items() if isinstance(value, dict) else enumerate(value[:3])
    for key, item in items:
        yield value, key
        if isinstance(item, dict | list):
            yield from _places(item)


_VALUES = st.sampled_from(
    [
        None,
        True,
        0,
        -1,
        2,
        0.5,
        65536,
        10**30,
        1e308,
        float("nan"),
        "",
        "x",
        "\ud800",
        "Default",
        [],
        {},
    ]
)


@pytest.mark.parametrize("examples", [100, pytest.param(3000, marks=pytest.mark.long)])
@pytest.mark.timeout(900)
def test_no_changed_value_gives_an_internal_error(home, engine, examples):
    plain = (
        text for name, text in SHAPES.items() if name.endswith("json") and "//" not in text[:2]
    )
    documents = [
        *[home.call("export_setup"), ledfx()] * 6,
        *map(json.loads, [*plain, PALETTE, GAPS]),
    ]

    @settings(
        max_examples=examples,
        deadline=None,
        database=None,
        derandomize=True,
        suppress_health_check=list(HealthCheck),
    )
    @given(st.sampled_from(range(len(documents))), st.randoms(use_true_random=False), _VALUES)
    def check(which, random, value):
        document = copy.deepcopy(documents[which])
        parent, key = random.choice(list(_places(document)))
        parent[key] = value
        arguments = {"filename": "a", "content": json.dumps(document), "drawings": True}
        arguments |= {"apply": True, "overwrite": True}
        status, reply = engine.post("/api/v1/import_layout", json.dumps(arguments).encode())
        assert status in (200, 400, 409), (reply, engine.log[-2000:])
        assert has_no_secret(reply)

    check()
    for scene in engine.call("list_scenes")["scenes"]:
        engine.call("activate_scene", name=scene["id"], transition_ms=0)
        engine.call("get_preview")
    engine.stop()
    assert "damaged" not in engine.start().log
