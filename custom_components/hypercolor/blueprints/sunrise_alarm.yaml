blueprint:
  name: Hypercolor sunrise alarm
  description: Raises lights from darkness through red and amber to a warm white.
  domain: automation
  input:
    start:
      name: Start of the sunrise
      default: "06:30:00"
      selector:
        time:
    days:
      name: Days
      default: [mon, tue, wed, thu, fri]
      selector:
        select:
          multiple: true
          options: [mon, tue, wed, thu, fri, sat, sun]
    lights:
      name: Lights
      selector:
        target:
          entity:
            integration: hypercolor
            domain: light
    minutes:
      name: Duration
      default: 30
      selector:
        number:
          min: 0.5
          max: 120
          step: 0.5
          unit_of_measurement: min
    brightness:
      name: Brightness at the end
      default: 100
      selector:
        number:
          min: 1
          max: 100
          unit_of_measurement: "%"

triggers:
  - trigger: time
    at: !input start
conditions:
  - condition: time
    weekday: !input days
actions:
  - action: hypercolor.set_light
    target: !input lights
    data:
      effect: sunrise
      controls:
        minutes: !input minutes
      brightness: !input brightness
