#!/usr/bin/env bash
# The hints that sampling gives, and the memory that it takes.
# shellcheck source=../lib.sh
source "$(dirname "$0")/../lib.sh"

hints() { grep -c "hint:" <<<"$err"; }

script lattice.lua <<'LUA'
for _ = 1, 3 do
  local stats = noise.perlin{ seed = 7 }:sample{ size = 65, from = { 0, 0 }, to = { 64, 64 } }:stats()
  assert(stats.min == 0 and stats.max == 0)
end
local _ = (noise.fbm{ frequency = 0.1 } * 2):sample{ size = 65, to = { 640, 640 } }
LUA
noisebox run lattice.lua
ends 0 "lattice.lua:3: hint:" "lattice.lua:6: hint:" "always 0" "frequency"
expect test "$(hints)" = 2

script flat.lua <<'LUA'
for z = 1, 3 do noise.perlin{}:sample{ size = 9, z = z } end
noise.fbm{}(0.5, 0.5, 0.5)
noise.perlin{}:translate(0, 0, 0)
noise.perlin{}:at(nb.field.x, nb.field.y, 1)
noise.perlin{}:warp(0, 0, nb.field.x)
noise.perlin{}:scale(1, 1, 2)
LUA
noisebox run flat.lua
ends 0 flat.lua:{2..7}": hint:" "dimensions = 3"
expect test "$(hints)" = 6

script fine.lua <<'LUA'
noise.perlin{}:sample{ size = 129, to = { 64, 64 } }
noise.perlin{ dimensions = 3 }:sample{ size = 65, to = { 64, 64 }, z = 0.5 }
noise.perlin{}:translate(1, 2):warp(1, 2):scale(2):at(1, nb.field.z)
noise.perlin{ dimensions = 3 }:translate(0, 0, 1):warp(0, 0, 1):scale(1, 1, 2):at(0, 0, 1)
noise.value{}:sample{ size = 65, to = { 64, 64 } }
noise.fbm{ octaves = 6, basis = function(seed) return noise.perlin{ seed = seed } end }:sample{ size = 129, to = { 4, 4 } }
LUA
noisebox run fine.lua
ends 0
expect test "$(hints)" = 0

# A graph of many nodes fills a 16 MiB grid within 1.2 times that, Lua included.
script large.lua <<'LUA'
local land = noise.perlin{}
for k = 1, 8 do land = land:max(noise.value{ seed = k } * land) end
land:sample{ size = 2048 }
LUA
noisebox run large.lua --memory 19 --threads 2
ends 0
