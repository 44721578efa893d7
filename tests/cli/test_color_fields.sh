#!/usr/bin/env bash
# A colour field is rendered, exported and saved, and stands for an image wherever one is expected.
# shellcheck source=../lib.sh
source "$(dirname "$0")/../lib.sh"
needs convert compare

color_at() { convert "$1" -depth 8 -format "%[hex:p{$2}]" info:; }
size_of() { convert "$1" -format '%wx%h %z' info:; }

script quarters.lua <<<'return nb.field.rgb(nb.field.x:above(2), nb.field.y:above(2), nb.field.z)'
noisebox render quarters.lua --size 8x4 --time 0.2 -o frame.png
expect test "$(color_at frame.png 1,1) $(color_at frame.png 2,1) $(color_at frame.png 1,2)" = "000033 FF0033 00FF33"
noisebox export quarters.lua -o folder/
ends 0 picture.png
expect test "$(size_of folder/picture.png) $(color_at folder/picture.png 512,511)" = "1024x1024 8 FF0000"
noisebox export quarters.lua --resolution 100 -o small.png
expect test "$(size_of small.png)" = "100x100 8"
script deep.lua <<<'return nb.sketch { exports = { tint = function() return nb.field.color "red", { bits = 16 } end } }'
noisebox export deep.lua --resolution 10 -o deep.png
expect test "$(size_of deep.png)" = "10x10 16"

script uses.lua <<'LUA'
local color = noise.perlin({ frequency = 4 }):ramp "magma"
local half = 0.5 / 1024
local picture = color:sample { size = 1024, from = { half, half }, to = { 1 - half, 1 - half } }
local function pictures(texture)
  local scene = { objects = { { mesh = nb.mesh.sphere {}, material = { texture = texture } } } }
  local canvas = nb.image.new(80, 60)
  nb.show.draw(canvas, scene)
  canvas:image(texture, 0, 0, { width = 20, height = 20 })
  nb.save("ball.glb", scene)
  return canvas:checksum() .. nb.read "ball.glb"
end
assert(pictures(color) == pictures(picture))
color:save("saved.png", { size = { 6, 4 }, to = { 3, 2 }, bits = 16, text = { Title = "a" } })
assert(nb.image.load("saved.png"):channels():checksum() == color:sample({ size = { 6, 4 }, to = { 3, 2 }, bits = 16 }):channels():checksum())
nb.contact_sheet { color }
color:save "wrong.stl"
LUA
noisebox run uses.lua
ends 1 "uses.lua:17" "the name must end in"

noisebox render ink --size 160x100 --time 11.99999 -o last.png
noisebox render ink --size 160x100 -o first.png
noisebox render ink --size 160x100 --time 3 -o later.png
ends 0
expect compare -metric AE -fuzz 1% first.png last.png null:
refute compare -metric AE -fuzz 20% first.png later.png null: 2>/dev/null
