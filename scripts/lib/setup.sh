# shellcheck shell=bash disable=SC2034
# Set-up shared by the scripts. Each need_* function installs one thing under .tools/ and
# returns at once, without the network, when that thing is up to date.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/../.."

TOOLS=$PWD/.tools
ENGINE=$TOOLS/engine/bin
INTEGRATION=$TOOLS/integration/bin
PATH=$TOOLS/uv/bin:$PATH:/usr/sbin:/sbin

say() { echo "==> $*" >&2; }

fail() {
  echo "error: $*" >&2
  exit 1
}

need_uv() {
  command -v uv >/dev/null && return
  say "Installing uv"
  PIP_ROOT_USER_ACTION=ignore python3 -m pip install -qq --target "$TOOLS/uv" uv==0.14.0 >&2 ||
    fail "Install uv, or Python 3 with pip, and try again."
}

# find_python VERSION: print the path of that Python, installing it if need be.
find_python() {
  local conda=$TOOLS/python-$1
  if [ ! -x "$conda/bin/python" ]; then
    uv python find --system --no-project "$1" 2>/dev/null && return
    say "Installing Python $1"
    uv python install --quiet --no-bin "$1" 2>/dev/null &&
      uv python find --system --no-project --managed-python "$1" && return
    micromamba create --quiet --yes --prefix "$conda" --override-channels -c conda-forge \
      "python=$1" >&2 || fail "uv cannot download Python $1. Install it, or install micromamba."
  fi
  echo "$conda/bin/python"
}

# refresh NAME "INPUT FILES" COMMAND...: run COMMAND FOLDER to fill .tools/NAME, unless it was
# filled from the same inputs. The stamp is written last, so an interrupted run starts over.
refresh() {
  local folder=$TOOLS/$1 stamp
  # shellcheck disable=SC2086
  stamp="$folder $(cat scripts/lib/setup.sh $2 | cksum)"
  [ "$(cat "$folder/.stamp" 2>/dev/null)" = "$stamp" ] && return
  say "Setting up .tools/$1"
  shift 2
  rm -rf "$folder"
  "$@" "$folder"
  echo "$stamp" >"$folder/.stamp"
}

# install_lock PYTHON_VERSION LOCK FOLDER
install_lock() {
  local python
  python=$(find_python "$1")
  uv venv --quiet --no-project --python "$python" "$3"
  uv pip sync --quiet --compile-bytecode --python "$3" "$2"
}

# With no index to turn to, these second installs fail unless the lock already satisfies them.
install_engine() {
  install_lock 3.14 requirements/dev.txt "$1"
  uv pip install --quiet --python "$1" --no-index --no-build-isolation --editable ".[desktop]" \
    --group dev --constraints requirements/engine.txt ||
    fail "The locks do not satisfy pyproject.toml. Run scripts/lock."
}

install_integration() {
  install_lock 3.14 requirements/integration.txt "$1"
  uv pip install --quiet --python "$1" --no-index -r requirements/integration.in ||
    fail "requirements/integration.txt is out of date. Run scripts/lock."
}

download_wheels() {
  local download=("$ENGINE/python" -m pip download -qq --only-binary :all: --dest "$1")
  "${download[@]}" -r requirements/engine.txt
  "${download[@]}" -c requirements/dev.txt hatchling
}

need_engine() {
  refresh engine "pyproject.toml requirements/dev.txt requirements/engine.txt" install_engine
}

need_integration() {
  refresh integration "requirements/integration.*" install_integration
}

# A real Home Assistant, and the wheels with which it builds the engine's environment offline.
need_home_assistant() {
  need_engine
  refresh wheels "requirements/engine.txt requirements/dev.txt" download_wheels
  refresh home-assistant requirements/home-assistant.txt \
    install_lock 3.14 requirements/home-assistant.txt
}

# One of LedFx's dependencies has no wheel for later Pythons.
need_ledfx() {
  refresh ledfx requirements/ledfx.txt install_lock 3.12 requirements/ledfx.txt
}

# What scripts/isolated and the audio code need from the system.
need_system_packages() {
  [ "$(uname)" = Linux ] || fail "This needs Linux network namespaces. Use a Linux VM."
  need_engine
  local missing=()
  command -v ip >/dev/null || missing+=(iproute2)
  command -v ffmpeg >/dev/null || missing+=(ffmpeg)
  command -v pulseaudio >/dev/null || missing+=(pulseaudio)
  command -v pacat >/dev/null || missing+=(pulseaudio-utils)
  command -v snapserver >/dev/null || missing+=(snapserver)
  compgen -G "/usr/lib/*/alsa-lib/libasound_module_pcm_pulse.so" >/dev/null ||
    missing+=(libasound2-plugins)
  compgen -G "/usr/lib/*/faketime/libfaketimeMT.so.1" >/dev/null || missing+=(libfaketime)
  command -v Xvfb >/dev/null || missing+=(xvfb)
  command -v xdotool >/dev/null || missing+=(xdotool)
  "$ENGINE/python" -c "import ctypes; ctypes.CDLL('libxcb-randr.so.0')" 2>/dev/null ||
    missing+=(libxcb-randr0 libxcb-shm0 libxcb-xfixes0 libxcb-render0)
  "$ENGINE/python" -c "import sounddevice" 2>/dev/null || missing+=(libportaudio2)
  [ ${#missing[@]} = 0 ] && return
  if [ "$(id -u)" != 0 ] || ! command -v apt-get >/dev/null; then
    fail "System packages are missing. On Debian or Ubuntu: sudo apt-get install ${missing[*]}"
  fi
  say "Installing ${missing[*]}"
  apt-get update -qq
  DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends "${missing[@]}" \
    >/dev/null
}

need_uv
