#!/usr/bin/env bash
# export --inputs: the code follows its inputs, or the command says which line stops it.
# shellcheck source=../lib.sh
source "$(dirname "${BASH_SOURCE[0]}")/../lib.sh"

script land.lua <<'LUA'
local function build(p)
  local w, f = p.warp, nb.noise.fbm { seed = p.seed + 1, octaves = 2 }
  local bend, use = nb.noise.simplex { seed = nb.seed(p.seed, "bend") }, p.use
  if use == "less" and w > 0.1 then f = -f end
  if use == "math" then f = f * math.floor(w) end
  if use == "joined" then f = f * #("w" .. w) end
  if use == "format" then f = f * #("%.2f"):format(w) end
  if use == "key" then f = f * (({ [1.25] = 3 })[p.warp] or 1) end
  if use == "equal" and p.warp == 1.25 then return f end
  if use == "random" then f = f + nb.random(p.seed)() end
  if use == "binding" then f = f + nb.noise.hash1(w) end
  if use == "sampled" then f = f + (bend * w):sample({ size = 4, to = { 0.9, 0.9 } }):to_field() end
  local held = p.warp
  if use == "held" and held == 2 then return f end
  print "built"
  return { land = f:warp(w * bend), paint = f:ramp "terrain" }
end
local param = nb.param
return nb.sketch { build = build, params = {
  param.seed("seed", 3), param.number("warp", 0.5, { 0, 2 }), param.number("idle", 1), param.text("use", ""),
} }
LUA
noisebox export land.lua -o open.lua --inputs seed,warp
ends 2 "land, paint could each be code"
noisebox export land.lua -o open.lua --inputs seed,warp --only land
ends 0 open.lua
expect test "$(grep -c built <<<"$out")" = 1
expect grep -q -- "--only land --inputs seed,warp -o open.lua" open.lua
noisebox export land.lua -o fixed.lua --only land --set seed=99 --set warp=1.75
noisebox export gallery -o world.lua --inputs seed,persistence,lacunarity,terraces
ends 0 world.lua
noisebox export gallery -o alps.lua --set seed=12 --set persistence=0.7 --set lacunarity=2.5 --set terraces=0.1
script use.lua <<'LUA'
local open, world = require "open", require "world"
local settings = world.world_settings { seed = 12, persistence = 0.7, lacunarity = 2.5, terraces = 0.1 }
for i = 1, 20 do
  assert(open.open(open.open_settings { seed = 99, warp = 1.75 }, i / 7, -i / 3) == require("fixed").fixed(i / 7, -i / 3))
  assert(world.world(settings, i / 7, -i / 3) == require("alps").alps(i / 7, -i / 3))
end
LUA
noisebox run use.lua
ends 0

for use in less math joined format key equal random binding sampled held; do
  noisebox export land.lua -o never.h --only land --inputs seed,warp --set "use=$use"
  ends 1 "land.lua:$(grep -n "use == \"$use\"" land.lua | cut -d: -f1)" "as a plain number, so it cannot be an input"
done
noisebox export land.lua -o never.h --only land --inputs idle
ends 2 "'idle' does not reach the field"
noisebox export land.lua -o never.h --only land --inputs use
ends 2 "only numbers and seeds"
noisebox export land.lua -o never.h --only land --inputs wrap
ends 2 "did you mean 'warp'"
noisebox export gallery -o never.png --inputs seed
ends 2 "--inputs is for code"
refute test -e never.h
noisebox export land.lua -o land.glsl --only land --inputs seed,warp
ends 0 "'seed' is fixed in it"
