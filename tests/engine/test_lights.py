"""Power, own looks, and restoring snapshots."""

from itertools import permutations

import pytest

from tests.engine.helpers import BLACK, BLUE, GREEN, RED, hidden, is_colorful


def lights(engine):
    view = engine.call("get_lights")
    return {None: view["output"]["light"]} | {key: d["light"] for key, d in view["devices"].items()}


def restore_call(device, light):
    """Return what Home Assistant sends to bring a light back."""
    call = {"device": device} if device else {}
    if not light["on"]:
        return call | {"on": False}
    tone = {"kelvin": light["kelvin"]} if light["kelvin"] else {"color": bytes(light["rgb"]).hex()}
    return call | {
        "on": True,
        "brightness": light["brightness"],
        "effect": light["effect"] or "off",
        **tone,
    }


def test_a_device_s_light_changes_that_device_alone(engine, desk, shelf):
    engine.call("set_color", color="red")
    engine.call("set_light", device="Desk", brightness=60)
    desk.wait_for_color((83, 0, 0))
    reply = engine.call("set_light", device="Desk", color="blue")
    assert reply["light"] == {
        "rgbw": None,
        "on": True,
        "brightness": 60,
        "rgb": [0, 0, 255],
        "kelvin": None,
        "effect": None,
    }
    desk.wait_for_color((0, 0, 83))
    assert hidden(engine.call("get_status")) == {"Desk": "covered"}
    engine.call("set_light", device="Desk", on=False)
    desk.wait_for_color(BLACK)
    assert shelf.next_frames(1) == [[RED] * 12]
    assert hidden(engine.call("set_color", color="lime")) == {"Desk": "off"}
    shelf.wait_for_color(GREEN)
    assert desk.next_frames(1) == [[BLACK] * 12]


@pytest.mark.parametrize(
    ("command", "arguments"),
    [
        ("set_light", {"on": True}),
        ("set_output_power", {"state": "running"}),
        ("set_color", {"color": "red"}),
        ("set_effect", {"query": "solid_color", "controls": {"color": "red"}}),
        ("turn_on_scene", {"name": "Default", "transition_s": 0}),
    ],
)
def test_one_device_lights_alone_until_output_is_resumed(engine, desk, shelf, command, arguments):
    engine.call("set_color", color="red")
    engine.call("set_light", on=False)
    assert not any(light["on"] for light in lights(engine).values())
    desk.wait_for_color(BLACK)
    assert hidden(engine.call("set_light", device="Desk", on=True)) == {"Shelf": "off"}
    desk.wait_for_color(RED)
    assert shelf.next_frames(1) == [[BLACK] * 12]
    assert hidden(engine.call(command, **arguments) | engine.call("get_status")) == {}
    shelf.wait_for_color(RED)


def test_a_device_s_own_off_outlasts_the_master(engine, desk, shelf):
    engine.call("set_color", color="red")
    engine.call("set_light", device="Shelf", on=False)
    engine.call("set_light", on=False)
    assert hidden(engine.call("set_light", on=True)) == {"Shelf": "off"}
    engine.call("set_light", device="Desk", on=False)
    engine.call("set_output_power", state="paused")
    assert hidden(engine.call("set_color", color="red")) == {"Desk": "off", "Shelf": "off"}
    engine.call("set_light", on=False)
    # Nothing at all would light, so the master's switch turns them all on.
    assert hidden(engine.call("set_light", on=True)) == {}
    shelf.wait_for_color(RED)


def test_turning_everything_off_is_undone_by_resuming(engine, desk, shelf):
    engine.call("set_color", color="blue")
    offs = [{"device": "Desk", "on": False}, {"on": False}, {"device": "Shelf", "on": False}]
    engine.call("set_lights", lights=offs)
    engine.call("set_light", device="Desk", on=True)
    assert hidden(engine.call("set_light", on=True, kelvin=2700, transition_s=45)) == {
        "Shelf": "off"
    }
    assert hidden(engine.call("set_color", color="red")) == {}
    shelf.wait_for_color(RED)


@pytest.mark.parametrize(
    ("command", "arguments", "color"),
    [
        ("set_light", {"device": "Desk", "effect": "Follow scene"}, RED),
        ("activate_scene", {"name": "Default", "transition_ms": 0}, RED),
        ("set_color", {"color": "blue"}, BLUE),
        ("set_light", {"color": "blue"}, BLUE),
        ("clear_zone", {"zone": "Primary"}, BLACK),
    ],
)
def test_what_ends_an_own_look(engine, desk, command, arguments, color):
    engine.call("set_color", color="red")
    engine.call("set_light", device="Desk", effect="rainbow")
    engine.call("set_light", brightness=100, on=True)
    desk.wait_for(is_colorful)
    engine.call(command, **arguments)
    desk.wait_for_color(color)
    assert lights(engine)[desk.id]["effect"] == "Follow scene"


