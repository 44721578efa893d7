#!/usr/bin/env bash
# admesh finds nothing to fix in our STL files.
# shellcheck source=../lib.sh
source "$(dirname "$0")/../lib.sh"
needs admesh

is_sound() {
  local report line
  report=$(admesh "$1" | tr -s ' ')
  for line in 'Total disconnected facets : 0 0' 'Number of parts : 1 Volume : [0-9]' 'Degenerate facets : 0' 'Edges fixed : 0' \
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
