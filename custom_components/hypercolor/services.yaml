# Written by scripts/update-docs.
set_effect:
  fields:
    query:
      selector:
        text: {}
      required: true
    controls:
      selector:
        object: {}
      example: '{"speed": 0.3}'
    transition:
      selector:
        object: {}
    config_entry_id:
      selector:
        config_entry:
          integration: hypercolor
set_color:
  fields:
    color:
      selector:
        text: {}
      required: true
    brightness:
      selector:
        number:
          mode: box
          step: 1
          min: 0
          max: 100
          unit_of_measurement: '%'
    config_entry_id:
      selector:
        config_entry:
          integration: hypercolor
set_brightness:
  fields:
    brightness:
      selector:
        number:
          mode: box
          step: 1
          min: 0
          max: 100
          unit_of_measurement: '%'
      required: true
    config_entry_id:
      selector:
        config_entry:
          integration: hypercolor
set_output_power:
  fields:
    state:
      selector:
        select:
          translation_key: set_output_power_state
          options:
          - running
          - paused
      required: true
    config_entry_id:
      selector:
        config_entry:
          integration: hypercolor
set_light:
  target:
    entity:
      integration: hypercolor
      domain: light
  fields:
    device:
      selector:
        text: {}
    zone:
      selector:
        text: {}
    brightness:
      selector:
        number:
          mode: box
          step: any
          min: 0
          max: 100
          unit_of_measurement: '%'
    color:
      selector:
        text: {}
    kelvin:
      selector:
        number:
          mode: box
          step: 1
          min: 1500
          max: 10000
    rgbw:
      selector:
        object: {}
    effect:
      selector:
        text: {}
    controls:
      selector:
        object: {}
      example: '{"speed": 0.3}'
    transition_s:
      selector:
        number:
          mode: box
          step: any
          min: 0
          max: 6553
          unit_of_measurement: s
    config_entry_id:
      selector:
        config_entry:
          integration: hypercolor
next_effect:
  target:
    entity:
      integration: hypercolor
      domain: light
  fields:
    device:
      selector:
        text: {}
    zone:
      selector:
        text: {}
    backwards:
      selector:
        boolean: {}
    config_entry_id:
      selector:
        config_entry:
          integration: hypercolor
step_control:
  target:
    entity:
      integration: hypercolor
      domain: light
  fields:
    device:
      selector:
        text: {}
    zone:
      selector:
        text: {}
    control:
      selector:
        select:
          translation_key: step_control_control
          options:
          - speed
          - intensity
      required: true
    steps:
      selector:
        number:
          mode: box
          step: any
          min: -8
          max: 8
      required: true
    config_entry_id:
      selector:
        config_entry:
          integration: hypercolor
show_alert:
  target:
    entity:
      integration: hypercolor
      domain: light
  fields:
    id:
      selector:
        text: {}
    color:
      selector:
        text: {}
    effect:
      selector:
        text: {}
    controls:
      selector:
        object: {}
      example: '{"speed": 0.3}'
    asset:
      selector:
        text: {}
    bind:
      selector:
        object: {}
    style:
      selector:
        select:
          translation_key: show_alert_style
          options:
          - steady
          - pulse
          - blink
    brightness:
      selector:
        number:
          mode: box
          step: any
          min: 1
          max: 100
          unit_of_measurement: '%'
    zones:
      selector:
        text:
          multiple: true
    devices:
      selector:
        text:
          multiple: true
    leds:
      selector:
        object: {}
    duration_s:
      selector:
        number:
          mode: box
          step: any
          min: 0.1
          max: 604800
          unit_of_measurement: s
    until_cleared:
      selector:
        boolean: {}
    priority:
      selector:
        number:
          mode: box
          step: 1
          min: 0
          max: 100
    wake:
      selector:
        boolean: {}
    config_entry_id:
      selector:
        config_entry:
          integration: hypercolor
clear_alert:
  target:
    entity:
      integration: hypercolor
      domain: light
  fields:
    id:
      selector:
        text: {}
    config_entry_id:
      selector:
        config_entry:
          integration: hypercolor
trigger:
  target:
    entity:
      integration: hypercolor
      domain: light
  fields:
    x:
      selector:
        number:
          mode: box
          step: any
          min: 0
          max: 1
    y:
      selector:
        number:
          mode: box
          step: any
          min: 0
          max: 1
    device:
      selector:
        text: {}
    led:
      selector:
        number:
          mode: box
          step: 1
          min: 0
    strength:
      selector:
        number:
          mode: box
          step: any
          min: 0
          max: 1
    config_entry_id:
      selector:
        config_entry:
          integration: hypercolor
