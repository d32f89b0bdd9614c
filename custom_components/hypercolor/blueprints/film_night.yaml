blueprint:
  name: Hypercolor film night
  description: >-
    While the TV plays, dims the lights that are on and leaves the TV's strip to Hyperion or another
    program. Pausing lights the walkway, and stopping brings everything back.
  domain: automation
  input:
    player:
      name: TV
      selector:
        entity:
          filter:
            domain: media_player
    lights:
      name: Lights to dim
      selector:
        entity:
          multiple: true
          filter:
            domain: light
    handed_over:
      name: Devices to release
      description: The Released switch of each device that another program drives during a film.
      default: []
      selector:
        entity:
          multiple: true
          filter:
            integration: hypercolor
            domain: switch
    walkway:
      name: Lights to raise in a pause
      description: They stay up for an hour at most.
      default: []
      selector:
        entity:
          multiple: true
          filter:
            integration: hypercolor
            domain: light
    color:
      name: Color
      default: [255, 140, 0]
      selector:
        color_rgb:
    brightness:
      name: Brightness
      default: 5
      selector:
        number:
          min: 1
          max: 100
          unit_of_measurement: "%"
    seconds:
      name: Fade
      default: 3
      selector:
        number:
          min: 0
          max: 60
          unit_of_measurement: s

variables:
  lights: !input lights
  walkway: !input walkway
  before: "scene.{{ this.entity_id.split('.')[1] }}_before_"
triggers:
  - trigger: state
    entity_id: !input player
    to: playing
    id: playing
  - trigger: state
    entity_id: !input player
    from: [playing, buffering]
    to: paused
    id: paused
  - trigger: state
    entity_id: !input player
    to: ["off", "on", idle, standby]
  # Many TVs leave the network when they are switched off.
  - trigger: state
    entity_id: !input player
    to: unavailable
    for:
      minutes: 1
actions:
  - if: "{{ walkway | count > 0 and trigger.id == 'paused' }}"
    then:
      - action: hypercolor.show_alert
        target:
          entity_id: !input walkway
        data:
          id: "{{ this.entity_id }}"
          color: warm white
          brightness: 40
          duration_s: 3600
          priority: 20
          wake: true
  - condition: template
    value_template: "{{ trigger.id != 'paused' }}"
  - if: "{{ walkway | count > 0 }}"
    then:
      - action: hypercolor.clear_alert
        continue_on_error: true
        target:
          entity_id: !input walkway
        data:
          id: "{{ this.entity_id }}"
  - action: "switch.turn_{{ 'on' if trigger.id == 'playing' else 'off' }}"
    target:
      entity_id: !input handed_over
  - variables:
      # A master would wake dark devices and drop own looks. If it has either, its devices stand in.
      lit: >-
        {% set found = namespace(lights=[]) %}
        {% for light in lights %}
          {% set own = namespace(devices=[], differ=false) %}
          {% for each in integration_entities('hypercolor') | select('match', 'light[.]')
             if device_id(light) and device_attr(each, 'via_device_id') == device_id(light)
             and 'Follow scene' in (state_attr(each, 'effect_list') or []) and has_value(each) %}
            {% set own.devices = own.devices + [each] %}
            {% set own.differ = own.differ or state_attr(each, 'effect') != 'Follow scene' %}
          {% endfor %}
          {% set found.lights = found.lights + (own.devices if own.differ else [light]) %}
        {% endfor %}
        {{ found.lights | unique | select('is_state', 'on') | list }}
      saved: "{{ states.scene | map(attribute='entity_id') | select('match', before) | list }}"
  - choose:
      - conditions: "{{ trigger.id == 'playing' and saved | count == 0 and lit | count > 0 }}"
        sequence:
          - alias: A scene for each light, so that each can be restored or left alone
            repeat:
              for_each: "{{ lit }}"
              sequence:
                - action: scene.create
                  data:
                    scene_id: "{{ before.split('.')[1] ~ repeat.item.split('.')[1] }}"
                    snapshot_entities: "{{ repeat.item }}"
          - action: light.turn_on
            target:
              entity_id: "{{ lit }}"
            data:
              rgb_color: !input color
              brightness_pct: !input brightness
              transition: !input seconds
      - conditions: "{{ trigger.id != 'playing' and saved | count > 0 }}"
        sequence:
          - alias: A light that someone has switched off stays off
            action: scene.turn_on
            continue_on_error: true
            target:
              entity_id: >-
                {{ states.light | selectattr('state', 'eq', 'on') | map(attribute='entity_id')
                   | map('replace', 'light.', before, 1) | select('in', saved) | list }}
            data:
              transition: !input seconds
          - action: scene.delete
            target:
              entity_id: "{{ saved }}"
mode: queued
