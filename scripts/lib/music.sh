# shellcheck shell=bash
# What the tempo benchmark plays: other people's music and speech, unpacked from Debian packages.

unpack_music() {
  mkdir -p "$1"
  (
    cd "$1" || exit
    apt-get download -qq openttd-openmsx planetblupi-music-midi simutrans-data \
      fretsonfire-songs-muldjord fretsonfire-songs-sectoid fluid-soundfont-gm \
      asterisk-core-sounds-en-wav freedoom mma timgm6mb-soundfont
    for package in *.deb; do dpkg-deb -x "$package" "${package%%_*}" && rm "$package"; done
  )
}

need_music() {
  { command -v fluidsynth && command -v espeak-ng; } >/dev/null ||
    DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends fluidsynth \
      espeak-ng >/dev/null ||
    fail "On Debian or Ubuntu: sudo apt-get install fluidsynth espeak-ng"
  refresh music scripts/lib/music.sh unpack_music
}
