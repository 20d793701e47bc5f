#!/usr/bin/env bash
# Builds with the week's decisions, merges, builds again, and backs up. See docs/weekly-routine.md.
# Run it in your dbt project. Its arguments go to `contact-dedupe merge`.
set -euo pipefail

: "${DBT_TARGET:?must name the production target}"
backups=${DEDUPE_BACKUPS:-backups}
project=(--project-dir . --target "$DBT_TARGET")

mkdir -p "$backups"
back_up() {
    contact-dedupe backup "$backups/state_$(date -u +%Y-%m-%d_%H%M%S).zip" "${project[@]}"
}
# Also after a failure: neither the decisions nor the merge log can be rebuilt.
trap back_up EXIT

dbt build "${project[@]}"

merge_status=0
contact-dedupe merge --execute "${project[@]}" "$@" || merge_status=$?

# 3 means that the run finished, and that some pairs need a look.
if [[ $merge_status == [03] ]]; then
    dbt build "${project[@]}"
fi
exit "$merge_status"
