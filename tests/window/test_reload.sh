#!/usr/bin/env bash
# Writing a script with the window open: reloads, errors, print, and stopping what does not end.
# shellcheck source=lib.sh
source "$(dirname "$0")/lib.sh"

ERROR_EDGE=FF8A80 STOP_EDGE=E5C06A
# Editors save by writing another file and renaming it.
save_module() { echo "$1" >.module && mv .module module.lua; }
card_edge() { import -window "$window" -crop 1x60+300+580 -depth 8 txt:- | grep -q "#$1"; }

save_module 'return function(canvas) canvas:clear "#ff0000" end'
script sketch.lua <<'LUA'
local paint = require "module"
print "loaded"
return nb.sketch {
  params = { param.integer("level", 1, { min = 1, max = 9 }) },
  draw = function(canvas, _, frame)
    paint(canvas, frame.params.level, frame.time, frame.params.camera_zoom)
  end,
}
LUA

open_window sketch.lua --set level=3 --time 1.5
prints loaded
shows 300 300 FF0000
drag 300 300 320 300
click 995 138
xdotool type 7
keys Return
kept="--set camera_turn=-7 --set level=7 --time 1.5"
settings "$kept"

# A syntax error in the module shows over the last good frame, and mending it brings everything back.
save_module 'return function(canvas) canvas:clear "#00ff00" edn'
prints "module.lua:2:"
waited card_edge "$ERROR_EDGE"
shows 300 300 9F0000
save_module 'return function(canvas) canvas:clear "#00ff00" end'
shows 300 300 00FF00
refute card_edge "$ERROR_EDGE"
refute is_color 16 70 00FF00 # what it printed
settings "$kept"

# An error in drawing leaves the panel working, and a parameter can mend it.
save_module 'return function(canvas, level) canvas:clear "#0000ff"; assert(level < 9, "too high") end'
shows 300 300 0000FF
drag 870 138 1020 138
prints "module.lua:1: too high"
shows 300 300 00009F
keys ctrl+z
shows 300 300 0000FF

# Esc stops an endless loop, in drawing or in loading, once the notice of late work is up.
spin='print "spinning"; while true do pcall(function() while true do end end) end'
for endless in "return function() $spin end" "$spin"; do
  save_module "$endless"
  prints spinning
  is_late
  keys Escape
  prints "module.lua:1: stopped by Esc"
  waited card_edge "$STOP_EDGE"
  save_module 'return function(canvas) canvas:clear "#ffff00" end'
  shows 300 300 FFFF00
  settings "$kept"
done

# After a stop the sketch waits for Play, and its parameters can be changed first.
save_module 'return function(canvas, level) print "spinning"; while level == 7 do end canvas:clear "#00ffff" end'
prints spinning
is_late
keys Escape
waited card_edge "$STOP_EDGE"
click 900 138 3
settings "--set camera_turn=-7 --time 1.5"
expect card_edge "$STOP_EDGE"
keys space
shows 300 300 00FFFF

# Quitting works even inside one of Lua's own functions.
save_module 'return function() print "matching"; string.find(("a"):rep(1e4), ("a*"):rep(40) .. "b") end'
prints matching
quit

# A paused sketch that draws random numbers is saved as it is shown.
script random.lua <<'LUA'
local draws = nb.random(1)
return nb.sketch { draw = function(canvas) canvas:clear(nb.color.rgb(draws(), draws(), draws())) end }
LUA
open_window random.lua
keys ctrl+s
prints "Saved out/random.png"
expect is_color 300 300 "$(convert out/random.png -format '%[hex:p{4,4}]' info:)"
quit
