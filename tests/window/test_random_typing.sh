#!/usr/bin/env bash
# Seeded random typing, shortcuts, clicks and drags never raise an error in the workbench, in the code pane or in an
# exercise's editor. ROUNDS and SEED widen the search.
# shellcheck source=code.sh
source "$(dirname "$0")/code.sh"

RANDOM=${SEED:-7}
KEYS=(Tab shift+Tab Return Return BackSpace BackSpace Delete Left Right Up Down Down Home End Next shift+Down
  shift+Right ctrl+Left ctrl+Home ctrl+End ctrl+z ctrl+z ctrl+z ctrl+y ctrl+x ctrl+c ctrl+v ctrl+l ctrl+d ctrl+b
  ctrl+shift+k ctrl+slash alt+Up alt+Down ctrl+BackSpace ctrl+f ctrl+h ctrl+g F3 alt+Return ctrl+space
  ctrl+shift+space ctrl+m ctrl+j ctrl+j ctrl+s ctrl+Return ctrl+i ctrl+minus ctrl+plus shift+F10 Escape
  parenleft parenright braceleft quotedbl period colon minus space n b e d 0 7)

add_action() {
  local x=$((RANDOM % (width * 9 / 20))) y=$((120 + RANDOM % (height - 120)))
  case $((RANDOM % 12)) in
  0 | 1) actions+=(mousemove "$x" "$y" click --delay 1 --repeat $((1 + RANDOM % 4 / 3)) 1) ;;
  2) actions+=(mousemove "$x" "$y" click --delay 1 $((3 + RANDOM % 3))) ;;
  3) actions+=(mousemove "$x" "$y" mousedown 1 mousemove $((RANDOM % width)) "$y" mouseup 1) ;;
  *) actions+=(key --delay 1 "${KEYS[RANDOM % ${#KEYS[@]}]}") ;;
  esac
}

# Leaves any box or editor, and asks for something that is printed, both in the browser and out of it.
answers() {
  has_ended && return
  let_go
  keys ctrl+c ctrl+o ctrl+c ctrl+o
  { find_line "Copied: " || find_line "Save the code first"; } && read_up_to=$(wc -l <"$log")
}

monkey() {
  open_window "$@"
  for ((round = 0; round < ${ROUNDS:-1}; round++)); do
    width=$((900 + RANDOM % 700)) height=$((500 + RANDOM % 400)) actions=()
    xdotool windowsize "$window" "$width" "$height"
    click 200 $((height * 2 / 3))
    for _ in {1..80}; do add_action; done
    xdotool "${actions[@]}"
    waited answers
  done
  [[ -z ${PICTURES:-} ]] || import -window "$window" "$PICTURES/$1.png"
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
monkey edit hills.lua
monkey run fade --step 7
