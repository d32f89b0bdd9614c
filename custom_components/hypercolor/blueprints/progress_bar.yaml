blueprint:
  name: Hypercolor progress bar
  description: >-
    Shows a sensor as a bar while its value is between empty and full. Violet dashes mean that the
    sensor is unavailable. Lights that are off stay off.
  domain: automation
  input:
    sensor:
      name: Sensor
      selector:
        entity:
          filter:
            domain: [sensor, number, input_number]
    strip:
      name: Device
      description: The light of the device that shows the bar.
      selector:
        entity:
          filter:
            integration: hypercolor
            domain: light
    first:
      name: First LED
      default: 0
      selector:
        number:
          min: 0
          max: 65535
          mode: box
    count:
      name: Number of LEDs
      description: With 0, the bar runs to the end of the device.
      default: 0
      selector:
        number:
          min: 0
          max: 65536
          mode: box
    empty:
      name: Value when empty
      default: 0
      selector:
        number:
          mode: box
          step: any
    full:
      name: Value when full
      description: For a time that counts down, make this the smaller of the two.
      default: 100
      selector:
        number:
          mode: box
          step: any
    patience:
      name: Remove the bar of an unavailable sensor after
      default:
        minutes: 30
      selector:
        duration:

variables:
  sensor: !input sensor
  strip: !input strip
  first: !input first
  count: !input count
  empty: !input empty
  full: !input full
  patience: !input patience
triggers:
  - trigger: state
    entity_id: !input sensor
    not_to: [unknown, unavailable]
    id: value
  - trigger: state
    entity_id: !input sensor
    to: [unknown, unavailable]
    for: !input patience
  - trigger: state
    entity_id: !input strip
    from: unavailable
  - trigger: homeassistant
    event: start
  # The bar expires unless it is renewed, so that it cannot outlast this automation.
  - trigger: time_pattern
    minutes: /5
    id: renewal
conditions:
  - condition: template
    value_template: "{{ has_value(strip) }}"
actions:
  - variables:
      low: "{{ [empty, full] | min }}"
      high: "{{ [empty, full] | max }}"
      running: "{{ low < states(sensor) | float(low) < high }}"
  - alias: The engine follows the value by itself, so only a start or an end matters
    condition: template
    value_template: >-
      {{ trigger.id | default('') != 'value' or trigger.from_state is none
         or not is_number(trigger.from_state.state)
         or running != (low < trigger.from_state.state | float < high) }}
  - condition: template
    value_template: "{{ running or trigger.id | default('') != 'renewal' }}"
  - if: "{{ running }}"
    then:
      - action: hypercolor.show_alert
        data:
          id: "{{ this.entity_id }}"
          effect: gauge
          leds: >-
            {{ [dict(device=strip, first=first, last=first + count - 1) if count
                else dict(device=strip, first=first)] }}
          bind:
            control: value
            sensor: !input sensor
            sensor_min: !input empty
            sensor_max: !input full
          priority: 10
          duration_s: "{{ [timedelta(**patience).total_seconds() + 600, 604800] | min }}"
    else:
      - action: hypercolor.clear_alert
        target:
          entity_id: !input strip
        data:
          id: "{{ this.entity_id }}"
mode: queued
