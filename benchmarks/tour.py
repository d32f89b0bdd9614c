"""A call of every command, in stories that each start from a set-up's whole look.

A story removes what it adds, so that it can be told again. A name with a dot in it is one of Home
Assistant's own actions.
"""

import base64
import io
from collections.abc import Iterator
from typing import Any, NamedTuple

from PIL import Image

from benchmarks.set_ups import LEDS, SetUp

UNTIMED = {
    "add_demo_room": "it does its work only once",
    "add_stream": "it waits for a camera's stream",
    "discover_devices": "it waits for answers from the network",
    "pair_device": "it needs hardware",
    "set_web_layer": "it starts Chromium, which `scripts/benchmark pages` measures",
}
# The steps that must read or write every scene, so that their work grows as the store does.
THROUGH_EVERY_SCENE = {
    *("export_setup", "remove_device, in every scene", "get_effect", "create_effect"),
    *("delete_effect", "delete_palette", "delete_asset", "delete_asset, forced"),
}


class Upload(NamedTuple):
    """Stands for the ID of an upload, which is made beforehand."""

    content: bytes


class Step(NamedTuple):
    """One call. Its figure is listed under the command and the note."""

    command: str
    arguments: dict[str, Any]
    note: str

    @property
    def label(self) -> str:
        return f"{self.command}, {self.note}" if self.note else self.command


def step(command: str, note: str = "", /, **arguments: Any) -> Step:
    """Return a step."""
    return Step(command, arguments, note)


def _picture() -> bytes:
    Image.linear_gradient("L").convert("RGB").save(file := io.BytesIO(), "PNG")
    return file.getvalue()


_PICTURE = _picture()
_PICTURE_TEXT = base64.b64encode(_PICTURE).decode()
_PAGE = b"<head><title>Tour page</title></head><body><script></script></body>"
_DEVICE, _PRIMARY = {"device": "Device 1"}, {"zone": "Primary"}
_LAYER = {**_PRIMARY, "layer": "Layer 1"}
_FORMULA = "palette(x + t)"

