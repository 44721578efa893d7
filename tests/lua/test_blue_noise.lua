-- Blue noise: its ranks, its spectrum against white noise's, and how it tiles.
local nb = require "noisebox"
local blue_noise = nb.grid.blue_noise

local SIDE = 128
local BLUE = blue_noise { size = SIDE, seed = 5 }

nb.check("each rank comes exactly once, at every size", function(t)
  for _, size in ipairs { { 1, 1 }, { 2, 1 }, { 3, 3 }, { 1, 300 }, { 2048, 1 }, { 37, 23 }, { 64, 64 } } do
    local values = blue_noise({ size = size }):values()
    table.sort(values)
    local worst = 0
    for rank, value in ipairs(values) do
      worst = math.max(worst, math.abs(value * #values - (rank - 0.5)))
    end
    t.equal(#values, size[1] * size[2])
    t.within(worst, 0, 0.001)
  end
end)

-- Evenly spread dots are 1 / sqrt(density) apart. This is the mean power of waves over twice as long.
local function low_power(thresholds, level)
  local rings = 32
  local powers = nb.measure.radial_power(thresholds:below(level), rings)
  local count, sum = math.floor(rings * math.sqrt(math.min(level, 1 - level, 0.25))), 0
  for ring = 1, count do
    sum = sum + powers[ring]
  end
  return sum / count
end

nb.check("at every level, long waves have a small share of white noise's power", function(t)
  local white = nb.noise.white({ frequency = SIDE - 1 }):remap(-1, 1, 0, 1):sample { size = SIDE }
  local oblong = blue_noise { size = { 200, 50 } }
  for _, level in ipairs { 0.01, 0.03, 0.1, 0.25, 0.5, 0.75, 0.9, 0.97, 0.99 } do
    t.within(low_power(white, level), 0.6, 1.4, "white at " .. level)
    t.within(low_power(BLUE, level), 0, 0.15, "blue at " .. level)
    t.within(low_power(oblong, level), 0, 0.15)
  end
end)

nb.check("no frequency stands out, as one would in a regular pattern", function(t)
  for _, level in ipairs { 0.02, 0.1, 0.25, 0.5, 0.9 } do
    local powers = BLUE:below(level):spectrum({ taper = false }):stats()
    t.within(powers.max / powers.mean, 1, 30, "highest peak at " .. level)
  end
end)

nb.check("dots keep apart across the edges too", function(t)
  for _, dots in ipairs { BLUE:below(0.04), BLUE:above(0.96) } do
    local touching = 0
    for j = 0, SIDE - 1 do
      for i = 0, SIDE - 1 do
        for _, way in ipairs(dots:get(i, j) == 1 and { { 1, 0 }, { 1, 1 }, { 0, 1 }, { -1, 1 } } or {}) do
          touching = touching + dots:get((i + way[1]) % SIDE, (j + way[2]) % SIDE)
        end
      end
    end
    t.equal(touching, 0)
  end
  local field = BLUE:to_field { interpolation = "nearest" }
  t.equal(field(3 + 5 / SIDE, -2 + 9 / SIDE), BLUE:get(5, 9))
end)

nb.check("a seed keeps its map, and another seed's is unrelated", function(t)
  t.equal(BLUE:checksum(), "c5073ef8ca9b65ab")
  t.near(blue_noise({ size = SIDE, seed = 6 }):correlation(BLUE), 0, 0.04)
end)

nb.check("a size past the limit is refused", function(t)
  t.fails(function()
    blue_noise { size = { 2049, 4 } }
  end, "2048")
end)
