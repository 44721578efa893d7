#!/usr/bin/env bash
# The bash completion that the build writes.
source "$(dirname "$0")/../lib.sh"
# shellcheck source=/dev/null
source "$(dirname "$program")/src/install/noisebox.bash"

# completes EXPECTED WORD...
completes() {
  COMP_WORDS=(noisebox "${@:2}") COMP_CWORD=$(($# - 1))
  _noisebox "$program" "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}"
  out=${COMPREPLY[*]}
  expect test "$out" = "$1"
}
touch "my hills.lua"
completes "render repl" re
completes gallery render gal
completes "my hills.lua" run my
completes "my hills.lua" my
completes --workbench render gallery --wo
completes "" check --wo
completes "junit json" check --format j
