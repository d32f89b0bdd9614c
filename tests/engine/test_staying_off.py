"""What was switched off stays dark, whatever else is going on."""

import pytest

from .helpers import BLACK, BLUE, GREEN, RED, hidden


@pytest.fixture
def bedroom(engine, desk):
    engine.call("create_zone", name="Bedroom", members=[{"device": "Desk"}])
    engine.call("set_light", zone="Bedroom", color="red")
    desk.wait_for_color(RED)


def test_only_an_alert_that_wakes_lights_a_zone_that_is_off(engine, desk, shelf, bedroom):
    engine.call("assign_leds", zone="Bedroom", members=[{"device": "Shelf", "last": 3}])
    engine.call("set_light", zone="Bedroom", on=False)
    reply = engine.call("show_alert", id="washer", color="blue", until_cleared=True)
    shelf.wait_for(lambda pixels: pixels == [BLACK] * 4 + [BLUE] * 8)
    assert set(desk.next_frames(2)[-1]) == {BLACK}
    assert hidden(reply) == {"Desk": "zone_off"}

    assert hidden(engine.call("show_alert", color="lime", priority=10, wake=True)) == {}
    desk.wait_for_color(GREEN)
    shelf.wait_for(lambda pixels: pixels == [GREEN] * 4 + [BLUE] * 8)


def test_a_zone_is_off_on_disk_before_the_reply(engine, desk, bedroom):
    engine.call("set_favorite", effect="plasma")  # Writes what is waiting.
    engine.call("set_light", zone="Bedroom", on=False)
    engine.kill()
    engine.start()
    assert set(desk.next_frames(2)[-1]) == {BLACK}


def test_a_cleared_alert_does_not_come_back_after_a_kill(engine, desk):
    engine.call("show_alert", id="leak", color="red", wake=True, until_cleared=True)
    engine.call("set_light", on=False)
    engine.call("clear_alert")
    engine.kill()
    engine.start()
    assert set(desk.next_frames(2)[-1]) == {BLACK}


@pytest.mark.parametrize(
    ("light", "command", "arguments"),
    [
        ({}, "set_light", {"on": False}),
        ({}, "set_output_power", {"state": "paused"}),
        ({"device": "Desk"}, "set_light", {"device": "Desk", "on": False}),
        ({"zone": "Bedroom"}, "set_light", {"zone": "Bedroom", "on": False}),
        ({"device": "Desk"}, "set_light", {"on": False, "transition_s": 0.2}),
    ],
)
def test_off_does_not_wait_for_a_slow_fade_to_off(engine, desk, bedroom, light, command, arguments):
    engine.call("set_light", **light, on=False, transition_s=1800)
    engine.call(command, **arguments)
    desk.wait_for_color(BLACK)


def test_switching_one_light_off_does_not_cut_the_fade_of_another(engine, desk, shelf, bedroom):
    engine.call("set_light", device="Desk", on=False, transition_s=1800)
    engine.call("set_light", device="Shelf", on=False)
    assert desk.next_frames(3)[-1][0][0] > 200


def test_a_playlist_of_scenes_leaves_off_a_lamp_that_a_person_switched_off(engine, desk, shelf):
    engine.call("set_color", color="red")
    engine.call("save_scene", name="Both")
    engine.call("set_color", color="blue")
    engine.call("set_light", device="Shelf", on=False)
    engine.call("save_scene", name="One")
    entries = [{"scene": "Both"}, {"scene": "One"}, {"effect": "plasma"}]
    engine.call("save_playlist", name="Party", entries=entries, transition_s=0)
    assert hidden(engine.call("start_playlist", playlist="Party")) == {}
    engine.call("set_light", device="Desk", on=False)
    turns = [sorted(hidden(engine.call("next_in_playlist"))) for _ in range(3)]
    assert turns == [["Desk", "Shelf"], ["Desk", "Shelf"], ["Desk"]]
    shelf.wait_for_color(RED)
    desk.wait_for_color(BLACK)


def test_a_playlist_of_scenes_keeps_the_brightness_that_a_person_set(engine, desk):
    for name, level in (("Bright", 100), ("Soft", 60)):
        engine.call("set_light", color="red", brightness=level)
        engine.call("save_scene", name=name)
    engine.call("save_playlist", name="Party", entries=[{"scene": "Bright"}, {"scene": "Soft"}])
    engine.call("start_playlist", playlist="Party")

    def next_brightness():
        engine.call("next_in_playlist")
        return engine.call("get_status")["brightness"]

    assert [next_brightness(), next_brightness()] == [60, 100]
    engine.call("set_brightness", brightness=0)
    assert [next_brightness(), next_brightness()] == [0, 0]


def test_leds_that_hold_their_picture_hold_their_zones_brightness(engine, desk, bedroom):
    engine.call("update_scene", scene="Default", unassigned_behavior="hold")
    engine.call("set_light", zone="Bedroom", brightness=50)
    dim = desk.wait_for(lambda pixels: pixels[0] != RED)
    engine.call("unassign_leds", members=[{"device": "Desk"}])
    engine.call("set_light", on=False)
    desk.wait_for_color(BLACK)
    engine.call("set_light", on=True)
    assert desk.wait_for(lambda pixels: pixels[0] != BLACK) == dim
