"""Every action, through a real Home Assistant."""

import pytest

from tests.e2e.releases import on_each_release
from tests.e2e.test_home_assistant import (  # noqa: F401
    MASTER,
    STRIP,
    command,
    complaints,
    empty_home,
    home,
    wait_for_state,
    wait_for_strip,
    wled,
)
from tests.support.engine import Api
from tests.support.music import write_drums
from tests.support.pictures import add_asset, bands, saved

LAYER = {"zone": "Primary", "layer": "Top"}
STEPS = [
    ("set_effect", {"query": "plasma"}),
    ("step_control", {"entity_id": MASTER, "control": "speed", "steps": 1}),
    ("save_preset", {"name": "Quick"}),
    ("delete_preset", {"preset": "Quick"}),
    ("set_favorite", {"effect": "rainbow"}),
    ("next_effect", {"entity_id": MASTER}),
    ("save_palette", {"name": "Sea", "colors": ["blue", "teal"]}),
    ("add_layer", {"zone": "Primary", "name": "Top", "effect": "plasma"}),
    ("update_layer", LAYER | {"opacity": 0.5}),
    ("adjust_controls", LAYER | {"values": {"speed": {"kind": "float", "value": 0.25}}}),
    ("bind_control", LAYER | {"control": "speed", "sensor": "cpu_load"}),
    ("remove_layer", LAYER),
    ("show_asset", {"asset": "Photo"}),
    ("add_camera", {"entity_id": "camera.door"}),
    ("set_display_face", {"device": "Pump", "effect_id": "clock-face"}),
    ("create_zone", {"name": "Nook"}),
    ("clear_zone", {"zone": "Nook"}),
    ("delete_zone", {"zone": "Nook"}),
    ("save_playlist", {"name": "Two", "entries": [{"effect": "plasma"}, {"effect": "rainbow"}]}),
    ("start_playlist", {"playlist": "Two"}),
    ("next_in_playlist", {}),
    ("stop_playlist", {}),
    ("delete_playlist", {"playlist": "Two"}),
    ("activate_layout", {"layout": "Upstairs"}),
    ("set_audio_delay", {"delay_s": 0.1}),
    ("trigger", {"entity_id": STRIP}),
    ("identify_device", {"entity_id": STRIP, "duration_s": 1}),
    ("show_alert", {"entity_id": STRIP, "color": "red"}),
    ("clear_alert", {}),
    ("set_light", {"entity_id": STRIP, "color": "green"}),
    ("set_output_power", {"state": "running"}),
    ("set_brightness", {"brightness": 100}),
    ("create_scene", {"name": "Bare"}),
    ("delete_scene", {"scene": "Bare"}),
    ("set_color", {"color": "blue"}),
    ("save_scene", {"name": "Blue"}),
    ("activate_scene", {"name": "Blue"}),
]


@pytest.mark.long
@on_each_release
def test_every_action_works(home, wled):  # noqa: F811
    engine = Api.of(home.folder / "hypercolor")
    engine.call(
        "add_device", driver="virtual_display", name="Pump", config={"width": 32, "height": 32}
    )
    engine.call("create_layout", name="Upstairs")
    add_asset(engine, "Photo", saved(bands((255, 0, 0))))
    home.request("POST", "/api/states/camera.door", json={"state": "idle"})
    wait_for_state(home, "light.pump")

    actions = command(home, "get_services")["hypercolor"]
    music = {"kind": "file", "path": str(write_drums(home.folder / "drums.wav", seconds=1))}
    queries = [(name, {}) for name, each in actions.items() if not each["response"]["optional"]]
    steps = [("set_audio_source", music), *STEPS, *queries]
    assert {name for name, _ in steps} == set(actions)
    for name, data in steps:
        call = {"domain": "hypercolor", "service": name, "service_data": data}
        assert command(home, "call_service", **call, return_response=True)["response"], name
    wait_for_strip(wled, (0, 0, 255))
    assert complaints(home) == []
