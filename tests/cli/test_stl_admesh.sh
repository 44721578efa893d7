#!/usr/bin/env bash
# admesh finds nothing to fix in our STL files.
# shellcheck source=../lib.sh
source "$(dirname "$0")/../lib.sh"
needs admesh

# is_sound FILE [PARTS]
is_sound() {
  local report line
  report=$(admesh "$1" | tr -s ' ')
  for line in 'Total disconnected facets : 0 0' "Number of parts : ${2:-1} Volume : [0-9]" 'Degenerate facets : 0' 'Edges fixed : 0' \
    'Facets removed : 0' 'Facets added : 0' 'Facets reversed : 0' 'Backwards edges : 0' 'Normals fixed : 0'; do
    grep -q "$line" <<<"$report" || { echo "$1 lacks '$line'" && return 1; }
  done
}

script prints.lua <<'LUA'
local land = noise.ridged { octaves = 6 }:sample { size = { 129, 90 }, from = { 0.1, 0.2 }, to = { 4.1, 3.2 } } - 3
land:save("land.stl", { width = 120 })
land:save("simple.stl", { width = 120, triangles = 3000 })
nb.mesh.terrain(land, { solid = true }):save("mesh.stl", { width = 60 })
nb.mesh.sphere {}:save("sphere.stl", { width = 20 })
LUA
noisebox run prints.lua
ends 0
noisebox export gallery -o out/gallery.stl
for name in land simple mesh sphere gallery; do expect is_sound "out/$name.stl"; done
expect holds "$(admesh out/land.stl | tr -s ' ')" "Max X = 120.000000"

script solids.lua <<'LUA'
for seed = 1, 4 do
  local white = noise.white { seed = seed, dimensions = 3 }
  local fields = {
    caves = noise.fbm { seed = seed, dimensions = 3, frequency = 0.25 }, -- exactly 0 at every fourth sample
    white = white,
    level = (1.5 * white + 0.5):floor(),
    holes = white + 0 * (white:translate(9) + 0.6):log(),
  }
  local at = ({ 0, -8, 20000, 1e9 })[seed]
  for name, field in pairs(fields) do
    for style, size in pairs { smooth = 17, blocks = 16 } do
      local box = { size = size, from = { at, at, at }, to = { at + 16, at + 16, at + 16 }, style = style }
      nb.mesh.surface(field, box):save(("random-%s-%s-%d.stl"):format(name, style, seed), { width = 37.3 })
    end
  end
end
local x, y, z = nb.field.x, nb.field.y, nb.field.z
local cubes = { size = 2, from = { -1, -1, -1 }, to = { 1, 1, 1 }, style = "blocks" }
nb.mesh.surface(x * y * z, cubes):save("four.stl", { width = 20 })
-- Two pillars that touch along an edge, between a floor and a roof that join them.
cubes.size = { 2, 3, 2 }
nb.mesh.surface((x * z):min(0.5 - y:abs()), cubes):save("pillars.stl", { width = 20 })
LUA
noisebox run solids.lua
ends 0
for file in out/random-*.stl; do expect is_sound "$file" '[0-9]*'; done
expect is_sound out/four.stl 4
expect is_sound out/pillars.stl

# admesh pairs the triangles on an edge as they come, so it would not notice four.
most_on_one_edge() {
  od -An -v -tx1 -w50 -j84 "$1" | tr -d ' ' |
    awk '{ for (k = 0; k < 3; k++) if (++n[substr($0, 25 + 24 * k, 24) substr($0, 25 + 24 * ((k + 1) % 3), 24)] > m) m++ }
      END { print 2 * m }'
}
for name in four pillars random-white-blocks-1 random-caves-blocks-4; do expect test "$(most_on_one_edge "out/$name.stl")" = 2; done
