"""Which of the engine's commands are actions. Their descriptions are generated from this."""

from typing import Literal, NamedTuple

# What a command is run for when the action has a target:
#   engine  once for each engine that has a light in it
#   cover   the same, with the targeted zones and devices as its `zones` and `devices`
#   light   each light
#   step    the same, but a master light alone, whose step already moves the others
#   zone    each zone, and the primary zone for a master light
#   device  each device
#   place   each device, and the centre for a master light
type Reach = Literal["engine", "cover", "light", "step", "zone", "device", "place"]


class Action(NamedTuple):
    """An action's icon, how it takes a target if it does, and whether it only reads."""

    icon: str
    reach: Reach | None = None
    is_query: bool = False


ACTIONS = {
    "set_effect": Action("creation"),
    "set_color": Action("palette"),
    "set_brightness": Action("brightness-6"),
    "set_output_power": Action("power"),
    "set_light": Action("lightbulb-on", "light"),
    "next_effect": Action("skip-next", "step"),
    "step_control": Action("plus-minus-variant", "step"),
    "show_alert": Action("alarm-light", "cover"),
    "clear_alert": Action("alarm-light-off", "engine"),
    "trigger": Action("motion-sensor", "place"),
    "identify_device": Action("crosshairs-question", "device"),
    "set_display_face": Action("clock-digital", "device"),
    "show_asset": Action("image", "cover"),
    "add_camera": Action("cctv"),
    "add_layer": Action("layers-plus", "zone"),
    "update_layer": Action("layers-edit", "zone"),
    "remove_layer": Action("layers-minus", "zone"),
    "adjust_controls": Action("tune", "zone"),
    "bind_control": Action("link-variant", "zone"),
    "clear_zone": Action("layers-remove", "zone"),
    "create_zone": Action("shape-rectangle-plus"),
    "delete_zone": Action("vector-square-remove"),
    "activate_scene": Action("play-box-outline"),
    "save_scene": Action("content-save"),
    "create_scene": Action("plus-box-outline"),
    "delete_scene": Action("delete"),
    "save_preset": Action("bookmark-plus"),
    "delete_preset": Action("bookmark-remove"),
    "set_favorite": Action("star"),
    "save_palette": Action("palette-swatch"),
    "save_playlist": Action("playlist-edit"),
    "delete_playlist": Action("playlist-remove"),
    "start_playlist": Action("playlist-play"),
    "next_in_playlist": Action("skip-forward"),
    "stop_playlist": Action("stop"),
    "activate_layout": Action("sofa"),
    "set_audio_source": Action("music"),
    "set_audio_delay": Action("timer-music"),
    "get_status": Action("information-outline", is_query=True),
    "list_effects": Action("format-list-bulleted", is_query=True),
    "list_presets": Action("bookmark-multiple", is_query=True),
    "list_playlists": Action("playlist-music", is_query=True),
    "list_assets": Action("image-multiple", is_query=True),
    "list_scenes": Action("palette-swatch-outline", is_query=True),
    "get_devices": Action("led-strip-variant", is_query=True),
    "get_layout": Action("floor-plan", is_query=True),
    "get_audio_state": Action("waveform", is_query=True),
    "get_sensor_data": Action("gauge", is_query=True),
    "diagnose": Action("stethoscope", is_query=True),
}
