#!/usr/bin/env bash
# The gallery's picture is the same however it is computed, and a very wide still holds together.
# shellcheck source=../lib.sh
source "$(dirname "$0")/../lib.sh"

view=(gallery --size 320x180 --set lattice=true --set contours=true --set camera_turn=30)
noisebox render "${view[@]}" --threads 1 --simd baseline -o first.png
ends 0
threads=2
for simd in baseline avx2 avx512; do
  noisebox render "${view[@]}" --threads $((threads++)) --simd $simd -o other.png
  if [[ $simd != baseline && $status == 2 ]]; then continue; fi # this processor lacks it
  ends 0
  expect cmp -s first.png other.png
done

# The picture is drawn in two parts, which meet in the middle of a scene that is the same on either side.
script wide.lua <<'LUA'
nb.check("no seam", function(t)
  local image = nb.image.new(8192, 48)
  image:scene {
    camera = { position = { 0, 2, 4 }, fov = 1 },
    light = { direction = { 0, 1, 1 } },
    objects = { { mesh = nb.mesh.sphere(), scale = { 6, 0.03, 0.03 }, material = { gloss = 0.5 } } },
    floor = { height = -0.02 },
    backdrop = "#203040",
  }
  local function level(x, y) return 255 * nb.color.channels(image:get(x, y)) end
  for y = 0, 47 do
    t.near(level(4095, y), level(4096, y), 2)
  end
  t.ok(level(4096, 24) > 150 and level(2500, 24) > 150 and level(5700, 24) > 150)
  t.equal(image:get(8191, 24), "#203040")
end)
LUA
noisebox check wide.lua
ends 0
