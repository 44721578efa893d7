#!/usr/bin/env bash
# What is unfolded below the edge of its pane scrolls into view, and the window offers only what applies.
# shellcheck source=lib.sh
source "$(dirname "$0")/lib.sh"

# holds_color GEOMETRY COLOUR
holds_color() { import -window "$window" -crop "$1" -depth 8 txt:- | grep "#$2" >/dev/null; }

script long.lua <<'LUA'
local params = {}
for number = 1, 14 do
  params[number] = param.toggle("t" .. number, false, { group = "Group " .. number })
end
local function checks()
  return { { name = "endless", body = function() print "spinning"; while true do end end } }
end
return nb.sketch {
  params = params,
  build = function() return { workbench = { checks = checks } } end,
  draw = function(canvas, _, frame)
    for _ in pairs(frame.params) do end
    canvas:clear "#ff0000"
    print "drawn"
  end,
  steps = { { title = "Long", text = ("Words. "):rep(250), answer = "This is the answer." } },
}
LUA
open_window long.lua
prints drawn
refute holds_color 1x540+9+50 6CB4FF
keys a
waited holds_color 1x540+9+50 6CB4FF # the bar beside the answer

# Back from the end: what was printed, the scroll bar, the model check, and the camera, whose first position is lit.
refute holds_color 1x450+770+50 6CB4FF
keys shift+Tab shift+Tab shift+Tab shift+Tab Return
waited holds_color 1x450+770+50 6CB4FF

# Stopping the model check leaves the sketch running, and does not start the check again.
keys Return Tab Return
prints spinning
is_late
keys Escape
prints "The model check was stopped."
prints drawn
settings "--step 1"

# There is nothing to export here, so the box has no button to press.
keys ctrl+e
shows 500 600 5F0000
keys Return
let_go
settings "--step 1"
refute grep -q "no heights" "$log"
quit

# A file of heights has no source to open, and its caption lies in the picture's corner.
noisebox export gallery --only heights -o land.png
open_window land.png
keys ctrl+u
settings ""
waited holds_color 8x4+732+430 3A3F4B
quit
