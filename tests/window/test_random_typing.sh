#!/usr/bin/env bash
# Seeded random typing, shortcuts, clicks and drags never raise an error in the workbench, in the code pane or in an
# exercise's editor. ROUNDS and SEED widen the search.
# shellcheck source=code.sh
source "$(dirname "$0")/code.sh"

RANDOM=${SEED:-7}
KEYS=(Tab shift+Tab Return Return BackSpace BackSpace Delete Left Right Up Down Down Home End Next shift+Down
  shift+Right ctrl+Left ctrl+Home ctrl+End ctrl+z ctrl+z ctrl+z ctrl+y ctrl+x ctrl+c ctrl+v ctrl+l ctrl+d ctrl+b
  ctrl+shift+k ctrl+slash alt+Up alt+Down ctrl+BackSpace ctrl+f ctrl+h ctrl+g F3 alt+Return ctrl+space
  ctrl+shift+space ctrl+m ctrl+j ctrl+j ctrl+Return ctrl+i ctrl+minus ctrl+plus shift+F10 Escape
  parenleft parenright braceleft quotedbl period colon minus space n b e d 0 7)

add_action() {
  local x=$((left + RANDOM % 500)) y=$((top + RANDOM % (630 - top))) key=${KEYS[RANDOM % ${#KEYS[@]}]}
  case $((RANDOM % 12)) in
  0 | 1) actions+=(mousemove "$x" "$y" click --delay 1 --repeat $((1 + RANDOM % 4 / 3)) 1) ;;
  2) actions+=(mousemove "$x" "$y" click --delay 1 $((3 + RANDOM % 3))) ;;
  3) actions+=(mousemove "$x" "$y" mousedown 1 mousemove $((RANDOM % 1024)) "$y" mouseup 1) ;;
  *)
    actions+=(key --delay 1 "$key")
    # Outside the editor, letters would turn to another step.
    [[ $key == Escape ]] && actions+=(mousemove $((left + 90)) 520 click --delay 1 1)
    ;;
  esac
}

# Types a word at the end of the text, which must then be on the disk.
is_kept() {
  if grep -rqsF -- "$1" "$own" || has_ended; then return; fi
  let_go
  click $((left + 90)) 520
  keys ctrl+End && write " --$1"
  sleep 0.3
  false
}

# monkey LEFT TOP ARGUMENT...: the editor's top left corner, and what opens it.
monkey() {
  left=$1 top=$2
  open_window "${@:3}"
  for ((round = 0; round < ${ROUNDS:-2}; round++)); do
    actions=()
    for _ in {1..50}; do add_action; done
    xdotool "${actions[@]}"
    waited is_kept "$3_${round}_"
    [[ -z ${PICTURES:-} ]] || import -window "$window" "$PICTURES/$3-$round.png"
  done
  quit
  out=$(grep -E '(app/workbench|noisebox/(source|ui|text))/.*\.lua:' "$log")
  expect test -z "$out"
}

script hills.lua <<'LUA'
local land = noise.fbm { octaves = 3, frequency = 1.5 }
local grid = (land:abs() * 2):sample { size = 32, to = { 4, 4 } }
return nb.sketch {
  draw = function(canvas)
    canvas:clear "#204060"
    for i = 1, 3 do
      canvas:image(grid:image(), 40 * i, 20)
    end
  end,
}
LUA
monkey 0 85 edit hills.lua
monkey 295 350 run fade --step 7
