#!/usr/bin/env bash
# A colour field in the window. An animation that cannot keep up is coarse while it plays, but sharp when it is paused
# and when it is saved.
# shellcheck source=lib.sh
source "$(dirname "$0")/lib.sh"

# It takes as long as its pixels are many, and shows whether it has them all.
script slow.lua <<'LUA'
return nb.sketch { draw = function(canvas, _, frame)
  local scale = select(3, canvas:pixel_size())
  local ends = nb.clock() + 0.3 * scale ^ 2
  while nb.clock() < ends do end
  return nb.field.rgb(scale < 1 and 1 or 0, scale < 1 and 0 or 1, 0 * frame.time)
end }
LUA
open_window slow.lua
shows 300 300 FF0000
keys ctrl+s
waited test -e out/slow.png
expect test "$(convert out/slow.png -format '%[hex:p{300,300}]' info:)" = 00FF00
shows 300 300 FF0000
keys space
shows 300 300 00FF00
quit

# The view starts at x = 0, and dragging pans it.
script halves.lua <<<'return nb.field.x:select("#0000ff", "#ffff00")'
open_window halves.lua
shows 100 300 0000FF
drag 200 300 500 300
shows 100 300 FFFF00
shows 500 300 0000FF
quit
