#!/usr/bin/env bash
# ImageMagick reads the heights that we write, and we read the ones that it writes.
# shellcheck source=../lib.sh
source "$(dirname "$0")/../lib.sh"
needs convert od

script write.lua <<'LUA'
local land = (noise.fbm { octaves = 5 } / 2 + 0.5):sample { size = { 40, 25 }, from = { 0.1, 0.2 }, to = { 4.1, 3.2 } }
for _, format in ipairs { "png", "r16", "exr" } do land:save("land." .. format, { range = { 0, 1 } }) end
for _, value in ipairs(land:values()) do print(math.floor(value * 65535 + 0.5)) end
LUA
noisebox run write.lua
echo "$out" >expected.txt
levels() { convert "$@" -depth 16 -endian LSB gray:- | od -An -v -tu2 -w2 | tr -d ' '; }
expect cmp -s expected.txt <(levels out/land.png)
expect cmp -s expected.txt <(levels -size 40x25 -depth 16 -endian LSB gray:out/land.r16)

# Its EXR coder works in half floats, which keep 11 bits.
if grep -q '^ *EXR.* rw' <(convert -list format); then
  within_half_precision() { paste expected.txt - | awk '($1 - $2) ^ 2 > 33 ^ 2 { bad = 1 } END { exit bad || NR != 1000 }'; }
  expect within_half_precision < <(levels out/land.exr -channel R -separate)
  for compression in None Zip Piz; do convert out/land.png -set colorspace RGB -compress $compression "$compression.exr"; done
  script exr.lua <<<'for _, name in ipairs { "None", "Zip", "Piz" } do
    assert((nb.grid.load(name .. ".exr") - nb.grid.load "out/land.png"):abs():stats().max < 0.001) end'
  noisebox run exr.lua
  ends 0
fi

convert out/land.png -set gamma 2.5 -define png:include-chunk=gAMA,tEXt gamma.png
convert out/land.png -strip -interlace PNG interlaced.png
convert out/land.png -strip PNG48:colour.png
convert out/land.png -strip -alpha on -define png:color-type=4 alpha.png
expect grep -qa gAMA gamma.png
script read.lua <<<'for _, name in ipairs { "gamma", "interlaced", "colour", "alpha" } do
  assert(nb.grid.load(name .. ".png"):checksum() == nb.grid.load("out/land.png"):checksum(), name) end'
noisebox run read.lua
ends 0
