#!/usr/bin/env bash
# Times the gallery as noisebox draws it and as llvmpipe does, and saves both pictures in the working folder.
# Usage: render.sh NOISEBOX NOISEBOX_LLVMPIPE [OPTION...], where the options, such as --threads 1, go to both.
set -euo pipefail
declare -A programs=([noisebox]=$1 [llvmpipe]=$2)
common=(gallery --size 1280x720 "${@:3}")
declare -A cases=([129]="resolution=129" [513]="resolution=513" [morph]="animate=morph")
# Both go once round in even steps; llvmpipe takes fewer only to keep the run short.
declare -A frames=([noisebox]=72 [llvmpipe]=12)
rounds=${ROUNDS:-3}
results=

# Turns are taken, so that a machine whose speed drifts slows both alike.
for ((round = 0; round < rounds; round++)); do
  for case in 129 morph 513; do
    for name in noisebox llvmpipe; do
      output=$("${programs[$name]}" bench "${common[@]}" --set "${cases[$case]}" --frames "${frames[$name]}")
      results+=$(grep -oE '(median|first_frame)_ms=[0-9.]+' <<<"$output" | sed "s/^/$name $case /")$'\n'
    done
  done
done

# median NAME CASE FIGURE
median() { sed -n "s/^$1 $2 $3=//p" <<<"$results" | sort -n | sed -n "$(((rounds + 1) / 2))p"; }
row() { awk -v label="$1" -v ours="$2" -v theirs="$3" 'BEGIN { printf "%-22s %9.2f %9.2f %7.2f\n", label, ours, theirs, theirs / ours }'; }
compare() { row "$1" "$(median noisebox "$2" "$3")" "$(median llvmpipe "$2" "$3")"; }

grep -oE 'threads=.*' <<<"$output"
printf '%-22s %9s %9s %7s\n' milliseconds noisebox llvmpipe ratio
compare "orbiting, 129 grid" 129 median_ms
compare "orbiting, 513 grid" 513 median_ms
compare "morphing, 129 grid" morph median_ms
compare "first frame" 129 first_frame_ms
printf '%-22s %9s %9s\n' "" orbiting morphing
row "noisebox alone" "$(median noisebox 129 median_ms)" "$(median noisebox morph median_ms)"

for name in noisebox llvmpipe; do
  "${programs[$name]}" render "${common[@]}" -o "bench-$name.png"
done
