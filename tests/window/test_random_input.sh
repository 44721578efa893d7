#!/usr/bin/env bash
# Seeded random clicks, drags, keys and resizes never raise an error. ROUNDS and SEED widen the search.
# shellcheck source=lib.sh
source "$(dirname "$0")/lib.sh"

RANDOM=${SEED:-7}
KEYS=(Tab Tab Tab shift+Tab F6 Return space Left Right shift+Right Up Down Home End Next Delete BackSpace
  n b a p 0 5 minus plus comma period bracketright ctrl+z ctrl+y ctrl+0 ctrl+g ctrl+p ctrl+a ctrl+v)

add_action() {
  local x=$((RANDOM % width)) y=$((60 + RANDOM % (height - 60)))
  ((RANDOM % 2)) && x=$((width - 1 - RANDOM % 280))
  case $((RANDOM % 8)) in
  0 | 1) actions+=(mousemove "$x" "$y" click --delay 1 1) ;;
  2) actions+=(mousemove "$x" "$y" click --delay 1 $((2 + RANDOM % 4))) ;;
  3) actions+=(mousemove "$x" "$y" mousedown 1 mousemove $((RANDOM % 1600)) $((RANDOM % 900)) mouseup 1) ;;
  *) actions+=(mousemove "$x" "$y" key --delay 1 "${KEYS[RANDOM % ${#KEYS[@]}]}") ;;
  esac
}

# Leaves any box or text field, and asks for something that is printed, both in the browser and out of it.
answers() {
  let_go
  keys ctrl+c ctrl+o ctrl+c ctrl+o
  find_line "Copied: " && read_up_to=$(wc -l <"$log")
}

for target in ${TARGETS:-gallery perlin}; do
  open_window run "$target" --ui-scale 1.25
  for ((round = 0; round < ${ROUNDS:-2}; round++)); do
    width=$((800 + RANDOM % 800)) height=$((450 + RANDOM % 450)) actions=()
    xdotool windowsize "$window" "$width" "$height"
    for _ in {1..40}; do add_action; done
    xdotool "${actions[@]}"
    waited answers
  done
  quit
  out=$(grep '^noisebox: ' "$log" | grep -v 'The clipboard holds no link') # the right answer to Ctrl+V
  expect test -z "$out"
done
