#!/usr/bin/env bash
# The workbench outlives its sketch: whatever that does, the panel answers, and nothing that was set or typed is lost.
# shellcheck source=lib.sh
source "$(dirname "$0")/lib.sh"

# sketch MISCHIEF: does it while `level` is 9.
sketch() {
  script wild.lua <<LUA
return nb.sketch {
  params = { param.integer("level", 1, { min = 1, max = 9 }), param.text("note", "") },
  input = function() end,
  draw = function(canvas, _, frame)
    if frame.params.level == 9 then print "mischief"; $1 end
    canvas:clear(frame.params.level == 9 and "#0000ff" or "#00ff00")
  end,
}
LUA
}

# Types a note while the mischief is going on, or after it has ended the script's Lua state.
survives() {
  sketch "$1"
  open_window wild.lua --memory 150
  shows 600 500 00FF00
  drag 860 138 1020 138
  prints mischief
  click 950 165
  xdotool type "kept"
  keys Return
  let_go
  settings "--set level=9 --set note=kept"
  keys ctrl+z
  settings "--set level=9"
  keys ctrl+y ctrl+s
  prints "Saved out/wild"
}

# Mending the file brings the picture back, with the settings.
recovers() {
  sketch ''
  shows 600 500 0000FF
  settings "--set level=9 --set note=kept"
  quit
}

for mischief in 'while true do end' 'local t = {} while true do t[#t + 1] = ("x"):rep(1e6) .. #t end' \
  'string.find(("a"):rep(1e4), ("a*"):rep(40) .. "b")' \
  'coroutine.yield()' 'local function deep() return 1 + deep() end deep()' \
  'for name in pairs(string) do string[name] = nil end table.concat, math.floor = nil, nil'; do
  survives "$mischief"
  recovers
done

# It cannot be buried in text or controls.
script bulky.lua <<'LUA'
local params = {}
for number = 1, 3000 do params[number] = param.number("p" .. number, 1) end
return nb.sketch { params = params, draw = function(_, _, frame) for _ in pairs(frame.params) do end end,
  steps = { { text = ("word "):rep(100000) } } }
LUA
open_window bulky.lua --set p3000=2
settings "--step 1 --set p3000=2"
quit

# A flood of printing is held back, and a key that a hung sketch never answers still reaches the workbench.
sketch 'for line = 1, math.maxinteger do print(line) end'
open_window wild.lua
drag 860 138 1020 138
is_late
let_go
keys F1
shows 20 600 005F00
keys Escape Escape
prints "stopped by Esc"
quit
