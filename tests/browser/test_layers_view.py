import math

import pytest
from playwright.sync_api import expect

from tests.support.browser import MARKUP, commit
from tests.support.ddp import DdpSink
from tests.support.waiting import wait_until


def zones(engine, **which):
    return {zone["name"]: zone for zone in engine.call("get_scene", **which)["zones"]}


def test_a_zone_is_made_stacked_and_bound(engine, studio):
    engine.call("add_demo_room")
    halves = [
        {"name": side, "topology": {"type": "strip", "count": 24}} for side in ("Left", "Right")
    ]
    pieces = [
        half | {"position": {"x": 0.5, "y": 0.5}, "size": {"x": 0.2, "y": 0.1}} for half in halves
    ]
    engine.call("place_devices", devices=[{"device": "Sideboard", "pieces": pieces}])
    page = studio("layers")
    page.get_by_role("button", name="New zone").click()
    commit(page.get_by_placeholder("Zone name"), MARKUP)
    page.get_by_role("checkbox", name="Ring Lamp").check()
    page.get_by_role("checkbox", name="Right").check()
    expect(page.get_by_role("checkbox", name="Sideboard")).to_have_js_property(
        "indeterminate", True
    )
    page.get_by_text("Part of a device").click()
    page.get_by_label("Device", exact=True).select_option("Cove")
    page.get_by_role("button", name="Add these LEDs").click()
    page.get_by_role("button", name="Done").click()
    expect(page.get_by_role("region", name="Zone")).to_contain_text("Cove (0 to 19)")
    members = {each["name"]: each["segment"] for each in zones(engine)[MARKUP]["members"]}
    assert members == {"Cove": None, "Ring Lamp": None, "Sideboard": "Right"}

    page.get_by_role("button", name="Add a colour").click()
    page.get_by_role("listitem", name="Colour").get_by_role("button", name="Hide").click()
    page.get_by_role("button", name="Add an effect").click()
    page.get_by_role("button", name="Plasma").click()
    page.get_by_label("Speed").fill("0.2")
    page.get_by_label("Blend").select_option("screen")
    page.get_by_text("Transform", exact=True).click()
    page.get_by_label("Turn").fill("90")
    page.get_by_text("Adjust", exact=True).click()
    page.get_by_label("Saturation").fill("50")

    page.get_by_role("button", name="Add a binding").click()
    page.get_by_label("Part", exact=True).select_option("Beats")
    page.get_by_label("When low").fill("20")
    page.get_by_role("button", name="Bind", exact=True).click()
    expect(page.get_by_label("Opacity (bound)")).to_be_disabled()
    page.get_by_role("button", name="Add a binding").click()
    page.get_by_label("Drive").select_option("Effect: Speed")
    page.get_by_label("Sensor or entity").fill("sensor.washer")
    page.get_by_role("button", name="Bind", exact=True).click()
    plasma = page.get_by_role("listitem", name="Plasma")
    plasma.get_by_role("button", name="Move down").click()
    expect(page.get_by_role("listitem").last).to_contain_text("2 bindings")

    bottom, top = zones(engine)[MARKUP]["layers"]
    assert (top["source"]["type"], top["enabled"]) == ("color_fill", False)
    assert (bottom["blend"], bottom["adjust"]["saturation"]) == ("screen", 0.5)
    assert bottom["transform"]["rotation"] == pytest.approx(math.pi / 2)
    assert bottom["source"]["controls"]["speed"]["value"] == pytest.approx(0.2)
    assert bottom["source"]["control_bindings"]["speed"]["sensor"] == "sensor.washer"
    (binding,) = bottom["bindings"]
    assert (binding["source"]["band"], binding["map"]["target_min"]) == ("beat_pulse", 0.2)

    page.get_by_role("button", name="Unbind Effect: Speed").click()
    expect(plasma).to_contain_text("1 binding")
    page.get_by_role("button", name="Delete zone").click()
    page.get_by_role("button", name="Delete", exact=True).click()
    wait_until(lambda: list(zones(engine)) == ["Primary"])


def test_editing_a_saved_scene_changes_the_lights_and_not_the_scene(engine, studio):
    with DdpSink() as strip:
        config = {"host": strip.host, "port": strip.port, "led_count": 1}
        engine.call("add_device", driver="ddp", config=config)
        engine.call("add_layer", zone="Primary", color="red")
        engine.call("save_scene", name="Evening")
        engine.call("update_scene", scene="Evening", mutation_mode="live")
        engine.call("turn_on_scene", name="Evening", transition_s=0)
        saved = zones(engine)

        page = studio("layers")
        expect(page.get_by_text("Changes go to a copy")).to_be_visible()
        page.get_by_label("Colour", exact=True).last.fill("#0000ff")
        strip.wait_for_color((0, 0, 255))
    assert zones(engine, scene="Evening") == saved

    page.get_by_role("button", name="Save over Evening").click()
    page.get_by_role("button", name="Replace").click()
    expect(page.get_by_text("Saved “Evening”")).to_be_visible()
    assert zones(engine, scene="Evening")["Primary"]["layers"][0]["source"]["rgba"] == [0, 0, 1, 1]


def test_a_slider_does_not_bring_the_members_again(engine, studio):
    engine.call("add_demo_room")
    page, received = studio("layers"), []
    page.on("websocket", lambda socket: socket.on("framereceived", lambda f: received.append(f)))
    page.reload()
    expect(page.get_by_role("region", name="Zone")).to_contain_text("Cove")
    assert any('"members":[' in frame for frame in received)
    received.clear()
    page.get_by_label("Zone brightness").fill("0.5")
    page.get_by_label("Opacity").fill("25")
    expect(page.get_by_role("listitem")).to_contain_text("25%")
    assert zones(engine)["Primary"]["brightness"] == 0.5
    assert not any('"members":[' in frame for frame in received)
