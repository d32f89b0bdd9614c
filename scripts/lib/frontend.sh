# shellcheck shell=bash disable=SC2034
# What the front end's build and tests need.

BUNDLE=$PWD/hypercolor_engine/server/studio

# need_program NAME PACKAGE...
need_program() {
  command -v "$1" >/dev/null && return
  say "Installing ${*:2}"
  { apt-get update -qq &&
    DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends "${@:2}"; } \
    >/dev/null || fail "$1 is missing. On Debian: sudo apt-get install ${*:2}"
}

install_node_modules() {
  npm ci --silent --prefix frontend
  mkdir -p "$1"
}

need_frontend() {
  need_program npm nodejs npm
  [ -d frontend/node_modules ] || rm -rf "$TOOLS/frontend"
  refresh frontend "frontend/package.json frontend/package-lock.json" install_node_modules
}

need_browser() {
  need_program chromium chromium fonts-roboto-unhinted
}
