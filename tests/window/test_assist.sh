#!/usr/bin/env bash
# The editor's helpers under real events: completion, dragging, sliders, the picker, and the margin's pictures.
# shellcheck source=code.sh
source "$(dirname "$0")/code.sh"

# saved TEXT: once the picture is as expected, Ctrl+S must write a file with that in it.
saved() { keys ctrl+s && waited says a.lua "$1"; }
# The margin's first column, and the middle of a picture there for the line in a row.
pictured() { shows 438 $((86 + 19 * $1)) "$2"; }

cat >a.lua <<'LUA'
local nb = require "noisebox"
return nb.sketch {
  params = { nb.param.number("other", 1) },
  draw = function(canvas)
    local tint = nb.color.rgb(0, 0, 0)
    local image = nb.image.new(8, 8)

    image:clear(tint)

    local flat = image:copy()
    flat:clear "red"
    canvas:clear(tint)
  end,
}
LUA
open_window edit a.lua
paints 000000
pictured 8 000000

# A drag of the blue channel shows in the picture and the margin before it ends, and is one step of undo.
xdotool mousemove 309 172 mousedown 1 mousemove 314 172 mousemove 320 172
paints 0000FF
pictured 8 0000FF
xdotool mouseup 1
saved "rgb(0, 0, 1)"
keys ctrl+z
paints 000000

# The pictures follow their lines, even while the text does not compile.
keys ctrl+Home
write '+'
keys Return Return
# It is dimmed if the save above is noticed only now, since the broken text is then run.
has_followed() { is_color 476 333 FF0000 || is_color 476 333 61161B; }
waited has_followed
keys Home ctrl+shift+Home BackSpace
shows 476 295 FF0000

# A click shows a line's image large, as that line left it.
click 438 276
shows 640 250 000000
click 476 295
shows 640 250 FF0000
keys Escape
shows 515 60 000000

# The picker's top left corner is white. The large picture follows it.
click 476 295
shows 640 250 FF0000
click 207 286
waited is_color 144 330 272A32
click 144 302
shows 640 250 FFFFFF
keys Escape Escape
shows 515 60 000000

# Completion, and then a slider, which the picture and the margin follow.
keys ctrl+g 5 Return shift+End
write 'local tint = nb.col'
keys Tab
write '.rg'
keys Return
write '(0, 0.4, 0'
paints 006600
keys Left Left Left ctrl+m
saved 'nb.param.number("green", 0.4, { 0, 1 })'
expect says a.lua 'nb.color.rgb(0, frame.params.green, 0)'
paints 006600
turns_green() { drag 800 583 1020 583 && is_color 900 200 00FF00; }
waited turns_green
pictured 10 00FF00
quit

# Opening the code of a running sketch gives its pictures, and neither prints nor writes anything a second time.
cat >b.lua <<'LUA'
local nb = require "noisebox"
print "loaded"
nb.write("note.txt", "written")
return nb.image.new(8, 8, { color = "#00ffff" })
LUA
open_window b.lua
shows 400 300 00FFFF
rm out/note.txt
keys ctrl+u
pictured 4 00FFFF
quit
expect test "$(grep -c loaded "$log")" = 1
refute test -e out/note.txt
