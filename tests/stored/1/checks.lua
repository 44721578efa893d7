-- The stored results and heights beside this file still hold what the sketch gives.
local nb = require "noisebox"

local land = nb.load("hills.lua"):build { seed = "island", octaves = 5 }
local HALF_A_LEVEL = 1.4143 / 65535 / 2

nb.check("stored results", function(t)
  t.matches("land", land)
  t.matches("map", land:image { ramp = "viridis", range = { -1, 1 } })
end)

for name, tolerance in pairs { png = HALF_A_LEVEL, r16 = HALF_A_LEVEL, exr = 0 } do
  nb.check("heights." .. name, function(t)
    local loaded = nb.grid.load("heights." .. name)
    t.near(loaded:values(), land:values(), tolerance)
    t.equal({ loaded:extent() }, { land:extent() })
  end)
end

nb.check("Unity's rows, which run from the south", function(t)
  local loaded = nb.grid.load "unity.raw"
  local metres = 1000 / 2.5
  t.near(loaded:get(0, 0) / metres, land:get(0, 0), 2 * HALF_A_LEVEL)
  t.near(loaded:get(32, 32) / metres, land:get(8, 4), 2 * HALF_A_LEVEL)
end)
