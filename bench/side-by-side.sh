# shellcheck shell=bash
# What the benchmarks share: a scratch folder, and the timing of `floor` beside `kit`.
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT
cd "$folder"
# It would slow the floor down, and the kit clears it.
unset PYTHONUNBUFFERED

# Builds and runs a file with directives, as `lanecheck run` does.  Nothing is kept from the round before.
build_and_run() {
  rm -rf out
  "$root/lib/suite" run OUT=out JSON=1 "$@"
}

median() {
  printf '%s\n' "$@" | sort -n | sed -n "$((($# + 1) / 2))p"
}

# compare LABEL ROUNDS: the two sides take turns, so that a busy machine slows both.
compare() {
  local -A times=([floor]="" [kit]="")
  local round side began kilobytes
  for ((round = 0; round < $2; round++)); do
    for side in floor kit; do
      began=$(date +%s%3N)
      "$side" >output 2>&1 || { tail -20 output && exit 1; }
      times[$side]+=" $(($(date +%s%3N) - began))"
    done
  done
  kilobytes=$(sed -n 's/^Peak memory: \([0-9]*\) kB$/\1/p' out/gdb.log)
  # shellcheck disable=SC2086
  awk -v label="$1" -v floor="$(median ${times[floor]})" -v kit="$(median ${times[kit]})" -v kb="$kilobytes" \
    'BEGIN { printf "%s: floor %d ms, kit %d ms, %.2f times, %d MB\n", label, floor, kit, kit / floor, kb / 1024 }'
}
