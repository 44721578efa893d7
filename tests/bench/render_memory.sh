#!/usr/bin/env bash
# Watches the resident memory of the gallery over 10,000 frames in which everything changes. Linux only.
# Usage: render_memory.sh NOISEBOX [OPTION...]
set -euo pipefail
"$1" bench gallery --size 1280x720 --set animate=morph --frames 10000 "${@:2}" &
program=$!
while sleep 1; do
  awk '/^VmRSS/ { now = $2 } /^VmHWM/ { peak = $2 } END { if (!now) exit 1; print now, peak }' "/proc/$program/status" 2>/dev/null || break
done | awk '{ now[NR] = $1 * 1024 / 1e6; peak = $2 * 1024 / 1e6 }
  END {
    printf "resident MB at each tenth of the run:"
    for (i = 1; i <= 10; i++) printf " %.1f", now[int((i * NR + 9) / 10)]
    printf "\npeak: %.1f MB\n", peak
  }'
wait "$program"
