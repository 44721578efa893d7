#!/usr/bin/env bash
# The Export box writes what a sketch draws as line art.
# shellcheck source=lib.sh
source "$(dirname "$0")/lib.sh"

script ring.lua <<'LUA'
return nb.sketch { size = { 200, 100 }, draw = function(canvas) canvas:circle(100, 50, 40, { fill = "red" }) end }
LUA
open_window ring.lua
keys ctrl+e Return
prints "to out/ring-export"
noisebox render ring.lua -o ring.svg
expect cmp ring.svg out/ring-export/lines.svg
quit
