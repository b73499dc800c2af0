#!/usr/bin/env bash
# close_webview.sh [--message TEXT] [--delay-ms N]
# shellcheck source=scripts/owg.bash
source "$(dirname -- "${BASH_SOURCE[0]}")/owg.bash" || exit 2
exec "$OWG" close "$@"
