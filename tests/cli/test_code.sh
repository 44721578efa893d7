#!/usr/bin/env bash
# Exporting a sketch as source code. tests/code proves the code itself, in every language.
source "$(dirname "$0")/../lib.sh"

script land.lua <<'LUA'
return nb.sketch {
  params = { nb.param.seed("seed", 7), nb.param.text("label", "plain"), nb.param.toggle("blurred", false) },
  build = function(p)
    local land = nb.noise.fbm({ seed = p.seed }):sample { size = 9, to = { 2.5, 2.5 } }
    return p.blurred and land:blur(1) or land
  end,
}
LUA
script use.lua <<'LUA'
local made = assert(load(nb.read "hills.lua"))()
assert(made.hills(0.3, 1e9) == nb.noise.fbm { seed = 9 }(0.3, 1e9))
LUA

noisebox export "$PWD/land.lua" -o hills.lua --set seed=9 --set "label=it's$(printf ' very%.0s' {1..30}) long"
ends 0 hills.lua
noisebox run use.lua
ends 0

# The command in the header names no folder, and makes the same file again.
mv hills.lua first.lua
command=$(sed -n 's/^-- *noisebox //p' first.lua)
refute holds "$command" "$PWD"
eval "noisebox $command"
expect cmp first.lua hills.lua

noisebox export land.lua -o hills.hpp
ends 2 "must end in" ".h, " .wgsl
noisebox export land.lua -o hills.h --inputs nothing
ends 2 "no parameter 'nothing'" seed

noisebox export land.lua -o land.lua
ends 2 "would be lost"
script saver.lua <<'LUA'
require("land_part"):save(nb.read "target.txt")
LUA
script land_part.lua <<<'return nb.noise.perlin {}'
for own in saver.lua land_part.lua; do
  printf %s "$own" >target.txt
  noisebox run saver.lua --out .
  ends 1 "'$own' is an input, and would be lost"
  refute grep -q "Made by" "$own"
done
printf "2d map.lua" >target.txt
for _ in first again; do
  noisebox run saver.lua --out .
  ends 0
done
expect grep -q 'require "2d map"' "2d map.lua"
noisebox export land.lua -o "2d map.mjs"
expect grep -q 'from "./2d map.mjs"' "2d map.mjs"

noisebox export land.lua -o hills.h --set blurred=true
ends 2 "only a field can be code" blur
refute test -e hills.h

script text.lua <<<'return nb.sketch { draw = function() end, exports = { own = function() return "int n;" end } }'
noisebox export text.lua -o own.h
ends 0
expect test "$(cat own.h)" = "int n;"

script several.lua <<'LUA'
local field = nb.noise.simplex {}
return nb.sketch {
  build = function() return field end,
  exports = {
    heights = function() return field:sample { size = 5, to = { 2.5, 2.5 } }:blur(1) end,
    ["my hills"] = function() return field, { format = "cs" } end,
    paint = function() return field:ramp "terrain", { format = "mjs", title = "Paint" } end,
  },
}
LUA
noisebox export several.lua -o all/
ends 0 heights.png .cs paint.mjs
expect grep -q "public static class MyHills" all/*.cs
expect grep -q "^// Paint: a 2D colour field" all/paint.mjs
noisebox export several.lua -o heights.h --only heights
ends 2 "only a field can be code, and 'heights' is none"

script callback.lua <<'LUA'
local own = nb.field.from(function(x) return x end)
return own + 1
LUA
noisebox export callback.lua -o own.h
ends 1 "the function at callback.lua:2 cannot be exported"
