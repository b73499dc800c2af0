#!/usr/bin/env bash
# wait_for_action.sh [--timeout SECONDS] [--action-type TYPE]; a timeout prints nothing and exits 1.
# shellcheck source=scripts/owg.bash
source "$(dirname -- "${BASH_SOURCE[0]}")/owg.bash" || exit 2
exec "$OWG" wait --as-script "$@"
