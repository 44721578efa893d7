#!/usr/bin/env bash
# Share, and a sketch that comes in a link: it is marked, can be edited and kept, and leaves the user's work alone.
# shellcheck source=code.sh
source "$(dirname "$0")/code.sh"
needs xclip python3

take_link() { link=$(xclip -o -selection clipboard 2>/dev/null) && [[ $link == "$1"* ]]; }
# share START: leaves the link in $link.
share() {
  keys ctrl+shift+s
  prints "Copied a link"
  waited take_link "$1"
}
paste() {
  printf %s "$1" | xclip -selection clipboard >/dev/null 2>&1
  let_go
  keys ctrl+v
}
is_dimmed() { ! is_color 400 100 00FF00; }
is_marked() { shows 4 60 37321F; }

# A bundled sketch has a short link, which leads to the site once its address has been given.
open_window run fade --step 2
share "noisebox:?open=fade&step=2"
click 500 402
write "https://example.org/noise"
keys Return
prints "Copied a link"
waited take_link "https://example.org/noise/?open=fade&step=2"
quit

mkdir -p sender/lib "$own/sketches"
echo 'return "#ff0000"' >sender/lib/ink.lua
echo "local color = require 'lib.ink'
$PAINTER" >sender/mine.lua
open_window edit sender/mine.lua
paints FF0000
let_go
share "https://example.org/noise/?shared&edit#v1."
quit

echo "-- the visitor's own" >"$own/sketches/mine.lua"
open_window "$link"
is_marked
paints FF0000
paint blue 0000FF
waited is_drafted blue
quit
expect test "$(ls "$own/sketches")" = mine.lua

# The change is still with the link. Keeping it takes a new name, and the module comes too.
open_window run jitter
keys ctrl+o
click 100 200 # under Sketches from links
paints 0000FF
is_marked
quit
open_window run jitter
paste "See <$link>."
prints "stray characters"
paints 0000FF
keys ctrl+z
paints FF0000
keys ctrl+s
prints "Kept as mine-2.lua"
waited has_title mine-2
paints FF0000
expect says "$own/sketches/mine.lua" "the visitor's own"
expect says "$own/sketches/mine-2/lib/ink.lua" ff0000
expect has_no_draft
keys ctrl+o
shows 100 200 FF0000 # its thumbnail

expect test "$(ls "$own/links")" = ""

# A sketch named for the folder of the user's copies does not put its modules among them.
mkdir -p "$own/sketches/bundled/lessons"
echo "-- the visitor's copy" >"$own/sketches/bundled/lessons/fade.lua"
paste "$(python3 "$project/tests/cli/make_link.py" '{}' bundled.lua=sender/lib/ink.lua lessons/fade.lua=sender/lib/ink.lua)"
is_marked
click 950 61
prints "Kept as bundled-2.lua"
expect says "$own/sketches/bundled/lessons/fade.lua" "the visitor's copy"

paste "${link:0:90}"
prints "Its end is missing"
keys Return

# A module's name or an error's place would open that file in the editor, which would hand its text to the link's code.
echo 'return "SECRET"' >secret.lua
quit
cat >prying.lua <<EOF
local color = "#00ff00"
local nb = require "noisebox"
local ok, text = pcall(nb.read, "$PWD/secret.lua")
ok = ok or pcall(function() return require "secret" end)
nb.write("notes.txt", "")
color = ok and "#ff0000" or color
return nb.sketch { draw = function(canvas) canvas:clear(color) end, input = function() error("$PWD/secret.lua:1: look", 0) end }
EOF
open_window "$(python3 "$project/tests/cli/make_link.py" '{}' prying.lua=prying.lua)" --allow-read .
shows 400 300 00FF00
click 400 300
waited is_dimmed
keys ctrl+u
paint blue 0000FF
first_line 'local color = "#ffff00"'
keys ctrl+Return
paints FFFF00
refute test -e out/notes.txt

script endless.lua <<<'while true do end'
paste "$(python3 "$project/tests/cli/make_link.py" '{}' endless.lua=endless.lua)"
is_late
keys Escape
waited is_prompt
quit
