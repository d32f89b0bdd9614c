blueprint:
  name: Hypercolor holiday calendar
  description: >-
    On the days of a calendar's events, lights the house from sunset. An event that is named after
    an effect, a preset or a saved scene shows that.
  domain: automation
  input:
    calendar:
      name: Calendar
      selector:
        entity:
          filter:
            domain: calendar
    lights:
      name: Lights
      description: Only the master light can show a saved scene.
      selector:
        entity:
          multiple: true
          filter:
            integration: hypercolor
            domain: light
    usual:
      name: Effect for other events
      default: Holiday Lights
      selector:
        text:
    bedtime:
      name: Switch off at
      default: "23:00:00"
      selector:
        time:

variables:
  calendar: !input calendar
  lights: !input lights
  usual: !input usual
  bedtime: !input bedtime
triggers:
  - trigger: sun
    event: sunset
  - trigger: time
    at: !input bedtime
    id: bedtime
actions:
  - alias: The day's events, where the small hours count as the evening before
    action: calendar.get_events
    target:
      entity_id: !input calendar
    data:
      start_date_time: "{{ (now() - timedelta(hours=12)).date() }} 12:00:00"
      duration:
        hours: 12
    response_variable: found
  - variables:
      events: "{{ found[calendar].events }}"
  - condition: template
    value_template: "{{ events | count > 0 }}"
  - if:
      - condition: trigger
        id: bedtime
    then:
      - action: light.turn_off
        target:
          entity_id: !input lights
    else:
      - alias: Nothing would switch off what a sunset after bedtime lit
        condition: template
        value_template: >-
          {% set half_day = timedelta(hours=12) %}
          {{ (now() - half_day).time() < (today_at(bedtime) - half_day).time() }}
      - action: light.turn_on
        target:
          entity_id: !input lights
        data:
          effect: >-
            {{ events | map(attribute='summary')
               | select('in', state_attr(lights[0], 'effect_list') or []) | first | default(usual) }}
