#!/usr/bin/env bash
# The examples material, print, seed-hunt and curl-loop each do their job.
# shellcheck source=../lib.sh
source "$(dirname "$0")/../lib.sh"

noisebox export material -o marble/
ends 0
noisebox check material seed-hunt --out found
ends 0 "2 passed"
sed 's/wrap = "both"/wrap = "around"/; s/"resolution", 2048/"resolution", 256/' \
  "$project/scripts/examples/material.lua" >material.lua
noisebox check material.lua
ends 1 "no map has a seam"

# A ramp that climbs 10 m in every 100 m eastwards, with a void in the middle.
{
  printf 'ncols 20\nnrows 10\nxllcorner 0\nyllcorner 0\ncellsize 100\nNODATA_value -9999\n'
  for row in {1..10}; do seq -s ' ' 500 10 690 | if ((row == 5)); then sed 's/600/-9999/'; else cat; fi; done
} >ramp.asc
noisebox export print --set file=ramp.asc --set crop=0.5 -o ramp.stl
ends 0
noisebox export print --set crop=0.2 -o made-up.stl
ends 0

noisebox render curl-loop --size 180x112 -o curl.gif
ends 0
noisebox render curl-loop --size 360x225 --time 3.96 --fps 25 --frames 3 -o %03d.png
ends 0
number=0
for frame in [0-9]*.png; do mv "$frame" "join-$((++number)).png"; done

script verify.lua <<'LUA'
nb.check("the material's files are whole, and tile", function(t)
  for _, name in ipairs { "color", "roughness", "normal" } do
    local map = nb.image.load("marble/" .. name .. ".png")
    t.equal({ map:size() }, { 2048, 2048 })
    t.within(math.max(map:seam()), 0.8, 1.25, name)
  end
  local stats = nb.grid.load("marble/height.png"):stats()
  t.near(stats.max - stats.min, 1, 0.01)
end)

-- The size and the volume of a binary STL that starts at the origin.
local function measure(path)
  local bytes, size, volume = nb.read(path), { 0, 0, 0 }, 0
  for at = 85, #bytes, 50 do
    local v = { string.unpack("<fffffffff", bytes, at + 12) }
    for i = 0, 8 do size[i % 3 + 1] = math.max(size[i % 3 + 1], v[i + 1]) end
    volume = volume + ((v[4] - v[1]) * (v[8] - v[2]) - (v[7] - v[1]) * (v[5] - v[2])) * (v[3] + v[6] + v[9]) / 6
  end
  return size, volume
end

nb.check("the print is cropped, filled and exaggerated, and stands on its base", function(t)
  local size, volume = measure "ramp.stl"
  t.near(size[1], 120, 1e-3, "width")
  t.near(size[2], 120 * 4 / 9, 1e-3, "depth")
  t.near(size[3], 3 + 120 * 0.1 * 1.5, 1e-3, "height")
  t.near(volume, size[1] * size[2] * (3 + 9), 10, "volume")
  t.near(measure("made-up.stl")[1], 120, 1e-3)
end)

nb.check("the hunt lists its seeds, best first, and pictures sixteen", function(t)
  local rows, last = 0, 1
  for gentle in nb.read("found/seeds.csv"):gmatch "\n%d+,([^,]+)" do
    t.within(tonumber(gentle), 0.2, last)
    rows, last = rows + 1, tonumber(gentle)
  end
  t.within(rows, 16, 250, "seeds that passed")
  t.within(nb.image.load("found/best.png"):size(), 4 * 240, 5 * 240 - 1)
end)

nb.check("the curl loop is 100 frames of 4 hundredths, and its last step is like the others", function(t)
  local frames = select(2, nb.read("curl.gif"):gsub("\x21\xf9\x04.\x04%z.%z\x2c", ""))
  t.equal(frames, 100)
  local last, first, second = nb.image.load "join-1.png", nb.image.load "join-2.png", nb.image.load "join-3.png"
  local across, ordinary = select(2, last:difference(first, 32)), select(2, second:difference(first, 32))
  t.near(across / ordinary, 1, 0.1, "pixels that change across the join, over those in the next step")
end)
LUA
noisebox check verify.lua
ends 0 "4 passed"