_READS = """
    diagnose export_setup get_audio_meter get_audio_state get_devices get_input_settings get_layout
    get_led_positions get_lights get_placements get_preview get_report get_scene get_sensor_data
    get_status list_audio_inputs list_commands list_drivers list_effects list_favorites list_holders
    list_layouts list_monitors list_palettes list_presets list_scene_looks list_scenes list_sensors
    rescan_effects wait_for_bulb_colors wait_for_changes wait_for_led_colors
"""
_SLIDERS = [
    step("set_brightness", brightness=60),
    step("set_light", "one device", **_DEVICE, brightness=40),
    step("set_light", "a control", controls={"speed": 0.3}),
    step("adjust_controls", **_LAYER, values={"speed": {"kind": "float", "value": 0.7}}),
    step("update_layer", **_LAYER, opacity=0.3),
    step("update_layer", "brief", **_LAYER, opacity=0.4, brief=True),
    step("update_zone", **_PRIMARY, brightness=0.8),
    step("step_control", control="speed", steps=1),
]
_LOOKS = [
    step("add_layer", **_PRIMARY, effect="plasma", name="Extra"),
    step("bind_control", **_PRIMARY, layer="Extra", control="speed", sensor="tour"),
    step("set_values", values={"tour": 40}),
    step("remove_layer", **_PRIMARY, layer="Extra"),
    step("show_alert", id="tour", color="blue"),
    step("clear_alert", id="tour"),
    step("identify_device", **_DEVICE, duration_s=1),
    step("trigger"),
    step("set_cover_art", picture=_PICTURE_TEXT),
    step("set_output_power", "off", state="paused"),
    step("set_output_power", "on", state="running"),
    step("set_effect", query="plasma"),
    step("next_effect"),
    step("set_color", color="red"),
    step("clear_zone", **_PRIMARY),
]
_ZONES = [
    step("create_zone", name="Tour zone", members=[_DEVICE]),
    step("assign_leds", zone="Tour zone", members=[{"device": "Device 0"}]),
    step("unassign_leds", members=[_DEVICE]),
    step("delete_zone", zone="Tour zone"),
]
_SCENES = [
    step("save_scene", name="Tour saved"),
    step("create_scene", name="Tour empty"),
    step("rename_scene", scene="Tour empty", name="Tour renamed"),
    step("update_scene", scene="Tour renamed", activation_brightness=0.5),
    step("activate_scene", name="Tour renamed"),
    step("turn_on_scene", name="Scene 1"),
    step("leave_scene"),
    step("delete_scene", scene="Tour renamed"),
    step("delete_scene", scene="Tour saved"),
]
_LIBRARY = [
    step("save_palette", name="Tour palette", colors=["red", "blue"]),
    step("delete_palette", name="Tour palette"),
    step("save_preset", name="Tour preset", effect="plasma", controls={"speed": 0.2}),
    step("set_favorite", effect="Tour preset"),
    step("delete_preset", preset="Tour preset"),
    step("preview_formula", color=_FORMULA),
    step("create_effect", name="Tour effect", description="A ramp.", color=_FORMULA),
    step("get_effect", effect="Tour effect"),
    step("get_thumbnail", effect="Tour effect"),
    step("delete_effect", effect="Tour effect"),
    step("install_page", filename="tour.html", upload_id=Upload(_PAGE)),
    step("remove_page", effect="tour.html"),
    step("save_playlist", name="Tour", entries=[{"scene": "Scene 1"}, {"effect": "plasma"}]),
    step("update_playlist", playlist="Tour", seconds=600),
    step("list_playlists"),
    step("start_playlist", playlist="Tour"),
    step("next_in_playlist"),
    step("stop_playlist"),
    step("delete_playlist", playlist="Tour"),
]
_MEDIA = [
    step("upload_chunk", upload_id=Upload(_PICTURE), offset=0, data=_PICTURE_TEXT),
    step("cancel_upload", upload_id=Upload(_PICTURE)),
    step("add_asset", upload_id=Upload(_PICTURE), name="Tour picture"),
    step("add_camera", entity_id="camera.tour", name="Tour camera"),
    step("feed_camera", entity_id="camera.tour", picture=_PICTURE_TEXT),
    step("list_assets"),
    step("get_asset_picture", asset="Tour picture"),
    step("rename_asset", asset="Tour picture", name="Tour photo"),
    step("show_asset", asset="Tour photo"),
    step("delete_asset", asset="Tour camera"),
    step("delete_asset", "forced", asset="Tour photo", force=True),
    step("set_media_limits", max_video_producers=3),
    step("set_floor_plan", upload_id=Upload(_PICTURE)),
    step("get_floor_plan"),
    step("remove_floor_plan"),
]
_SCREEN = {"driver": "virtual_display", "config": {"width": 240, "height": 240}}
_DISPLAY = {"device": "Tour display"}
_DEVICES = [
    step("probe_device", **_SCREEN),
    step("add_device", **_SCREEN, name="Tour display"),
    step("update_device", **_DISPLAY, settings={"trim": 80}),
    step("set_display_face", **_DISPLAY, effect_id="clock-face"),
    step("pick_face", **_DISPLAY, face="clock-face"),
    step("list_displays"),
    step("get_display_picture", **_DISPLAY),
    step("set_entities", entities={"sensor.tour": {"state": "21"}}),
    step("report_bulbs", bulbs=[]),
    step("remove_device", **_DISPLAY),
]
_POINTS = "x,y\n" + "".join(f"{led},{led % 7}\n" for led in range(LEDS))
_LAYOUTS = [
    step("create_layout", name="Tour layout"),
    step("place_devices", devices=[{**_DEVICE, "pieces": [{"size": {"x": 0.5, "y": 0.1}}]}]),
    step("import_layout", filename="tour.csv", content=_POINTS, **_DEVICE, apply=True),
    step("activate_layout", layout="Default"),
    step("delete_layout", layout="Tour layout"),
]
# Switching an input on would need its hardware.
_INPUTS = [
    step("set_audio_source", kind="none"),
    step("set_audio_delay", delay_s=0.1),
    step("set_screen_capture", enabled=False),
    step("set_input_capture", enabled=False),
    step("set_ddp_receiver", enabled=False),
    step("set_flash_limit", enabled=True),
]


def stories(set_up: SetUp) -> list[list[Step]]:
    """Return the whole tour."""
    numbers, master = range(set_up.devices), "light.hypercolor"
    each = [{"device": f"Device {n}", "color": f"#ff{n % 256:02x}00"} for n in numbers]
    lights = [f"light.device_{number}" for number in numbers]
    home_assistant = [
        step("light.turn_on", "brightness", entity_id=master, brightness=100),
        step("light.turn_on", "one device", entity_id=lights[1], brightness=100),
        step("light.turn_on", "colour", entity_id=master, rgb_color=[0, 0, 255]),
        step("light.turn_on", "effect", entity_id=master, effect="Plasma"),
        step("light.turn_on", "every device", entity_id=lights, rgb_color=[0, 255, 0]),
        step("light.turn_off", entity_id=master),
        step("scene.turn_on", entity_id="scene.hypercolor_scene_1"),
    ]
    return [
        [step(command) for command in _READS.split()],
        [*_SLIDERS, step("set_lights", "every device", lights=each)],
        *(_LOOKS, _ZONES, _SCENES, _LIBRARY, _MEDIA, _DEVICES, _LAYOUTS, _INPUTS, home_assistant),
    ]


def removals(set_up: SetUp) -> Iterator[list[Step]]:
    """Yield stories that can each be told only once, after the tour."""
    for number in range(set_up.devices):
        yield [step("remove_device", "in every scene", device=f"Device {number}")]
