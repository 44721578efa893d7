# shellcheck shell=bash
# What the shell tests share. A test is given the program's path, and runs in an empty folder of its own.
set -uo pipefail

program=$(realpath "$1")
# shellcheck disable=SC2034 # for the tests
project=$(realpath "$(dirname "${BASH_SOURCE[0]}")/..")
scratch=$(realpath "$(mktemp -d)")
mkdir "$scratch/work"
cd "$scratch/work" || exit
export XDG_CONFIG_HOME=$scratch/config
unset DISPLAY WAYLAND_DISPLAY SDL_VIDEODRIVER
passed=0 failed=0 status=0 out='' err='' last=''

finish() {
  local ending=$?
  # shellcheck disable=SC2046 # one word for each job
  kill $(jobs -p) 2>/dev/null
  cd / && chmod -R u+rwx "$scratch" && rm -rf "$scratch"
  ((ending == 77 && failed == 0)) && exit 77
  echo "$passed passed, $failed failed"
  ((ending == 0 && failed == 0 && passed > 0)) || exit 1
}
trap finish EXIT

# needs COMMAND...: skips the test unless all are installed.
needs() {
  local tool
  for tool; do
    command -v "$tool" >/dev/null || { echo "skipped: $tool is not installed" && exit 77; }
  done
}

# noisebox ARGUMENT...: runs the program, and leaves its results in $status, $out and $err.
noisebox() {
  last="noisebox $*"
  "$program" "$@" >"$scratch/stdout" 2>"$scratch/stderr"
  status=$?
  out=$(tr -d '\0' <"$scratch/stdout") err=$(tr -d '\0' <"$scratch/stderr")
  if [[ $err == *Sanitizer* || $err == *"runtime error:"* ]]; then fail "a sanitizer objected"; fi
}

fail() {
  failed=$((failed + 1))
  printf 'FAIL line %s: %s\n  after: %s\n  status: %s\n  out: %s\n  err: %s\n' \
    "${BASH_LINENO[-2]}" "$1" "$last" "$status" "${out:0:2000}" "${err:0:2000}"
}

# expect COMMAND...: it must succeed. refute COMMAND...: it must fail.
expect() { if "$@"; then passed=$((passed + 1)); else fail "expected: $*"; fi; }
refute() { if "$@"; then fail "did not expect: $*"; else passed=$((passed + 1)); fi; }
holds() { [[ $1 == *"$2"* ]]; }

# ends STATUS [TEXT...]: the last run had that status, and wrote each text to one stream or the other.
ends() {
  local text
  expect test "$status" = "$1"
  for text in "${@:2}"; do expect holds "$out"$'\n'"$err" "$text"; done
}

# script FILE: writes standard input to a file, after a first line that requires noisebox.
script() {
  mkdir -p "$(dirname "$1")"
  { echo 'local nb = require "noisebox"; local noise, param = nb.noise, nb.param' && cat; } >"$1"
}

# eventually COMMAND...: waits for it to succeed.
eventually() {
  local deadline=$((SECONDS + 60))
  until "$@"; do
    ((SECONDS < deadline)) || return 1
    sleep 0.05
  done
}
