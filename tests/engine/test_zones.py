import pytest

from tests.engine.helpers import (
    BLACK,
    BLUE,
    GREEN,
    RED,
    blamed,
    edit_store,
    hidden,
    is_colorful,
    refusal,
)


def shows(sink, *runs):
    expected = [color for color, count in runs for _ in range(count)]
    sink.wait_for(lambda pixels: pixels == expected)


def members(engine, name):
    zone = next(zone for zone in engine.call("get_scene")["zones"] if zone["name"] == name)
    return [(each["name"], each.get("first"), each.get("last")) for each in zone["members"]]


@pytest.fixture
def split(engine, desk, shelf):
    """Red everywhere, but blue on the shelf and on LEDs 4 to 7 of the desk."""
    engine.call("set_color", color="red")
    parts = [{"device": "Shelf"}, {"device": "Desk", "first": 4, "last": 7}]
    zone = engine.call("create_zone", name="Accent", members=parts)["zone"]
    engine.call("set_light", zone="Accent", color="blue")
    shows(desk, (RED, 4), (BLUE, 4), (RED, 4))
    return zone


def test_an_led_is_in_one_zone_and_set_color_leaves_the_others_alone(engine, desk, shelf, split):
    assert split["role"] == "custom"
    assert members(engine, "Primary") == [("Desk", 0, 3), ("Desk", 8, 11)]
    assert hidden(engine.call("set_color", color="lime")) == {"Shelf": "other_zone"}
    shows(desk, (GREEN, 4), (BLUE, 4), (GREEN, 4))
    shelf.wait_for_color(BLUE)
    engine.call("assign_leds", zone="Primary", members=[{"device": "Desk", "first": 5, "last": 5}])
    assert members(engine, "Accent") == [("Shelf", None, None), ("Desk", 4, 4), ("Desk", 6, 7)]
    shows(desk, (GREEN, 4), (BLUE, 1), (GREEN, 1), (BLUE, 2), (GREEN, 4))
    engine.call("delete_zone", zone="Accent")
    assert members(engine, "Primary") == [("Desk", None, None), ("Shelf", None, None)]
    shelf.wait_for_color(GREEN)


def test_a_zone_is_dimmed_switched_and_cleared_alone(engine, desk, shelf, split):
    engine.call("update_zone", zone="Accent", brightness=128 / 255)
    shows(desk, (RED, 4), ((0, 0, 56), 4), (RED, 4))
    reply = engine.call("set_light", zone="Accent", on=False)
    assert (reply["light"]["on"], hidden(reply)) == (False, {"Shelf": "zone_off"})
    shelf.wait_for_color(BLACK)
    engine.call("set_light", zone="Accent", effect="rainbow", brightness=100)
    shelf.wait_for(is_colorful)
    engine.call("clear_zone", zone="Accent")
    shows(desk, (RED, 4), (BLACK, 4), (RED, 4))


def test_setting_a_zone_drops_only_its_own_devices_looks(engine, desk, shelf, split):
    engine.call("set_light", device="Shelf", color="lime")
    engine.call("set_color", color="red")
    shelf.wait_for_color(GREEN)
    assert engine.call("get_lights")["devices"][shelf.id]["light"]["effect"] is None
    engine.call("set_light", zone="Accent", color="blue")
    shelf.wait_for_color(BLUE)


def test_unassigned_leds_go_dark_hold_or_fall_back(engine, desk, shelf, split):
    engine.call("unassign_leds", members=[{"device": "Desk", "last": 1}])
    shows(desk, (BLACK, 2), (RED, 2), (BLUE, 4), (RED, 4))
    scene = engine.call("update_scene", scene="Default", fallback_zone="Accent")
    assert scene["unassigned_behavior"] == {"fallback": split["id"]}
    shows(desk, (BLUE, 2), (RED, 2), (BLUE, 4), (RED, 4))
    engine.call("update_scene", scene="Default", unassigned_behavior="hold")
    engine.call("set_light", zone="Accent", color="lime")
    shows(desk, (BLUE, 2), (RED, 2), (GREEN, 4), (RED, 4))
    engine.call("set_output_power", state="paused")
    desk.wait_for_color(BLACK)
    engine.call("set_output_power", state="running")
    shows(desk, (BLUE, 2), (RED, 2), (GREEN, 4), (RED, 4))


def test_held_leds_stand_still(engine, desk):
    engine.call("set_effect", query="rainbow", controls={"speed": 1})
    engine.call("update_scene", scene="Default", unassigned_behavior="hold")
    engine.call("unassign_leds", members=[{"device": "Desk", "last": 5}])
    first, *_, last = desk.next_frames(30)[5:]
    assert is_colorful(first[:6])
    assert (first[:6] == last[:6], first[6:] == last[6:]) == (True, False)