identify_device:
  target:
    entity:
      integration: hypercolor
      domain: light
  fields:
    device:
      selector:
        text: {}
    segment:
      selector:
        text: {}
    mark_first:
      selector:
        boolean: {}
    duration_s:
      selector:
        number:
          mode: box
          step: any
          min: 0.5
          max: 60
          unit_of_measurement: s
    config_entry_id:
      selector:
        config_entry:
          integration: hypercolor
set_display_face:
  target:
    entity:
      integration: hypercolor
      domain: light
  fields:
    device:
      selector:
        text: {}
    effect_id:
      selector:
        text: {}
    clear:
      selector:
        boolean: {}
    scope:
      selector:
        select:
          translation_key: set_display_face_scope
          options:
          - default
          - scene
    controls:
      selector:
        object: {}
      example: '{"speed": 0.3}'
    config_entry_id:
      selector:
        config_entry:
          integration: hypercolor
show_asset:
  target:
    entity:
      integration: hypercolor
      domain: light
  fields:
    asset:
      selector:
        text: {}
      required: true
    zones:
      selector:
        text:
          multiple: true
    devices:
      selector:
        text:
          multiple: true
    fit:
      selector:
        select:
          translation_key: show_asset_fit
          options:
          - contain
          - cover
          - stretch
          - tile
          - mirror
    playback:
      selector:
        object: {}
    transition_s:
      selector:
        number:
          mode: box
          step: any
          min: 0
          max: 6553
          unit_of_measurement: s
    config_entry_id:
      selector:
        config_entry:
          integration: hypercolor
add_camera:
  fields:
    entity_id:
      selector:
        entity:
          domain: camera
      required: true
    name:
      selector:
        text: {}
    config_entry_id:
      selector:
        config_entry:
          integration: hypercolor
add_layer:
  target:
    entity:
      integration: hypercolor
      domain: light
  fields:
    zone:
      selector:
        text: {}
    effect:
      selector:
        text: {}
    color:
      selector:
        text: {}
    controls:
      selector:
        object: {}
      example: '{"speed": 0.3}'
    asset:
      selector:
        text: {}
    playback:
      selector:
        object: {}
    screen_region:
      selector:
        object: {}
    name:
      selector:
        text: {}
    blend:
      selector:
        select:
          translation_key: add_layer_blend
          options: &id001
          - replace
          - alpha
          - add
          - screen
          - multiply
          - overlay
          - soft_light
          - color_dodge
          - difference
          - tint
          - luma_reveal
    opacity:
      selector:
        number:
          mode: box
          step: any
          min: 0
          max: 1
    transform:
      selector:
        object: {}
    adjust:
      selector:
        object: {}
    bindings:
      selector:
        object: {}
    enabled:
      selector:
        boolean: {}
    index:
      selector:
        number:
          mode: box
          step: 1
          min: 0
          max: 64
    transition_s:
      selector:
        number:
          mode: box
          step: any
          min: 0
          max: 6553
          unit_of_measurement: s
    config_entry_id:
      selector:
        config_entry:
          integration: hypercolor
update_layer:
  target:
    entity:
      integration: hypercolor
      domain: light
  fields:
    zone:
      selector:
        text: {}
    layer:
      selector:
        text: {}
      required: true
    effect:
      selector:
        text: {}
    color:
      selector:
        text: {}
    controls:
      selector:
        object: {}
      example: '{"speed": 0.3}'
    asset:
      selector:
        text: {}
    playback:
      selector:
        object: {}
    screen_region:
      selector:
        object: {}
    name:
      selector:
        text: {}
    blend:
      selector:
        select:
          translation_key: update_layer_blend
          options: *id001
    opacity:
      selector:
        number:
          mode: box
          step: any
          min: 0
          max: 1
    transform:
      selector:
        object: {}
    adjust:
      selector:
        object: {}
    bindings:
      selector:
        object: {}
    enabled:
      selector:
        boolean: {}
    index:
      selector:
        number:
          mode: box
          step: 1
          min: 0
          max: 64
    transition_s:
      selector:
        number:
          mode: box
          step: any
          min: 0
          max: 6553
          unit_of_measurement: s
    brief:
      selector:
        boolean: {}
    config_entry_id:
      selector:
        config_entry:
          integration: hypercolor
