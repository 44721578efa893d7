#!/usr/bin/env bash
# Solids from the command line: the same for any threads, in little memory, stopped on time, and exported.
# shellcheck source=../lib.sh
source "$(dirname "$0")/../lib.sh"

script both.lua <<'LUA'
local rock = noise.fbm { seed = 3, dimensions = 3, octaves = 3 }
for _, style in ipairs { "smooth", "blocks" } do
  local options = { size = { 20, 14, 37 }, to = { 5, 4, 9 }, style = style, color = rock:ramp "viridis" }
  options.occlusion = true
  local mesh = nb.mesh.surface(rock, options)
  mesh:save(style .. ".glb")
  mesh:save(style .. ".obj")
  nb.write(style .. ".json", nb.json { mesh:vertex(500), mesh:bounds() })
end
LUA
noisebox run both.lua --threads 1 --simd baseline --out one
ends 0
for threads in 2 7; do
  noisebox run both.lua --threads $threads --out many
  for file in {smooth,blocks}.{glb,json}; do expect cmp -s "one/$file" "many/$file"; done
done
for style in smooth blocks; do
  expect grep -qa COLOR_0 one/$style.glb
  expect test "$(awk '/^v / { print $5, $6, $7 }' one/$style.obj | sort -u | wc -l)" -gt 20
done

# Its samples would take 512 MiB.
script large.lua <<'LUA'
for _, style in ipairs { "smooth", "blocks" } do
  print(nb.mesh.surface(nb.field.distance(0.5, 0.5, 0.5) - 0.1, { size = 512, style = style }):counts())
end
LUA
noisebox run large.lua --memory 40 --threads 1
ends 0

script long.lua <<'LUA'
nb.mesh.surface(noise.fbm { dimensions = 3, basis = "simplex" } + 9, { size = 2000, skip = false })
LUA
noisebox run long.lua --timeout 0.2 --threads 1
expect holds "$err" "long.lua:2"
refute test "$status" = 0

script zero.lua <<<'nb.mesh.surface(noise.perlin { dimensions = 3 }, { size = 9, to = { 8, 8, 8 } })'
noisebox run zero.lua
ends 0 "Perlin noise is 0 at every sample"

script ball.lua <<<'return nb.field.distance(0, 0, 0) - 1'
noisebox export ball.lua --set view_as=blocks --resolution 4 -o ball.obj
ends 0
expect test "$(grep -c '^f ' ball.obj)" = 12
expect grep -q '^v -1 ' ball.obj
noisebox export ball.lua -o map.png
ends 0

sed 's/{ 256, 176, 160 }/{ 64, 44, 40 }/' "$project/scripts/examples/caves.lua" >caves.lua
for style in smooth blocks; do
  noisebox export caves.lua --set style=$style -o caves.stl
  ends 0
done
