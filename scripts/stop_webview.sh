#!/usr/bin/env bash
# stop_webview.sh
# shellcheck source=scripts/owg.bash
source "$(dirname -- "${BASH_SOURCE[0]}")/owg.bash" || exit 2
exec "$OWG" stop "$@"
