#!/usr/bin/env bash
# Rebuilds what is generated and committed: the bundles, the state's types and its reference page.
set -euo pipefail
cd "$(dirname "$0")/.."
source scripts/setup.bash
need_node_modules
run_typescript tools/build.ts
