#!/usr/bin/env bash
# The Khronos glTF validator finds no error or warning in our GLB files.
# shellcheck source=../lib.sh
source "$(dirname "$0")/../lib.sh"
needs node
export NODE_PATH=${XDG_CACHE_HOME:-$HOME/.cache}/noisebox/npm/node_modules${NODE_PATH:+:$NODE_PATH}
node -e 'require("gltf-validator")' 2>/dev/null || { echo "skipped: gltf-validator is not installed" && exit 77; }
validate() { node "$project/tests/cli/validate_gltf.js" "$@"; }

noisebox export gallery -o gallery/ --set resolution=33
ends 0 gallery/scene.glb gallery/mesh.glb
noisebox export gallery -o simple.glb --only heights --triangles 500 --width 2000
script parts.lua <<'LUA'
local texture = noise.value {}:sample { size = { 16, 8 }, to = { 3, 3 } }:image { ramp = "magma" }
nb.mesh.terrain(noise.perlin {}:sample { size = 257 }):save "past-65535.glb"
noise.perlin {}:sample { size = 9 }:save("draped.glb", { texture = texture, triangles = 20 })
nb.save("parts.glb", { objects = {
  { mesh = nb.mesh.sphere {}, material = { texture = texture, wrap = "around", gloss = 1 }, rotation = { 10, 200, -30 } },
  { mesh = nb.mesh.plane {}, material = { texture = texture, unlit = true, two_sided = true, opacity = 0.5 }, scale = { 1, 2, -3 } },
  { mesh = nb.mesh.cone {}:paint "#ffffff", name = 'a "cone"', copies = { { position = { 1, 0, 0 } }, { scale = 2, color = "#80ff80" }, {} } },
  { mesh = nb.mesh.box {}, copies = {} },
} })
LUA
noisebox run parts.lua
ends 0
expect validate gallery/scene.glb gallery/mesh.glb simple.glb out/*.glb
expect grep -qa baseColorTexture out/draped.glb
head -c -4 simple.glb >cut.glb
refute validate cut.glb >/dev/null
