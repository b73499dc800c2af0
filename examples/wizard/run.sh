#!/usr/bin/env bash
# Three questions in one tab, each built from the answer before. Needs jq.
set -euo pipefail
export OWG_SESSION=wizard
trap 'owg close --message "${farewell:-The wizard was cancelled.}"' EXIT

# step TITLE BUTTON FIELDS prints the form's values, and fails on Cancel.
step() {
  jq -n --arg title "$1" --arg button "$2" --argjson fields "$3" '{
    title: $title,
    data: {sections: [{type: "form", fields: $fields}]},
    actions_requested: [{id: "next", type: "submit", label: $button}, {id: "cancel", label: "Cancel"}]
  }' | owg ask | jq .value
}

basics=$(step "Step 1 of 3: name the project" Next '[
  {"key": "name", "label": "Name", "required": true, "pattern": "^[a-z][a-z0-9-]*$",
   "errorMessage": "Use lower-case letters, digits and dashes."},
  {"key": "language", "label": "Language", "type": "select", "options": ["Go", "Rust"]}]')

extras=$(step "Step 2 of 3: choose the tools" Next "$(jq '[{
  key: "tools", label: "Tools", type: "multiselect",
  options: {Go: ["golangci-lint", "goreleaser"], Rust: ["clippy", "nextest"]}[.language]}]' <<<"$basics")")

settings=$(jq -s add <<<"$basics $extras")
step "Step 3 of 3: check it" Create "$(jq 'to_entries | map({type: "static", label: .key, value})' <<<"$settings")" >/dev/null

farewell="The project was created."
echo "$settings"