def test_zones_are_saved_survive_a_restart_and_are_never_edited_by_a_light(engine, desk, split):
    engine.call("save_scene", name="Two")
    engine.call("delete_zone", zone="Accent")
    engine.call("activate_scene", name="Two", transition_ms=0)
    engine.stop()
    engine.start()
    shows(desk, (RED, 4), (BLUE, 4), (RED, 4))
    saved = engine.call("get_scene", scene="Two")["zones"]
    for command, arguments in {
        "create_zone": {"name": "More"},
        "update_zone": {"zone": "Accent", "enabled": False},
        "delete_zone": {"zone": "Accent"},
        "unassign_leds": {"members": [{"device": "Desk"}]},
        "add_layer": {"zone": "Accent", "color": "red"},
    }.items():
        assert "snapshot" in refusal(engine, command, **arguments)["message"]
    engine.call("set_light", zone="Accent", color="lime")
    shows(desk, (RED, 4), (GREEN, 4), (RED, 4))
    assert engine.call("get_scene", scene="Two")["zones"] == saved
    assert engine.call("get_status")["scene"]["zones"][1]["id"] == split["id"]


def test_a_segment_is_a_member_by_its_name(engine, desk):
    def halve(at):
        def change(state):
            segments = [("Left", 0, at), ("Right", at, 12 - at)]
            keys = ("name", "start", "count")
            hardware = state["devices"][desk.id]["hardware"]
            hardware["segments"] = [dict(zip(keys, each, strict=True)) for each in segments]

        edit_store(engine, change)

    halve(6)
    assert engine.call("get_devices")["devices"][0]["segments"] == 2
    engine.call("create_zone", name="R", members=[{"device": "Desk", "segment": "right"}])
    engine.call("set_light", zone="R", color="blue")
    shows(desk, (BLACK, 6), (BLUE, 6))
    halve(9)
    shows(desk, (BLACK, 9), (BLUE, 3))


def test_removing_a_device_takes_it_out_of_zones_and_alerts(engine, split):
    engine.call("show_alert", id="x", devices=["Shelf"], until_cleared=True)
    engine.call("remove_device", device="Shelf")
    assert members(engine, "Accent") == [("Desk", 4, 7)]
    assert engine.call("get_status")["alerts"][0]["members"] == []


def test_a_brief_reply_lacks_only_the_lists_of_leds_and_devices(engine, split):
    def shortened(zone):
        return {key: value for key, value in zone.items() if key not in ("members", "layout")}

    known = engine.call("wait_for_changes")["revisions"]
    layer = engine.call("add_layer", zone="Accent", color="green")["layer"]["id"]
    replies = [
        engine.call("update_layer", zone="Accent", layer=layer, opacity=0.5, brief=True),
        engine.call("update_zone", zone="Accent", brightness=1, brief=True),
    ]
    whole = engine.call("get_scene")
    assert whole.pop("unassigned") == []
    zones = [shortened(zone) for zone in whole["zones"]]
    assert engine.call("get_scene", brief=True) == whole | {"zones": zones}
    for reply in replies:
        assert (reply["zone"], reply.get("hidden_devices")) == (zones[1], None)
    assert engine.call("wait_for_changes")["revisions"]["members"] == known["members"]
    engine.call("assign_leds", zone="Accent", members=[{"device": "Desk"}])
    assert engine.call("wait_for_changes")["revisions"]["members"] != known["members"]


def test_mistakes_name_their_argument(engine, split):
    for member, parameter in [
        ({"device": "Nowhere"}, "members.0.device"),
        ({"device": "Desk", "last": 12}, "members.0"),
        ({"device": "Desk", "first": 5, "last": 4}, "members.0"),
        ({"device": "Desk", "segment": "Fan"}, "members.0.segment"),
    ]:
        assert blamed(engine, "assign_leds", zone="Accent", members=[member]) == parameter
    assert blamed(engine, "delete_zone", zone="Primary") == "zone"
    assert blamed(engine, "update_scene", scene="Default", unassigned_behavior="fallback") == (
        "fallback_zone"
    )
    assert refusal(engine, "create_zone", name="accent")["code"] == -32000


def test_a_scene_brings_its_layout_and_brightness_and_loses_no_arrangement(engine, desk):
    def position():
        return engine.call("get_layout")["zones"][0]["position"]["y"]

    def move(y):
        engine.call("update_device", device="Desk", placement={"position": {"x": 0.5, "y": y}})

    move(0.1)
    layout = engine.call("create_layout", name="Party")["layout"]
    move(0.9)
    engine.call("create_scene", name="Dance")
    scene = engine.call("update_scene", scene="Dance", layout="Party", activation_brightness=0.3)
    assert (scene["layout_id"], scene["activation_brightness"]) == (layout["id"], 0.3)
    engine.call("activate_layout", layout="Default")
    assert position() == 0.1
    move(0.2)
    engine.call("activate_scene", name="Dance")
    assert (position(), engine.call("get_status")["brightness"]) == (0.9, 30)
    assert engine.call("get_layout")["layout"]["name"] == "Party"
    assert "Dance" in refusal(engine, "delete_layout", layout="Party")["message"]
    engine.call("update_scene", scene="Dance", clear=["layout"])
    engine.call("delete_layout", layout="Party")
    assert (position(), len(engine.call("list_layouts")["layouts"])) == (0.2, 1)
