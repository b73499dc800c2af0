#!/usr/bin/env bash
# Acts on each decision as it is made, while the person goes on with the rest. Needs jq.
set -euo pipefail
export OWG_SESSION=triage

owg write --file "$(dirname "$0")/pulls.json"
owg start >&2

left=$(owg show --json | jq '.state.data.sections[0].items | length')
while ((left > 0)); do
  decisions=$(owg wait --clear)
  jq -r '.actions[] | "\(.action_id) \(.metadata.context.item_id)"' <<<"$decisions"
  left=$((left - $(jq '.actions | length' <<<"$decisions")))
done

owg close --message "All pull requests are dealt with."