remove_layer:
  target:
    entity:
      integration: hypercolor
      domain: light
  fields:
    zone:
      selector:
        text: {}
    layer:
      selector:
        text: {}
      required: true
    transition_s:
      selector:
        number:
          mode: box
          step: any
          min: 0
          max: 6553
          unit_of_measurement: s
    config_entry_id:
      selector:
        config_entry:
          integration: hypercolor
adjust_controls:
  target:
    entity:
      integration: hypercolor
      domain: light
  fields:
    zone:
      selector:
        text: {}
    layer:
      selector:
        text: {}
      required: true
    values:
      selector:
        object: {}
      example: '{"speed": {"kind": "float", "value": 0.3}}'
    clear_bindings:
      selector:
        text:
          multiple: true
    config_entry_id:
      selector:
        config_entry:
          integration: hypercolor
bind_control:
  target:
    entity:
      integration: hypercolor
      domain: light
  fields:
    zone:
      selector:
        text: {}
    layer:
      selector:
        text: {}
      required: true
    control:
      selector:
        text: {}
      required: true
    sensor:
      selector:
        text: {}
      required: true
    sensor_min:
      selector:
        number:
          mode: box
          step: any
          min: -1000000000000.0
          max: 1000000000000.0
    sensor_max:
      selector:
        number:
          mode: box
          step: any
          min: -1000000000000.0
          max: 1000000000000.0
    target_min:
      selector:
        number:
          mode: box
          step: any
          min: -1000000000000.0
          max: 1000000000000.0
    target_max:
      selector:
        number:
          mode: box
          step: any
          min: -1000000000000.0
          max: 1000000000000.0
    deadband:
      selector:
        number:
          mode: box
          step: any
          min: 0
    smoothing:
      selector:
        number:
          mode: box
          step: any
          min: 0
          max: 0.99
    config_entry_id:
      selector:
        config_entry:
          integration: hypercolor
clear_zone:
  target:
    entity:
      integration: hypercolor
      domain: light
  fields:
    zone:
      selector:
        text: {}
    config_entry_id:
      selector:
        config_entry:
          integration: hypercolor
create_zone:
  fields:
    name:
      selector:
        text: {}
      required: true
    members:
      selector:
        object: {}
    description:
      selector:
        text: {}
    color:
      selector:
        text: {}
    config_entry_id:
      selector:
        config_entry:
          integration: hypercolor
delete_zone:
  fields:
    zone:
      selector:
        text: {}
      required: true
    config_entry_id:
      selector:
        config_entry:
          integration: hypercolor
activate_scene:
  fields:
    name:
      selector:
        text: {}
      required: true
    transition_ms:
      selector:
        number:
          mode: box
          step: 1
          min: 0
          max: 10000
          unit_of_measurement: ms
    config_entry_id:
      selector:
        config_entry:
          integration: hypercolor
save_scene:
  fields:
    name:
      selector:
        text: {}
      required: true
    description:
      selector:
        text: {}
    overwrite:
      selector:
        boolean: {}
    config_entry_id:
      selector:
        config_entry:
          integration: hypercolor
create_scene:
  fields:
    name:
      selector:
        text: {}
      required: true
    description:
      selector:
        text: {}
    enabled:
      selector:
        boolean: {}
    mutation_mode:
      selector:
        select:
          translation_key: create_scene_mutation_mode
          options:
          - live
          - snapshot
    config_entry_id:
      selector:
        config_entry:
          integration: hypercolor
delete_scene:
  fields:
    scene:
      selector:
        text: {}
      required: true
    config_entry_id:
      selector:
        config_entry:
          integration: hypercolor
save_preset:
  fields:
    name:
      selector:
        text: {}
      required: true
    effect:
      selector:
        text: {}
    controls:
      selector:
        object: {}
      example: '{"speed": 0.3}'
    overwrite:
      selector:
        boolean: {}
    config_entry_id:
      selector:
        config_entry:
          integration: hypercolor
delete_preset:
  fields:
    preset:
      selector:
        text: {}
      required: true
    config_entry_id:
      selector:
        config_entry:
          integration: hypercolor
set_favorite:
  fields:
    effect:
      selector:
        text: {}
      required: true
    favorite:
      selector:
        boolean: {}
    config_entry_id:
      selector:
        config_entry:
          integration: hypercolor
