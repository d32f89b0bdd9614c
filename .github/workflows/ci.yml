name: CI

on:
  push:
    branches: [main]
  pull_request:
  workflow_call:

permissions:
  contents: read

jobs:
  checks:
    runs-on: ubuntu-latest
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - name: Install system packages
        run: >-
          sudo apt-get update && sudo apt-get install --no-install-recommends -y
          ffmpeg libportaudio2 libasound2-plugins pulseaudio pulseaudio-utils snapserver libfaketime
          xvfb xdotool libxcb-randr0 libxcb-shm0 libxcb-xfixes0 libxcb-render0 fonts-roboto-unhinted
      - name: Allow the tests their network namespace
        run: sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0
      - run: .ci/run

  hassfest:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: home-assistant/actions/hassfest@master
