#!/usr/bin/env bash
# The island example, exported for each engine: the share of sea, the splat map, and where the trees stand.
# shellcheck source=../lib.sh
source "$(dirname "$0")/../lib.sh"

noisebox export island --engine unity --resolution 1025 -o unity/
ends 0 "Resolution: 1025"
expect test "$(wc -c <unity/heights.raw)" = $((1025 * 1025 * 2))
noisebox export island --engine godot -o godot/
ends 0 heights.exr
noisebox export island --engine unreal -o unreal/
ends 0 "253 x 253" splat-grass.png

script verify.lua <<'LUA'
local tuned = nb.load("island"):build({}).heights

-- `place` turns a row of trees.csv into metres east, up and south.
local function verify(t, engine, file, side, place)
  local heights = nb.grid.load(engine .. "/" .. file)
  t.equal({ heights:size() }, { side, side })
  t.near(heights:below(0):stats().mean, 0.35, 0.001, "sea")
  t.within(heights:resample(257):correlation(tuned), 0.99, 1, "likeness to the tuned island")
  local ground, trees = heights:to_field(), 0
  for x, y, z in nb.read(engine .. "/trees.csv"):gmatch "\n([^,]+),([^,]+),([^,]+)" do
    local east, up, south = place(tonumber(x), tonumber(y), tonumber(z))
    t.ok(up > 0)
    t.near(ground(east, south), up, 6)
    trees = trees + 1
  end
  t.within(trees, 1000, 5000, "trees")
end

nb.check("unity", function(t)
  verify(t, "unity", "heights.raw", 1025, function(x, y, z) return x, y, 4000 - z end)
end)
nb.check("godot", function(t)
  verify(t, "godot", "heights.exr", 257, function(x, y, z) return x, y, z end)
end)
nb.check("unreal", function(t)
  verify(t, "unreal", "heights.png", 253, function(x, y, z) return x / 100, z / 100, y / 100 end)
end)

nb.check("the splat layers share out the ground, and the sea floor is sand", function(t)
  local total = 0
  for _, name in ipairs { "sand", "grass", "rock", "snow" } do
    local mask = nb.grid.load("unreal/splat-" .. name .. ".png")
    t.ok(mask:stats().max > 0.9, name)
    total = total + mask
  end
  t.near(total:stats().min, 1, 2 / 255) -- each file is rounded by itself
  t.near(total:stats().max, 1, 2 / 255)
  t.equal(nb.image.load("unity/splat.png"):get(0, 0), "#ff000000")
end)
LUA
noisebox check verify.lua
ends 0 "4 passed"
