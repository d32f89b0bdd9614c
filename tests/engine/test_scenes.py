from tests.engine.helpers import (
    BLACK,
    BLUE,
    DEFAULT_SCENE,
    GREEN,
    RED,
    blamed,
    has,
    hidden,
    layer_of,
    refusal,
)


def activate(engine, name):
    return engine.call("activate_scene", name=name, transition_ms=0)


def test_created_scenes_are_empty_inactive_and_need_no_unique_name(engine):
    engine.call("set_color", color="red")
    first = engine.call("create_scene", name="Calm", description="For reading")
    second = engine.call("create_scene", name="Calm", enabled=False, mutation_mode="snapshot")
    assert first | {"scene_id": 0} == {
        "scene_id": 0,
        "name": "Calm",
        "enabled": True,
        "mutation_mode": "live",
    }
    listing = engine.call("list_scenes")
    assert (listing["total"], engine.call("get_status")["scene_count"]) == (2, 3)
    assert not any(scene["active"] for scene in listing["scenes"])
    (enabled,) = engine.call("list_scenes", enabled_only=True)["scenes"]
    assert (enabled["id"], enabled["description"]) == (first["scene_id"], "For reading")
    scene = engine.call("get_scene", scene=first["scene_id"])
    assert (scene["kind"], scene["priority"], scene["zones"][0]["layers"]) == ("named", 50, [])
    assert refusal(engine, "activate_scene", name="calm")["details"]["kind"] == "ambiguous"
    reply = engine.call("activate_scene", name=second["scene_id"])
    assert (reply["activated"], reply["transition_ms"]) == (True, 1000)
    assert reply["scene"] == {"id": second["scene_id"], "name": "Calm"}


def test_a_live_scene_keeps_writes_and_owns_devices_added_later(engine, add_strip):
    engine.call("set_color", color="red")
    engine.call("create_scene", name="Work")
    activate(engine, "Work")
    engine.call("set_color", color="blue")
    desk = add_strip("Desk")
    activate(engine, "Default")
    desk.wait_for_color(RED)
    engine.call("set_output_power", state="paused")
    assert hidden(activate(engine, "Work")) == {"Desk": "paused"}
    engine.call("set_output_power", state="running")
    desk.wait_for_color(BLUE)


def test_activation_crossfades_but_shows_in_status_at_once(engine, desk):
    engine.call("set_color", color="blue")
    engine.call("save_scene", name="Blue")
    engine.call("set_color", color="red")
    desk.wait_for_color(RED)
    start = len(desk.frames)
    engine.call("activate_scene", name="Blue", transition_ms=700)
    assert engine.call("list_scenes")["scenes"][0]["active"]
    desk.wait_for_color(BLUE)
    reds = [frame[0][0] for frame in desk.frames[start:]]
    assert reds == sorted(reds, reverse=True)
    assert len(set(reds)) > 8
    # A straight line from red to blue has no green; the way through Oklab does.
    assert max(frame[0][1] for frame in desk.frames[start:]) > 15


def test_a_snapshot_refuses_edits_and_says_how_to_go_on(engine):
    engine.call(
        "add_device", driver="virtual_display", name="LCD", config={"width": 8, "height": 8}
    )
    engine.call("set_effect", query="plasma")
    engine.call("save_scene", name="Kept")
    activate(engine, "Kept")
    before = engine.call("get_scene")
    layer = {"zone": "Primary", "layer": before["zones"][0]["layers"][0]["id"]}
    for command, arguments in [
        ("set_effect", {"query": "rainbow"}),
        ("set_color", {"color": "red"}),
        ("clear_zone", {}),
        ("clear_zone", {"zone": "Primary"}),
        ("adjust_controls", layer | {"values": {"nope": {"kind": "float", "value": 1}}}),
        ("set_display_face", {"device": "LCD", "effect_id": "clock", "scope": "scene"}),
        ("set_display_face", {"device": "LCD", "clear": True, "scope": "scene"}),
    ]:
        error = refusal(engine, command, **arguments)
        assert (error["code"], "details" in error) == (-32000, False)
        assert error["message"].startswith("operation conflict: ")
        assert "snapshot" in error["message"]
        assert "activate_scene" in error["message"]
    assert blamed(engine, "set_effect", query="nope") == "query"
    assert blamed(engine, "set_color", color="#x") == "color"
    assert blamed(engine, "clear_zone", zone="nope") == "zone"
    engine.call("set_brightness", brightness=10)
    engine.call("set_output_power", state="paused")
    engine.call("set_display_face", device="LCD", effect_id="clock")
    assert engine.call("get_scene") == before


