#!/usr/bin/env bash
# While work is late: what Esc and a click mean, and what the window shows meanwhile.
# shellcheck source=lib.sh
source "$(dirname "$0")/lib.sh"

script slow.lua <<'LUA'
local function spin(seconds)
  print "spinning"
  local ends = nb.clock() + seconds
  while nb.clock() < ends do end
end
return nb.sketch {
  params = { param.integer("level", 1, { min = 1, max = 9 }) },
  build = function(p)
    spin(p.level == 9 and math.huge or 0.3)
    return nb.image.new(4, 4, { color = p.level == 1 and "#ff0000" or "#00ff00" })
  end,
  exports = { never = function() spin(math.huge) end },
}
LUA
open_window slow.lua
shows 300 300 FF0000
prints spinning

# Stopping an export leaves the sketch running.
keys ctrl+e Return
prints spinning
is_late
keys Escape
prints "The export was stopped."
prints spinning
shows 300 300 FF0000

# The slider moves before a slow picture does.
refute is_color 900 138 6CB4FF
drag 860 138 1020 138
prints spinning
shows 900 138 6CB4FF
is_late
keys Escape
prints "stopped by Esc"
click 900 138 3
keys space
shows 300 300 FF0000
quit

# With a box open, the first Esc is the box's. A resize is what makes this sketch late.
script boxed.lua <<'LUA'
return nb.sketch {
  draw = function(canvas)
    local _, height = canvas:size()
    if height ~= 596 then print "spinning" end
    local ends = nb.clock() + (height > 620 and math.huge or height > 596 and 1.5 or 0)
    while nb.clock() < ends do end
    canvas:clear "#0000ff"
  end,
}
LUA
open_window boxed.lua
keys F1
shows 20 300 00005F
xdotool windowsize "$window" 1024 650
prints spinning
sleep 0.5 # too short or too long a wait only makes the frame not late, and the same must happen
keys Escape
shows 20 300 0000FF
refute grep -q "stopped by Esc" "$log"
keys F1
shows 20 300 00005F
xdotool windowsize "$window" 1024 700
prints spinning
is_late
keys Escape Escape
prints "stopped by Esc"
quit

# A click does not wait for a thumbnail. A stored picture takes the place of one, and gives a batch script its card.
script course/a.lua <<'LUA'
return nb.sketch { draw = function(canvas) canvas:clear "#ff0000" end }
LUA
echo 'print "the batch ran"' >course/b.lua
script course/c.lua <<'LUA'
return nb.sketch { draw = function() print "spinning"; while true do end end }
LUA
mkdir course/thumbnails
convert -size 32x20 xc:blue PNG24:course/thumbnails/b.png
open_window run course
shows 400 170 0000FF
prints spinning
click 400 170
click 440 623
prints "Copied: noisebox run course/b.lua"
keys ctrl+o
prints spinning
click 100 170
shows 500 500 FF0000
refute grep -qE "the batch ran|stopped by Esc" "$log"
quit
