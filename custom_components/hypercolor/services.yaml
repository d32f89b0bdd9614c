set_effect:
  fields:
    query:
      required: true
      example: plasma
      selector:
        text:
    controls:
      example: '{"speed": 0.3}'
      selector:
        object:
    transition:
      example: '{"type": "cut"}'
      selector:
        object:
    config_entry_id:
      selector:
        config_entry:
          integration: hypercolor

set_color:
  fields:
    color:
      required: true
      example: sunset orange
      selector:
        text:
    brightness:
      selector:
        number:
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
      required: true
      selector:
        number:
          min: 0
          max: 100
          unit_of_measurement: '%'
    config_entry_id:
      selector:
        config_entry:
          integration: hypercolor

set_output_power:
  fields:
    state:
      required: true
      selector:
        select:
          translation_key: output_power
          options:
          - running
          - paused
    config_entry_id:
      selector:
        config_entry:
          integration: hypercolor

adjust_controls:
  fields:
    zone:
      required: true
      example: Primary
      selector:
        text:
    layer:
      required: true
      selector:
        text:
    values:
      example: '{"speed": {"kind": "float", "value": 0.2}}'
      selector:
        object:
    clear_bindings:
      selector:
        text:
          multiple: true
    config_entry_id:
      selector:
        config_entry:
          integration: hypercolor

clear_zone:
  fields:
    zone:
      example: Primary
      selector:
        text:
    config_entry_id:
      selector:
        config_entry:
          integration: hypercolor

activate_scene:
  fields:
    name:
      required: true
      example: Evening
      selector:
        text:
    transition_ms:
      selector:
        number:
          min: 0
          max: 10000
          unit_of_measurement: ms
          mode: box
    config_entry_id:
      selector:
        config_entry:
          integration: hypercolor

save_scene:
  fields:
    name:
      required: true
      example: Evening
      selector:
        text:
    overwrite:
      selector:
        boolean:
    description:
      selector:
        text:
    config_entry_id:
      selector:
        config_entry:
          integration: hypercolor

create_scene:
  fields:
    name:
      required: true
      example: Party
      selector:
        text:
    description:
      selector:
        text:
    enabled:
      selector:
        boolean:
    mutation_mode:
      selector:
        select:
          translation_key: mutation_mode
          options:
          - live
          - snapshot
    config_entry_id:
      selector:
        config_entry:
          integration: hypercolor

set_display_face:
  fields:
    device:
      required: true
      selector:
        device:
          filter:
            integration: hypercolor
    effect_id:
      example: clock-face
      selector:
        text:
    clear:
      selector:
        boolean:
    scope:
      selector:
        select:
          translation_key: face_scope
          options:
          - default
          - scene
    controls:
      selector:
        object:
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
          translation_key: category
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
        boolean:
    query:
      selector:
        text:
    limit:
      selector:
        number:
          min: 1
          max: 100
          mode: box
    offset:
      selector:
        number:
          min: 0
          mode: box
    config_entry_id:
      selector:
        config_entry:
          integration: hypercolor

list_scenes:
  fields:
    enabled_only:
      selector:
        boolean:
    config_entry_id:
      selector:
        config_entry:
          integration: hypercolor

get_devices:
  fields:
    status:
      selector:
        select:
          translation_key: device_status
          options:
          - all
          - connected
          - disconnected
    driver_id:
      example: wled
      selector:
        text:
    backend_id:
      selector:
        text:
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
      example: cpu_load
      selector:
        text:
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
