#!/usr/bin/env bash
# From a first run through a lesson and its exercise; then the program is killed, and all is still there.
source "$(dirname "$0")/lib.sh"

course=$XDG_CONFIG_HOME/noisebox/course
PASSED=7FD48A NOT_YET=E5C06A ERROR=FF8A80 RUNNING=8D95A3
has_title() { [[ $(xdotool getwindowname "$window") == "$1"* ]]; }
verdict() { shows 307 609 "$1"; }
type_text() { xdotool type --delay 1 "$1"; }
# saved FILE TEXT: waits for a file of the teacher's first lesson to hold the text.
has_saved() { cat "$course"/a_lua-*/"$1" | grep -qF -- "$2"; }
saved() { waited has_saved "$@" 2>/dev/null; }

# The gallery leads into the course.
open_window --set resolution=33
click 340 22
waited has_title Jitter
waited grep -qs '"visit": 1' "$course/jitter/progress.json"
quit

script class/a.lua <<'LUA'
local function filled(color) return function(canvas) canvas:clear(color) end end
return nb.sketch { title = "Doubling", steps = {
  { title = "Red", draw = filled "#ff0000" },
  { title = "Double", exercise = {
    name = "double",
    starter = "return function(x)\n  return x\nend",
    solution = "return function(x)\n  return x + x\nend",
    hints = { "One.", "Two." },
    check = function(t, answer, solution) t.same(answer, solution, { { 0, 1 } }) end,
  } },
} }
LUA
script class/b.lua <<'LUA'
return nb.sketch { title = "Second", steps = { { title = "Blue", draw = function(canvas) canvas:clear "#0000ff" end } } }
LUA

open_window class
shows 990 604 6CB4FF
click 930 604
shows 600 500 FF0000

# A key that turns the page does not go on to type in the exercise.
keys n n
verdict $NOT_YET
keys Return ctrl+i
saved progress.json '"double": 1'
type_text ' * y'
verdict $ERROR
saved double.lua '  return x * y'
keys BackSpace 3
verdict $NOT_YET

# An endless loop can be stopped, or simply typed over. On a slow machine its own time may run out first.
is_running_or_stopped() { is_color 307 609 $RUNNING || is_color 307 609 $ERROR; }
keys Home
type_text 'while true do end '
waited is_running_or_stopped
keys Escape
verdict $ERROR
saved double.lua 'while true do end return x * 3'
click 900 500
keys ctrl+Return
waited is_running_or_stopped
keys ctrl+a
type_text 'return function(x) return x * 3 end'
verdict $NOT_YET

# Starting again can be undone.
click 905 330
waited grep -qx '  return x' "$course"/a_lua-*/double.lua
keys ctrl+z
saved double.lua 'return x * 3'

kill -9 "$pid"
wait "$pid" 2>/dev/null

# The teacher has added a step and moved the folder meanwhile.
sed -i 's/^  { title = "Red"/  { title = "Green", draw = filled "#00ff00" },\n&/' class/a.lua
mv class moved
open_window moved
shows 100 170 00FF00
click 930 604
verdict $NOT_YET
keys ctrl+End ctrl+Left Left BackSpace 2
verdict $PASSED
saved progress.json 'return x * 2'
expect has_saved progress.json '"double": 1'

# What is handed in is the answer as it passed, in the folder that `mark` reads.
type_text '0'
verdict $NOT_YET
click 985 330
type_text 'student 1/a'
keys Return
prints "Wrote 1 answer to out/hand-in/student 1-a"
keys Escape BackSpace
verdict $PASSED
noisebox mark moved out/hand-in --format csv --timeout 60
ends 0 "student 1-a,double,pass,"

keys ctrl+Return
shows 600 500 0000FF
keys ctrl+o
shows 482 121 $PASSED
quit
