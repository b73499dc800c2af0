#!/usr/bin/env bash
# read_actions.sh [--clear]
# shellcheck source=scripts/owg.bash
source "$(dirname -- "${BASH_SOURCE[0]}")/owg.bash" || exit 2
exec "$OWG" read "$@"
