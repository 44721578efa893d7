#!/usr/bin/env bash
# A sketch's experiments: setting one up, comparing, going back, and the way into its lesson.
# shellcheck source=lib.sh
source "$(dirname "$0")/lib.sh"

LIT=6CB4FF UNLIT=2B2F38
script trial.lua <<'LUA'
return nb.sketch {
  params = { param.integer("size", 1, { 0, 9 }), param.toggle("ink", false) },
  presets = { inked = { ink = true } },
  experiments = {
    { title = "First", set = { size = 5 }, try = { { "Before", size = 2 }, { "After", size = 5 } }, controls = { "size" }, lesson = "jitter" },
    { title = "Second", set = { size = 7 } },
  },
  draw = function() end,
}
LUA
first() { click 135 63; }
second() { click 195 63; }
first_is() { xdotool mousemove 5 5 && shows 110 56 "$1"; }

open_window trial.lua --set ink=on --set size=3
first_is "$UNLIT"
first
first_is "$LIT"
settings "--set size=5"
click 790 112 # Before
settings "--set size=2"
click 1000 142 # the card's own slider, whose twin must not take the typing
xdotool type 4
keys Return
let_go
settings "--set size=4"

# Back is to the user's own settings, however many experiments came between, and can be undone.
second
settings "--set size=7"
second
settings "--set ink=true --set size=3"
keys ctrl+z ctrl+z
first_is "$LIT"
settings "--set size=4"

# It outlives a reload.
echo 'print "reloaded"' | cat - trial.lua >next && mv next trial.lua
prints reloaded
settings "--set size=4"
click 795 182 # Go back
first_is "$UNLIT"
settings "--set ink=true --set size=3"

# Its card brings a folded panel back.
keys ctrl+p
first
shows 840 112 "$LIT"
click 890 182
lesson_is_open() { [[ $(xdotool getwindowname "$window") != trial* ]]; }
waited lesson_is_open
command_line
expect holds "$line" "render jitter"
quit
