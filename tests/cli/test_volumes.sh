#!/usr/bin/env bash
# Volumes and cube maps leave through `export`, and other programs read the files: ImageMagick, and ktx-parse.
# shellcheck source=../lib.sh
source "$(dirname "$0")/../lib.sh"
needs identify

script volume.lua <<<'return noise.perlin { dimensions = 3 }:sample { size = { 8, 4, 6 }, to = { 2.1, 1.1, 1.6 } }'
script sky.lua <<<'return nb.field.y:ramp("magma", { range = { -1, 1 } }):cubemap { size = 4 }'

noisebox export volume.lua -o all/
ends 0 all/volume.ktx2
noisebox export volume.lua -o all/volume.png
ends 0 "2 columns and 3 rows" "0 and 1 in the texture stand for"
expect test "$(identify -format '%wx%h %z %[channels]' all/volume.png)" = "16x12 16 gray"
noisebox export volume.lua -o unity/ --engine unity --resolution 16
ends 0 "Texture Shape: 3D" "Columns: 3" "Rows: 4"
noisebox export sky.lua -o godot/ --engine godot
ends 0 "Arrangement: 1x6"
expect test "$(identify -format '%wx%h %z' godot/cubemap.png)" = "4x24 8"
noisebox export sky.lua -o unreal/ --engine unreal
ends 0 unreal/cubemap.dds "sRGB: on"
noisebox export volume.lua -o volume.glb
ends 2 ".ktx2"

# Their files open as what they hold.
noisebox export volume.lua -o volume.raw
noisebox export volume.raw -o again.ktx2 --range -1,1
ends 0 again.ktx2
for file in again.ktx2 all/volume.png unreal/cubemap.dds godot/cubemap.png; do
  noisebox export "$file" -o copy.dds --range -1,1
  ends 0 copy.dds
  expect test "$(od -An -tx1 -j113 -N2 copy.dds)" != " 00 00" # marked as a volume or a cube
done

script large.lua <<<'return noise.perlin { dimensions = 3 }:sample { size = { 512, 512, 512 } }'
noisebox render large.lua -o large.png --memory 64
ends 1 "a volume of 512 x 512 x 512 samples needs 512 MiB"
script slow.lua <<<'noise.fbm { dimensions = 3, basis = "cellular", octaves = 30 }:sample { size = { 500, 500, 500 } }'
noisebox run slow.lua --timeout 0.3
ends 3 "time limit"

# The examples. On each axis, the step across the edge of the clouds' tile is like those beside it.
sed 's/{ 320, 120, 192 }/{ 8, 4, 8 }/' "$project/scripts/examples/clouds.lua" >clouds.lua
script seams.lua <<<'for _, seam in ipairs { nb.volume.load("clouds.ktx2"):seam() } do assert(seam < 1.25, "a seam") end'
noisebox export clouds.lua -o clouds.ktx2
noisebox run seams.lua
ends 0
sed -i 's/period = n/period = { n, n, 0 }/' clouds.lua
noisebox export clouds.lua -o clouds.ktx2
noisebox run seams.lua
ends 1 "a seam"
noisebox export planet --resolution 256 -o planet.dds
ends 0 planet.dds

needs node
export NODE_PATH=${XDG_CACHE_HOME:-$HOME/.cache}/noisebox/npm/node_modules${NODE_PATH:+:$NODE_PATH}
node -e 'require("ktx-parse")' 2>/dev/null || { echo "skipped: ktx-parse is not installed" && exit 77; }
script textures.lua <<'LUA'
local quarter = (0.25 + 0 * nb.field.z):sample { size = { 4, 2, 3 } }
local grey = nb.field.rgb(0.5, 0.5, 0.5)
quarter:save("one.ktx2", { range = { 0, 1 } })
nb.volume.channels { quarter, 1 }:save("two.ktx2", { float = true, bits = 16 })
nb.volume.channels { quarter, 0, 1 }:save "three.ktx2"
grey:cubemap { size = 2 }:save "color.ktx2"
grey:cubemap { size = 2 }:save("deep.ktx2", { bits = 16 })
quarter:slice(0):save("flat.ktx2", { bits = 32, mipmaps = false })
LUA
noisebox run textures.lua
ends 0
out=$(node "$project/tests/cli/read_ktx2.js" out/*.ktx2 2>&1)
ends 0 "one.ktx2 R16_UNORM LINEAR 4x2x3x1 48,4,2 0040" \
  "two.ktx2 R16G16_SFLOAT LINEAR 4x2x3x1 96,8,4 0034003c" \
  "three.ktx2 R8G8B8A8_UNORM LINEAR 4x2x3x1 96,8,4 4000ffff" \
  "color.ktx2 R8G8B8A8_SRGB SRGB 2x2x0x6 96,24 808080ff" \
  "deep.ktx2 R16G16B16A16_UNORM LINEAR 2x2x0x6 192,48 cb36cb36cb36ffff" \
  "flat.ktx2 R32_SFLOAT LINEAR 4x2x0x1 32 0000803e"
