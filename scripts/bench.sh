#!/usr/bin/env bash
# bench.sh [SCENARIO...] prints the table of docs/performance.md.
set -euo pipefail
cd "$(dirname "$0")/.."
source scripts/setup.bash
need_node_modules >&2
need_chromium >&2
CGO_ENABLED=0 go build -o bin/ ./cmd/owg ./bench/floor
run_typescript bench/main.ts "$@"
