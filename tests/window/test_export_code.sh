#!/usr/bin/env bash
# The Export box's code: what is copied and saved is what the command writes, however long, and a refusal is shown.
# shellcheck source=lib.sh
source "$(dirname "${BASH_SOURCE[0]}")/lib.sh"
needs xclip

is_copied() { xclip -selection clipboard -o 2>/dev/null | cmp -s - "$1"; }
# A press while the code is still being made does nothing, so it is repeated.
copies() { click 68 500 && is_copied "$1"; }
has_refusal() { import -window "$window" -crop 600x40+300+95 -depth 8 txt:- | grep '#FF8A80' >/dev/null; }

script land.lua <<'LUA'
local function build(p)
  local hills, long = nb.noise.fbm { seed = p.seed, octaves = 2 }, nb.field.x
  for i = 1, 24 do
    long = long + (hills + i):sample({ size = 64 }):to_field()
  end
  return { field = hills, long = long, own = nb.field.from(function(x) return x end) }
end
local function draw(canvas) canvas:clear "#ff0000" end
return nb.sketch { build = build, draw = draw, params = { nb.param.seed("seed", 3) } }
LUA
mkdir -p wanted/long
noisebox export land.lua --only field -o wanted/land.h
noisebox export land.lua --only field --inputs seed -o wanted/hills.js
noisebox export land.lua --only long -o wanted/long/hills.js
expect test "$(wc -c <wanted/long/hills.js)" -gt 1048576

open_window land.lua
shows 300 300 FF0000
keys ctrl+e ctrl+e
waited copies wanted/land.h
click 160 125
keys Tab ctrl+a h i l l s Tab Tab space
waited copies wanted/hills.js
click 122 500
prints "Saved out/land-code/hills.js"
expect cmp out/land-code/hills.js wanted/hills.js

click 160 125
keys Tab Tab Right Tab space
waited copies wanted/long/hills.js
refute has_refusal
click 160 125
keys Tab Tab Right
waited has_refusal
quit
