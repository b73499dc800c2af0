#!/usr/bin/env bash
# Runs every linter on all code, and the type checker on the source.
set -euo pipefail
cd "$(dirname "$0")/.."
source scripts/setup.bash
need_node_modules
need_program shellcheck shellcheck

go mod tidy -diff
go run github.com/golangci/golangci-lint/v2/cmd/golangci-lint@v2.15.0 run --allow-parallel-runners
node_modules/.bin/biome ci --error-on-warnings --colors=off
node_modules/.bin/tsc
git ls-files -z --cached --others --exclude-standard '*.sh' '*.bash' .ci/run | xargs -0 shellcheck --external-sources
