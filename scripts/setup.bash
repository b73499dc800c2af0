# shellcheck shell=bash
# Sourced from the checkout's root by the development scripts. Each function
# installs what is missing, and does nothing otherwise.

need_node_modules() {
  if [[ ! node_modules/.package-lock.json -nt package-lock.json ]]; then
    npm ci --ignore-scripts --no-audit --no-fund
  fi
}

# need_program PACKAGE NAME... installs PACKAGE unless one of the NAMEs is on PATH.
need_program() {
  local package=$1 name as_root=()
  shift
  for name in "$@"; do
    if command -v "$name" >/dev/null; then return; fi
  done
  if ! command -v apt-get >/dev/null; then
    echo "Install $package, then run this again." >&2
    return 1
  fi
  if [[ $EUID -ne 0 ]]; then as_root=(sudo); fi
  "${as_root[@]}" apt-get update -qq
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq "$package"
}

# CHROMIUM names a browser that is not on PATH.
need_chromium() {
  need_program chromium "${CHROMIUM:-chromium}" chromium-browser google-chrome
}

# Node 20 cannot run TypeScript by itself.
run_typescript() {
  local compiled
  compiled=.cache/$(basename "$1" .ts).mjs
  node_modules/.bin/esbuild "$1" --bundle --platform=node --format=esm --packages=external --log-level=warning --outfile="$compiled"
  node "$compiled" "${@:2}"
}
