#!/usr/bin/env bash
# The user's own sketches, and their copies of bundled ones.
# shellcheck source=code.sh
source "$(dirname "$0")/code.sh"

replace_all() { keys ctrl+a && write "local color = \"$1\" $PAINTER"; }

# A copy of a bundled sketch never passes for it.
cp "$project/scripts/lessons/jitter.lua" original.lua
open_window edit jitter
waited has_title Jitter
replace_all red
paints FF0000
waited has_title "jitter (your copy)"
keys ctrl+s
waited says "$own/sketches/bundled/lessons/jitter.lua" red
expect cmp original.lua "$project/scripts/lessons/jitter.lua"
refute test -e jitter.lua
let_go
keys ctrl+s ctrl+c
prints "Saved out/my-jitter.png"
prints "No command names your copy"
expect holds "$(identify -format '%[noisebox sketch]' out/my-jitter.png)" '"my-jitter"'

# The original can be seen, and the copy taken out as a file.
click 445 96
waited has_title Jitter
click 445 96
waited has_title "jitter (your copy)"
click 325 62
prints "Wrote out/my-jitter.lua"
expect cmp out/my-jitter.lua "$own/sketches/bundled/lessons/jitter.lua"
waited has_title my-jitter
quit

# A sketch written from nothing is in the browser after a crash, as it was last typed.
mkdir empty
open_window empty
click 200 22
waited test -e "$own/sketches/sketch.lua"
replace_all lime
paints 00FF00
crash
open_window empty
shows 100 170 00FF00
shows 400 170 FF0000

# Renaming takes its unsaved text along, and refuses a name that would replace another.
echo 'return 1' >"$own/sketches/Taken.lua"
click 150 309
write taken
keys Return ctrl+a
write "green hills"
keys Return
prints "Renamed sketch.lua to green hills.lua"
expect test "$(<"$own/sketches/Taken.lua")" = 'return 1'
refute test -e "$own/sketches/sketch.lua"
rm "$own/sketches/Taken.lua"
quit
open_window empty
shows 100 170 00FF00
click 100 170
paints 00FF00
quit

# Deleting it, even while it is open, can be taken back in a later run.
open_window edit "$own/sketches/green hills.lua"
replace_all blue
paints 0000FF
keys ctrl+o
shows 100 170 0000FF
click 220 309
prints "Deleted green hills.lua"
shows 100 170 FF0000
refute test -e "$own/sketches/green hills.lua"
expect has_no_draft
quit
open_window empty
shows 100 170 FF0000
click 100 372
click 100 402
prints "Restored green hills.lua"
shows 100 170 0000FF
quit
