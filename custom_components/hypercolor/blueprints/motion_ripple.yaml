blueprint:
  name: Hypercolor motion ripple
  description: Sends a wave across the lights from where someone moves. Lights that are off stay off.
  domain: automation
  input:
    motion:
      name: Motion sensor
      selector:
        entity:
          filter:
            domain: binary_sensor
    origin:
      name: Starting point
      description: The light of the device nearest to the sensor.
      selector:
        entity:
          filter:
            integration: hypercolor
            domain: light
    lights:
      name: Lights that the wave crosses
      selector:
        target:
          entity:
            integration: hypercolor
            domain: light
    seconds:
      name: Time to cross the room
      default: 2.5
      selector:
        number:
          min: 0.5
          max: 8
          step: 0.1
          unit_of_measurement: s

variables:
  seconds: !input seconds
triggers:
  - trigger: state
    entity_id: !input motion
    from: "off"
    to: "on"
actions:
  - action: hypercolor.show_alert
    target: !input lights
    data:
      id: "{{ this.entity_id }}"
      effect: shockwave
      controls:
        seconds: !input seconds
      duration_s: "{{ seconds * 1.5 }}"
      priority: 5
  - action: hypercolor.trigger
    target:
      entity_id: !input origin
mode: queued
