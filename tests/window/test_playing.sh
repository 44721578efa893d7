#!/usr/bin/env bash
# Time and input as a sketch sees them: playback, the pointer, its own widgets, and being left alone when it is still.
# shellcheck source=lib.sh
source "$(dirname "$0")/lib.sh"

script clock.lua <<'LUA'
return nb.sketch {
  fps = 10, duration = 2,
  build = function() return { updates = 0 } end,
  update = function(model) model.updates = model.updates + 1 end,
  draw = function(_, model, frame) print(("frame %d after %d updates"):format(frame.index, model.updates)) end,
}
LUA
open_window clock.lua --time 0.5
prints "frame 5 after 5 updates"
keys period
prints "frame 6 after 6 updates"
keys comma comma
prints "frame 4 after 4 updates"
drag 300 622 1000 622 # the scrubber, past its end
prints "frame 19 after 19 updates"
click 22 622 # Play, which goes round the loop
prints "frame "
expect test "${line% after*}" != "frame 19"
keys space
command_line
paused=$line
xdotool mousemove 300 300
command_line
expect test "$line" = "$paused"
quit

# A still sketch is drawn once, whatever the pointer and the panes do.
script still.lua <<'LUA'
return nb.sketch { draw = function() print "drawn" end }
LUA
open_window still.lua
xdotool mousemove 200 200 mousemove 300 300 click 1 click 4
keys Tab F1
let_go
settings ""
expect test "$(grep -c drawn "$log")" = 1
quit

script hands.lua <<'LUA'
local ui, text = nb.ui.new(), ""
return nb.sketch {
  size = { 374, 298 },
  params = { param.number("x", 0) },
  input = function(event)
    if event.type == "press" and event.y > 200 then return { x = event.x } end
    return ui:input(event)
  end,
  draw = function(canvas, _, frame)
    local at = frame.pointer
    canvas:clear(not at and "#000000" or at.down and "#ff0000" or "#0000ff")
    ui:draw(canvas, function()
      ui:panel("own", { 0, 50, 200, 60 }, function()
        local typed, accepted = ui:entry("text", text)
        if accepted then print("typed " .. typed) end
      end)
    end)
  end,
}
LUA
open_window hands.lua
shows 600 100 000000
xdotool mousemove 500 500
shows 600 100 0000FF
xdotool mousedown 1
shows 600 100 FF0000
xdotool mouseup 1
settings "--set x=250" # the picture is twice the sketch's size

# What is typed into the sketch's own widget is not taken for the workbench's keys: "?" would open their list.
click 100 200
shows 100 177 6CB4FF
xdotool type "why? 0"
keys Return
prints "typed why? 0"
quit

# The memory limit stops a sketch and leaves the window working.
script greedy.lua <<'LUA'
return nb.sketch {
  params = { param.integer("side", 16, { min = 16, max = 16000 }) },
  build = function(p) return nb.image.new(p.side, p.side, { color = "#00ff00" }) end,
}
LUA
open_window greedy.lua --memory 100
shows 300 300 00FF00
drag 860 138 1020 138
prints "memory limit"
shows 300 200 009F00
click 900 138 3
keys space
shows 300 200 00FF00
quit
