blueprint:
  name: Hypercolor doorbell alert
  description: Pulses lights when the doorbell rings. Afterwards they are as they were, even if that is off.
  domain: automation
  input:
    doorbell:
      name: Doorbell
      selector:
        entity:
          filter:
            domain: [binary_sensor, event, input_button]
    lights:
      name: Lights
      selector:
        target:
          entity:
            integration: hypercolor
            domain: light
    color:
      name: Color
      default: [0, 0, 255]
      selector:
        color_rgb:
    seconds:
      name: Duration
      default: 8
      selector:
        number:
          min: 1
          max: 120
          unit_of_measurement: s
    wake:
      name: Show on lights that are off
      default: true
      selector:
        boolean:

variables:
  color: !input color
triggers:
  - trigger: state
    entity_id: !input doorbell
    not_from: unavailable
    not_to: ["off", unknown, unavailable]
conditions:
  - alias: A doorbell that has just been loaded did not ring
    condition: template
    value_template: "{{ trigger.from_state is not none and trigger.to_state is not none }}"
actions:
  - action: hypercolor.show_alert
    target: !input lights
    data:
      id: "{{ this.entity_id }}"
      color: "rgb({{ color | join(', ') }})"
      style: pulse
      duration_s: !input seconds
      wake: !input wake
mode: queued
