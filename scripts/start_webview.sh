#!/usr/bin/env bash
# start_webview.sh --app NAME [--port N] [--no-browser]
# shellcheck source=scripts/owg.bash
source "$(dirname -- "${BASH_SOURCE[0]}")/owg.bash" || exit 2
exec "$OWG" start "$@"
