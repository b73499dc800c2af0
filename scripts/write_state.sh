#!/usr/bin/env bash
# write_state.sh JSON, or write_state.sh --file PATH
# shellcheck source=scripts/owg.bash
source "$(dirname -- "${BASH_SOURCE[0]}")/owg.bash" || exit 2
exec "$OWG" write "$@"
