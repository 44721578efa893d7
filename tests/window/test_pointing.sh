#!/usr/bin/env bash
# The probe by keyboard, and the tooltips of a still sketch's own widgets.
# shellcheck source=lib.sh
source "$(dirname "$0")/lib.sh"

label() { import -window "$window" -crop 100x24+16+420 rgb:- | cksum; }
label_is() { [[ $(label) == "$1" ]]; }
label_differs() { ! label_is "$1"; }

# The crosshair reads what the mouse reads at the same place, and its arrows leave the camera alone.
script hills.lua <<'LUA'
return noise.perlin {}:sample { size = 33, to = { 3, 3 } }
LUA
open_window hills.lua
blank=$(label)
xdotool mousemove 334 214
waited label_differs "$blank"
probed=$(label)
xdotool mousemove 5 5
waited label_is "$blank"
keys p shift+Left Down
waited label_is "$probed"
keys p
waited label_is "$blank"
settings ""
quit

script tip.lua <<'LUA'
local ui = nb.ui.new()
return nb.sketch {
  input = function(event) return ui:input(event) end,
  draw = function(canvas)
    canvas:clear "#ff0000"
    ui:draw(canvas, function()
      ui:button("Go", { box = { 20, 20, 60, 30 }, help = "Goes a long way" })
    end)
  end,
}
LUA
is_covered() { ! is_color 24 112 FF0000; }
open_window tip.lua
shows 24 112 FF0000
xdotool mousemove 30 75
waited is_covered
xdotool mousemove 30 5
shows 24 112 FF0000
quit
