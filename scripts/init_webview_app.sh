#!/usr/bin/env bash
# init_webview_app.sh NAME [--dest DIR]
# shellcheck source=scripts/owg.bash
source "$(dirname -- "${BASH_SOURCE[0]}")/owg.bash" || exit 2
exec "$OWG" new "$@"