def test_on_with_nothing_to_show_gives_light(engine, desk):
    engine.call("set_brightness", brightness=0)
    engine.call("set_light", on=True)
    desk.wait_for_color((255, 255, 255))


def test_effect_wins_over_color_and_off_returns_to_it(engine, desk):
    light = engine.call("set_light", effect="Plasma", color="blue")["light"]
    assert (light["effect"], light["rgb"]) == ("Plasma", [0, 0, 255])
    desk.wait_for(is_colorful)
    engine.call("set_light", effect="off")
    desk.wait_for_color(BLUE)


@pytest.mark.parametrize("target", [{}, {"device": "Desk"}])
def test_during_an_effect_a_drifting_white_is_only_remembered(engine, desk, target):
    engine.call("set_light", effect="rainbow", **target)
    for who in ({}, target):
        engine.call("set_light", kelvin=2700, transition_s=45, **who)
    light = lights(engine)[desk.id if target else None]
    assert (light["effect"], light["kelvin"]) == ("Rainbow", 2700)
    light = engine.call("set_light", kelvin=3000, **target)["light"]
    assert (light["effect"], light["kelvin"]) == (None, 3000)
    desk.wait_for(
        lambda pixels: (
            len(set(pixels)) == 1 and 255 == pixels[0][0] > pixels[0][1] > pixels[0][2] > 0
        )
    )
    engine.call("set_color", color="red")
    assert lights(engine)[desk.id]["kelvin"] is None


def test_a_snapshot_restores_in_any_order(engine, desk, shelf, add_strip):
    add_strip("Porch")
    engine.call("set_effect", query="plasma", controls={"speed": 0.2, "palette": "Ember"})
    engine.call("set_light", device="Desk", kelvin=2700, brightness=40)
    engine.call("set_light", device="Shelf", on=False)
    snapshot = lights(engine)
    assert snapshot[None]["effect"] == "Plasma (palette=Ember, speed=0.2)"
    for order in permutations(snapshot):
        engine.call("set_color", color="red", brightness=30)
        for device in list(snapshot)[1:]:
            engine.call("set_light", device=device, effect="comet", brightness=90)
        for device in order:
            engine.call("set_light", **restore_call(device, snapshot[device]))
        restored = lights(engine)
        assert not restored.pop(shelf.id)["on"]
        assert restored == {key: light for key, light in snapshot.items() if key != shelf.id}


def test_a_restore_from_dark_lights_only_the_devices_that_it_names(engine, desk, shelf):
    engine.call("set_color", color="red")
    snapshot = lights(engine)
    engine.call("set_output_power", state="paused")
    calls = [restore_call(device, snapshot[device]) for device in (desk.id, None)]
    assert hidden(engine.call("set_lights", lights=calls)) == {"Shelf": "off"}
    desk.wait_for_color(RED)


def test_a_transition_fades_to_off(engine, desk):
    engine.call("set_color", color="red")
    desk.wait_for_color(RED)
    engine.call("set_light", on=False, transition_s=0.6)
    desk.wait_for(lambda pixels: 0 < pixels[0][0] < 200)
    desk.wait_for_color(BLACK)


def test_a_saved_scene_is_in_the_master_s_effect_list(engine, desk, shelf):
    engine.call("set_color", color="red")
    engine.call("set_light", device="Shelf", color="blue")
    engine.call("save_scene", name="Evening")
    engine.call("save_scene", name="Plasma")
    assert engine.call("get_lights")["output"]["saved_looks"] == ["Evening"]
    engine.call("set_color", color="lime")
    assert engine.call("set_light", effect="Evening")["light"]["effect"] == "Evening"
    desk.wait_for_color(RED)
    shelf.wait_for_color(BLUE)
    assert engine.call("set_light", color="lime")["light"]["effect"] is None
    # A restore brings back the scene's look, and leaves each device to its own call.
    engine.call("set_light", effect="Evening", color="red")
    shelf.wait_for_color(RED)
    assert engine.call("set_light", effect="Plasma")["light"]["effect"] == "Plasma"
    assert engine.call("get_status")["effect"]["id"] == "plasma"


def test_rgbw_is_reported_as_given(engine, add_strip):
    strip = add_strip("White", rgbw=True)
    assert engine.call("set_light", device="White", rgbw=[128, 0, 0, 128])["light"]["rgbw"] == [
        128,
        0,
        0,
        128,
    ]
    strip.wait_for_color((56, 0, 0, 56))


def test_a_zone_s_light_outlasts_a_change_of_scene(engine, desk):
    zone = engine.call("create_zone", name="Edge", members=[{"device": "Desk"}])["zone"]["id"]
    engine.call("set_light", zone="Edge", kelvin=2700)
    assert engine.call("get_lights")["zones"][zone]["light"]["kelvin"] == 2700
    engine.call("create_scene", name="Other")
    engine.call("activate_scene", name="Other")
    assert engine.call("get_lights")["zones"] == {zone: {"name": "Edge", "light": None}}
