#!/usr/bin/env bash
# ImageMagick reads every bit of the 16-bit and packed images that we write, and we read those that it writes.
# shellcheck source=../lib.sh
source "$(dirname "$0")/../lib.sh"
needs convert identify od

script write.lua <<'LUA'
local function levels(first, step)
  return nb.grid.new(40, 25):map(function(_, i, j) return (first + step * (40 * j + i)) % 65536 / 65535 end)
end
local r, g, b, a = levels(1, 1), levels(65535, 977), levels(300, 12345), levels(0, 32768)
nb.image.channels { r, g, b, a, bits = 16 }:save "packed.png"
nb.image.channels { r = r, g = g, b = b, a = 0 }:save "hidden.png"
nb.image.channels { r, g, b, 1 }:save "solid.png"
nb.image.channels { r, g, bits = 16 }:save("shallow.png", { bits = 8 })
nb.field.rgb(nb.field.x / 65535, 0.5, 1):sample { size = { 1000, 1 }, to = { 999, 1 }, bits = 16 }:save "slope.png"
LUA
noisebox run write.lua
ends 0
levels() { convert "$1" -depth 16 -endian LSB rgba:- | od -An -v -tu2 -w8 | awk '{ print $1, $2, $3, $4 }'; }
formula() { awk "BEGIN { for (n = 0; n < 1000; n++) print $1 }"; }
expect cmp -s <(levels out/packed.png) \
  <(formula '1 + n, (65535 + 977 * n) % 65536, (300 + 12345 * n) % 65536, n % 2 * 32768')
expect cmp -s <(levels out/slope.png) <(formula 'n, 32768, 65535, 65535')
expect cmp -s <(levels out/hidden.png | cut -d' ' -f2,4) <(formula 'int((65535 + 977 * n) % 65536 / 257 + 0.5) * 257, 0')
expect test "$(identify -format '%z %[channels] ' out/{packed,solid,shallow,slope}.png | sed 's/ *[0-9]\.[0-9]//g')" = \
  "16 srgba 8 srgba 8 srgb 16 srgb "
refute grep -qaE 'sRGB|gAMA|cHRM|iCCP|cICP' out/packed.png

convert out/packed.png -strip -interlace PNG PNG64:theirs.png
script again.lua <<'LUA'
local image = nb.image.load "theirs.png"
local r, _, _, a = image:channels()
assert(image:bits() == 16 and math.abs(r:get(2, 0) * 65535 - 3) < 1e-3 and a:get(2, 0) == 0)
assert(nb.grid.load("out/solid.png", { channel = "A" }):stats().min == 1)
image:copy():save "again.png"
image:rect(0, 0, 40, 25, { fill = "red" })
image:save "painted.png"
image:save("refused.png", { bits = 16 })
LUA
noisebox run again.lua
ends 1 "this image has only 8 bits"
expect cmp -s <(levels out/again.png) <(levels out/packed.png)
expect test "$(levels out/painted.png | sort -u)" = "65535 0 0 65535"

script exr.lua <<'LUA'
local function first(name, channel) return nb.grid.load(name, { channel = channel }):get(0, 0) end
nb.field.rgb(0.5, 1, 0, 0.25):save("color.exr", { size = 2 })
nb.image.channels({ nb.grid.new(2, 2) + 0.5, a = 0, bits = 16 }):copy():save "data.exr"
assert(math.abs(first("color.exr", "R") - 0.21404 * 0.25) < 1e-5 and math.abs(first("color.exr", "A") - 0.25) < 1e-5)
assert(math.abs(first("data.exr", "R") - 0.5) < 1e-5 and first("data.exr", "A") == 0)
LUA
noisebox run exr.lua
ends 0
if grep -q '^ *EXR.* rw' <(convert -list format); then
  expect test "$(convert out/data.exr -alpha off -format '%[fx:round(100 * r)]' info:)" = 50
fi

script loud.lua <<<'nb.image.channels { nb.grid.new(2, 2) - 1 }'
noisebox run loud.lua
ends 0 "the red runs from -1 to -1"
for mistake in 'nb.grid.new(2, 2), nb.grid.new(3, 2)|3 x 2' '0.5|at least one grid' 'nb.grid.new(2, 2) / 0|has voids' \
  '0, 0, 0, 0, 0|only four' '0, r = 1|the red twice'; do
  script wrong.lua <<<"nb.image.channels { ${mistake%|*} }"
  noisebox run wrong.lua
  ends 1 "${mistake#*|}"
done