def test_save_scene_captures_looks_switches_and_brightness(engine, desk, shelf, add_strip):
    porch = add_strip("Porch")
    original = layer_of(engine.call("set_color", color="red"))
    engine.call("set_light", device="Shelf", color="blue", brightness=60)
    engine.call("set_light", device="Porch", on=False)
    engine.call("set_brightness", brightness=80)
    saved = engine.call("save_scene", name="Evening")
    assert saved["mutation_mode"] == "snapshot"
    assert (
        engine.call("get_scene", scene="Evening")["zones"][0]["layers"][0]["id"] != original["id"]
    )

    engine.call("set_light", color="lime", brightness=100)
    engine.call(
        "set_lights",
        lights=[{"device": name, "on": True, "brightness": 100} for name in ("Shelf", "Porch")],
    )
    porch.wait_for_color(GREEN)
    engine.call("set_output_power", state="paused")
    reply = engine.call("turn_on_scene", name="Evening", transition_s=0)
    assert hidden(reply) == {"Porch": "off"}
    desk.wait_for_color((156, 0, 0))
    shelf.wait_for_color((0, 0, 51))
    porch.wait_for_color(BLACK)


def test_an_existing_name_needs_overwrite(engine, desk):
    engine.call("set_color", color="red")
    saved = engine.call("save_scene", name="Evening")
    engine.call("set_color", color="blue")
    assert "overwrite" in refusal(engine, "save_scene", name="evening")["message"]
    assert engine.call("save_scene", name="Evening", overwrite=True) == saved
    engine.call("set_color", color="lime")
    desk.wait_for_color(GREEN)
    activate(engine, "Evening")
    desk.wait_for_color(BLUE)


def test_lights_never_write_to_a_named_scene(engine, desk):
    engine.call("create_scene", name="Live")
    activate(engine, "Live")
    engine.call("set_effect", query="plasma")
    engine.call("save_scene", name="Saved")
    for name, change in [("Live", {"color": "red"}), ("Saved", {"controls": {"speed": 1}})]:
        activate(engine, name)
        zones = engine.call("get_scene")["zones"]
        engine.call("set_light", **change)
        showing = engine.call("get_scene")
        assert showing["id"] == DEFAULT_SCENE
        assert showing["zones"][0]["layers"][0]["id"] != zones[0]["layers"][0]["id"]
        assert engine.call("get_scene", scene=name)["zones"] == zones
    assert engine.call("get_lights")["output"]["light"]["effect"] == "Plasma (speed=1.0)"


def test_rename_and_delete(engine, desk):
    engine.call("set_color", color="red")
    scene_id = engine.call("save_scene", name="Old")["scene_id"]
    engine.call("set_color", color="blue")
    engine.call("save_scene", name="Other")
    assert refusal(engine, "rename_scene", scene="Old", name="other")["code"] == -32000
    assert engine.call("rename_scene", scene="Old", name="New")["scene"] == {
        "id": scene_id,
        "name": "New",
    }
    activate(engine, "New")
    engine.call("remove_device", device="Desk")
    has(engine.call("delete_scene", scene="New"), "deleted")
    assert [scene["name"] for scene in engine.call("list_scenes")["scenes"]] == ["Other"]
    assert engine.call("get_lights")["output"]["light"]["rgb"] == [255, 0, 0]
    assert activate(engine, "Other")["activated"]