save_palette:
  fields:
    name:
      selector:
        text: {}
      required: true
    colors:
      selector:
        text:
          multiple: true
      required: true
    overwrite:
      selector:
        boolean: {}
    config_entry_id:
      selector:
        config_entry:
          integration: hypercolor
save_playlist:
  fields:
    name:
      selector:
        text: {}
      required: true
    entries:
      selector:
        object: {}
      required: true
    seconds:
      selector:
        number:
          mode: box
          step: any
          min: 1
          max: 604800
    beats:
      selector:
        number:
          mode: box
          step: 1
          min: 1
          max: 4096
    shuffle:
      selector:
        boolean: {}
    transition_s:
      selector:
        number:
          mode: box
          step: any
          min: 0
          max: 600
          unit_of_measurement: s
    overwrite:
      selector:
        boolean: {}
    config_entry_id:
      selector:
        config_entry:
          integration: hypercolor
delete_playlist:
  fields:
    playlist:
      selector:
        text: {}
      required: true
    config_entry_id:
      selector:
        config_entry:
          integration: hypercolor
start_playlist:
  fields:
    playlist:
      selector:
        text: {}
      required: true
    config_entry_id:
      selector:
        config_entry:
          integration: hypercolor
next_in_playlist:
  fields:
    config_entry_id:
      selector:
        config_entry:
          integration: hypercolor
stop_playlist:
  fields:
    config_entry_id:
      selector:
        config_entry:
          integration: hypercolor
activate_layout:
  fields:
    layout:
      selector:
        text: {}
      required: true
    config_entry_id:
      selector:
        config_entry:
          integration: hypercolor
set_audio_source:
  fields:
    kind:
      selector:
        select:
          translation_key: set_audio_source_kind
          options:
          - none
          - device
          - pulse
          - sendspin
          - snapcast
          - url
          - file
      required: true
    name:
      selector:
        text: {}
    host:
      selector:
        text: {}
    port:
      selector:
        number:
          mode: box
          step: 1
          min: 1
          max: 65535
    url:
      selector:
        text: {}
    path:
      selector:
        text: {}
    delay_s:
      selector:
        number:
          mode: box
          step: any
          min: 0
          max: 5
          unit_of_measurement: s
    config_entry_id:
      selector:
        config_entry:
          integration: hypercolor
set_audio_delay:
  fields:
    delay_s:
      selector:
        number:
          mode: box
          step: any
          min: 0
          max: 5
          unit_of_measurement: s
      required: true
    config_entry_id:
      selector:
        config_entry:
          integration: hypercolor
get_status:
  fields:
    config_entry_id:
      selector:
        config_entry:
          integration: hypercolor
list_effects:
  fields:
    category:
      selector:
        select:
          translation_key: list_effects_category
          options:
          - ambient
          - audio
          - generative
          - particle
          - scenic
          - interactive
          - fun
          - source
          - utility
          - display
    audio_reactive:
      selector:
        boolean: {}
    query:
      selector:
        text: {}
    limit:
      selector:
        number:
          mode: box
          step: 1
          min: 1
          max: 100
    offset:
      selector:
        number:
          mode: box
          step: 1
          min: 0
    config_entry_id:
      selector:
        config_entry:
          integration: hypercolor
list_presets:
  fields:
    effect:
      selector:
        text: {}
    config_entry_id:
      selector:
        config_entry:
          integration: hypercolor
list_playlists:
  fields:
    config_entry_id:
      selector:
        config_entry:
          integration: hypercolor
list_assets:
  fields:
    config_entry_id:
      selector:
        config_entry:
          integration: hypercolor
list_scenes:
  fields:
    enabled_only:
      selector:
        boolean: {}
    config_entry_id:
      selector:
        config_entry:
          integration: hypercolor
get_devices:
  fields:
    status:
      selector:
        select:
          translation_key: get_devices_status
          options:
          - all
          - connected
          - disconnected
    driver_id:
      selector:
        text: {}
    backend_id:
      selector:
        text: {}
    config_entry_id:
      selector:
        config_entry:
          integration: hypercolor
get_layout:
  fields:
    config_entry_id:
      selector:
        config_entry:
          integration: hypercolor
get_audio_state:
  fields:
    config_entry_id:
      selector:
        config_entry:
          integration: hypercolor
get_sensor_data:
  fields:
    label:
      selector:
        text: {}
    config_entry_id:
      selector:
        config_entry:
          integration: hypercolor
diagnose:
  fields:
    config_entry_id:
      selector:
        config_entry:
          integration: hypercolor
