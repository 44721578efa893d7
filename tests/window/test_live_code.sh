#!/usr/bin/env bash
# The picture follows the typing, whatever the half-written code does.
# shellcheck source=code.sh
source "$(dirname "$0")/code.sh"

FAULT=FF8A80

# What cannot be edited is refused before a window opens, and left as it is.
mkdir folder
head -c 5000000 /dev/zero >huge.lua
noisebox edit folder && ends 2 "is a folder"
noisebox edit notes.txt && ends 2 "end in .lua"
noisebox edit huge.lua && ends 1 "at most 4 MiB"
DISPLAY='' noisebox edit new.lua && ends 1 "no window could be opened"
refute test -e new.lua -o -e notes.txt

# A script that fails at once still opens, with the caret at its mistake.
printf 'local color = missing\n%s\n' "$PAINTER" >a.lua
open_window edit a.lua --memory 100
waited has_edge $FAULT
keys shift+End
write 'local color = "red"'
paints FF0000
waited lacks_edge $FAULT

# Either kind of error marks its line, and leaves the last good picture as it was.
for mistake in 'local color = = 1' 'local color = nil + 1' 'local color = {}'; do
  first_line "$mistake"
  waited has_edge $FAULT
  expect is_color 900 200 FF0000
  first_line 'local color = "red"'
  waited lacks_edge $FAULT
done
refute says "$log" a.lua

# What never ends does not hold up the next text. Each is left until its notice of late work shows.
for mischief in 'while true do end' 'string.find(("a"):rep(99), ("a*"):rep(40) .. "b")'; do
  first_line "$mischief"
  shows 600 68 1B1C21
  paint blue 0000FF
  paint red FF0000
done
first_line 'while true do end'
shows 845 85 3A3D46 # the notice's Stop button
click 845 85
shows 900 200 9F0000
paint red FF0000
first_line 'local color = ("x"):rep(1e9)'
shows 900 200 9F0000 # dimmed by the card that says so
paint blue 0000FF

# The divider moves, and leaves the keys with the code.
drag 509 400 340 400
first_line 'local color = "red"'
shows 400 200 FF0000

# Files are written only by a run that was asked for.
first_line 'local color = "lime"; require("noisebox").write("note.txt", color)'
paints 00FF00
refute test -e out
keys ctrl+Return
waited says out/note.txt lime
keys ctrl+Home End
write '; color = "red"; require("noisebox").write("note.txt", color)'
paints FF0000
expect says out/note.txt lime
keys ctrl+s
waited says out/note.txt red
quit

# A parameter keeps its value through texts that lack it or narrow it, but not past a new default. Modules are live too.
echo 'return { "red", "lime", "blue", "yellow" }' >colors.lua
cat >b.lua <<'LUA'
local default, most, name = 1, 4, "level"
local nb = require "noisebox"
return nb.sketch {
  params = { nb.param.integer(name, default, { min = 1, max = most }) },
  draw = function(canvas, _, frame) canvas:clear(require("colors")[frame.params[name]]) end,
}
LUA
declares() { first_line "local default, most, name = $1" && paints "$2"; }
open_window edit b.lua --set level=3
paints 0000FF
declares '1, 2, "level"' FF0000
declares '1, 4, "level"' 0000FF
declares '1, 4, "other"' FF0000
declares '1, 4, "level"' 0000FF
declares '2, 4, "level"' 00FF00
click 110 62
first_line 'return { "red", "cyan" }'
paints 00FFFF
keys ctrl+s
waited says colors.lua cyan

# A command would not draw this picture, since b.lua is not saved.
let_go
keys ctrl+c
prints "Save the code first"
quit

# A file that is not there is made, and is a sketch.
open_window edit new
waited test -e new.lua
quit
noisebox render new.lua --size 16x16 --threads 1 -o new.png && ends 0

# A key that the sketch is still thinking about when it is reloaded reaches the workbench.
script slow.lua <<'LUA'
return nb.sketch { steps = { { text = "one" }, { text = "two" } }, draw = function(canvas) canvas:clear "red" end,
  input = function(event) if event.text == "n" then print "thinking" while true do end end end }
LUA
open_window slow.lua
shows 500 300 FF0000
keys n
prints thinking
echo >>slow.lua
settings "--step 2"
quit
