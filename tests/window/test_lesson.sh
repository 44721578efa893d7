#!/usr/bin/env bash
# A teacher's folder: the browser, stepping through a lesson, saving a preset and copying the lesson.
# shellcheck source=lib.sh
source "$(dirname "$0")/lib.sh"

mkdir course
echo 'return { "#ff0000", "#00ff00", "#0000ff" }' >course/colors.lua
echo 'print "a script that only does its work"' >course/batch.lua
script course/first.lua <<'LUA'
local colors = require "colors"
local function check(t, _, p)
  print("measured " .. t.measure("level", p.level))
end
return nb.sketch {
  params = { param.integer("level", 1, { min = 1, max = 9 }) },
  draw = function(canvas, _, frame) canvas:clear(colors[frame.step]) end,
  steps = {
    { title = "One", check = check },
    { title = "Two", set = { level = 2 }, try = { { label = "Try five", set = { level = 5 } } }, check = check },
    { title = "Three", set = { level = 3 }, check = check },
  },
}
LUA

open_window run course
shows 100 170 FF0000 # its thumbnail
click 100 170
prints "measured 1"
refute grep -q "only does its work" "$log"

click 120 616 # Next step
prints "measured 2"
shows 500 300 00FF00
click 45 130 # Try five
prints "measured 5"
settings "--step 2 --set level=5"

# A saved preset brings back the step and the values, here and on the command line.
click 800 73
click 790 104
xdotool type "Mine"
keys Return
prints "Saved the preset"
let_go
keys n
prints "measured 3"
shows 500 300 0000FF
keys n b b
prints "measured 1"
keys ctrl+z
shows 500 300 00FF00
keys ctrl+z
shows 500 300 0000FF
click 785 104
settings "--step 2 --set level=5"
noisebox render course/first.lua --preset mine --size 8x8 -o mine.png
expect test "$(convert mine.png -format '%[hex:p{4,4}]' info:)" = 00FF00

# Deleting it leaves the screen as it is.
expect test -e "$XDG_CONFIG_HOME/noisebox/presets/first/mine.lua"
click 890 104
prints "Deleted the preset Mine"
refute test -e "$XDG_CONFIG_HOME/noisebox/presets/first/mine.lua"
settings "--step 2 --set level=5"

# The copy takes its module along, opens at the same place, and reloads.
keys ctrl+u
click 325 62
prints "Wrote out/my-first.lua"
expect cmp course/first.lua out/my-first.lua
let_go
settings "--step 2 --set level=5"
sed -i s/00ff00/ffff00/ out/colors.lua
shows 900 200 FFFF00
keys ctrl+u

keys ctrl+o
shows 100 170 FF0000
keys ctrl+o
shows 500 300 FFFF00
quit

# A script from elsewhere gets a card, and opens as it was left.
script mine.lua <<'LUA'
return nb.sketch { params = { param.integer("a", 1), param.integer("b", 1) }, draw = function(c) c:clear "#ff00ff" end }
LUA
mkdir "$XDG_CONFIG_HOME/noisebox/presets/mine"
echo 'return { version = 1, values = { b = 3, gone = 2 } }' >"$XDG_CONFIG_HOME/noisebox/presets/mine/old.lua"
open_window run mine.lua --set a=5
keys ctrl+o
click 100 170
has_title() { [[ $(xdotool getwindowname "$window") == "$1"* ]]; }
waited has_title Jitter
keys ctrl+o
shows 100 170 FF00FF
click 100 170
shows 500 300 FF00FF
settings "--set a=5"

# A preset that the sketch has outgrown says so, and can still be deleted.
click 775 104
prints "left out: gone"
settings "--set b=3"
noisebox render mine.lua --preset old -o old.png
ends 2 "in the preset 'old'" "'gone'"
click 885 104
prints "Deleted the preset Old"
quit
