#!/usr/bin/env bash
# A page of your own: the data is yours, and owg carries it there and the answer back. Needs jq.
set -euo pipefail

owg start --app "$(dirname "$0")" >&2
owg write '{"title": "Pick the brand colour", "data": {"colours": ["#3358d4", "#1a7f42", "#b4232c"]}}'
owg wait | jq -r .value
