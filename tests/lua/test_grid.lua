-- Grids: statistics, arithmetic, filters, regions, the spectrum and scattering.
local nb = require "noisebox"
local noise, x, y = nb.noise, nb.field.x, nb.field.y
local VOID = 0 / 0

local function grid_of(width, values)
  return nb.grid.new(width, #values // width):map(function(_, i, j)
    return values[j * width + i + 1]
  end)
end

nb.check("statistics count voids and leave them out", function(t)
  local grid = grid_of(3, { 4, VOID, -2, 0, math.huge, 6 })
  t.near(grid:stats(), { min = -2, max = 6, mean = 2, std = math.sqrt(10), count = 4, voids = 2 }, 1e-12)
  t.equal({ grid:histogram(2) }, { { 2, 2 }, -2, 6 })
  t.equal(grid:histogram { bins = 3, range = { 0, 5 } }, { 1, 0, 1 })
  t.equal({ grid:quantile(0), grid:quantile(0.5), grid:quantile(1) }, { -2, 2, 6 })
  t.near(grid:correlation(1 - 3 * grid), -1, 1e-12)
  t.equal(grid_of(1, { VOID }):stats().count, 0)
  t.fails(function()
    grid_of(1, { VOID }):quantile(0.5)
  end, "every sample is a void")
  t.near((grid + 1e6):stats().std, math.sqrt(10), 1e-9)
end)

nb.check("quantiles are those of the sorted samples", function(t)
  local grid = noise.fbm({}):sample { size = { 101, 1 }, from = { 0, 0.3 }, to = { 40, 0.3 } }
  local sorted = grid:values()
  table.sort(sorted)
  for rank = 0, 100 do
    t.near(grid:quantile(rank / 100), sorted[rank + 1], 1e-12)
  end
end)

nb.check("a checksum sees every bit and the shape, but not the sign of zero", function(t)
  local sum = grid_of(2, { 0.0, 1, VOID, 3 }):checksum()
  t.equal(grid_of(2, { -0.0, 1, -VOID, 3 }):checksum(), sum)
  t.ok(
    grid_of(2, { 0, 1 + 2 ^ -23, VOID, 3 }):checksum() ~= sum
      and grid_of(4, { 0, 1, VOID, 3 }):checksum() ~= sum
  )
end)

nb.check("arithmetic", function(t)
  local a, b = grid_of(2, { 1, -4 }), grid_of(2, { 2, 2 })
  t.equal(((-a + b) * b / 4 - 1):values(), { -0.5, 2 })
  t.equal((a:abs() ^ 0.5 + a:min(b) + a:max(0)):values(), { 3, -2 })
  t.equal({ a:above(0):values(), a:below(b - 1):values() }, { { 1, 0 }, { 0, 1 } })
  t.equal(grid_of(2, { VOID, 1 }):above(0):values(), { 0, 1 })
  t.equal(grid_of(2, { VOID, 1 }):min(b):stats().voids, 1)
  t.fails(function()
    return a + nb.grid.new(3)
  end, "same size")
  t.fails(function()
    a:get(2, 0)
  end, "from 0 to 1")
end)

nb.check("a grid remembers its field, or the first step that lost it", function(t)
  local grid = x:sample { size = 5 }
  local copy = grid:copy()
  t.ok(rawequal(copy:field(), x))
  t.equal({ (grid:blur(1):slope() * 2):field() }, { nil, "blur" })
  copy:set(0, 0, 9)
  t.equal({ copy:sampling(), select(2, copy:field()), grid:get(0, 0) }, { nil, "set", 0 })
end)

nb.check("crops, resampling and fields keep samples in their places", function(t)
  local plane = (x + 10 * y):sample { size = { 9, 5 }, from = { -2, 1 }, to = { 2, 3 } }
  t.equal({ plane:crop(2, 1, 3, 2):extent() }, { { -1, 1.5 }, { 0, 2 } })
  t.equal(plane:resample { 17, 3 }, (x + 10 * y):sample { size = { 17, 3 }, from = { -2, 1 }, to = { 2, 3 } })
  t.near({ plane:to_field()(0.3, 2.1), plane:to_field()(50, -50) }, { 21.3, 12 }, 1e-12)
  t.equal(plane:to_field { interpolation = "nearest" }(0.3, 2.1), 20.5)
  t.near(
    (x * x):sample({ size = 9, to = { 4, 4 } }):to_field { interpolation = "cubic" }(1.7, 2),
    1.7 ^ 2,
    1e-12
  )
  local tile = grid_of(2, { 0, 4 })
  t.equal(tile:resample({ 4, 1 }, { wrap = true }):values(), { 0, 2, 4, 2 })
  t.equal(tile:to_field { wrap = true }(-2.5), 2)
  local holed = noise.fbm({}):sample { size = 11, from = { 0.1, 0.3 }, to = { 0.7, 3 } }
  holed:set(3, 7, VOID)
  t.equal(
    holed:to_field():sample { size = 11, from = { 0.1, 0.3 }, to = { 0.7, 3 } }:checksum(),
    holed:checksum()
  )
end)

nb.check("a blur is a Gaussian, and goes round voids", function(t)
  local spot = nb.grid.new(41)
  spot:set(0, 20, 1)
  local blurred = spot:blur(3, { wrap = true })
  t.near(blurred:stats().mean * 41 * 41, 1, 1e-6)
  t.near(blurred:get(38, 20) / blurred:get(0, 20), math.exp(-0.5), 1e-6)
  t.equal(spot:blur(0), spot)
  local holed = grid_of(3, { 5, 5, 5, 5, VOID, 5 }):blur(20):stats()
  t.equal({ holed.min, holed.max, holed.voids }, { 5, 5, 1 })
end)

nb.check("slope is rise over run, up to the edges and the voids", function(t)
  local plane = (3 * x - 4 * y):sample { size = { 9, 17 }, to = { 2, 8 } }
  plane:set(4, 4, VOID)
  local stats = plane:slope():stats()
  t.equal({ stats.min, stats.max, stats.voids }, { 5, 5, 1 })
end)

nb.check("regions come largest first", function(t)
  local grid = grid_of(5, { 1, 0, 0, 0, 0, 0, 1, 1, 1, 0, 0, 0, 0, VOID, 0 })
  local labels, regions = grid:regions()
  t.equal(labels:values(), { 2, 0, 0, 0, 0, 0, 1, 1, 1, 0, 0, 0, 0, 0, 0 })
  t.equal(regions[1], { size = 3, center = { 2, 1 }, bounds = { 1, 1, 3, 1 }, touches_edge = false })
  t.equal(#select(2, grid:regions { diagonal = true }), 1)
  t.equal(#select(2, grid:regions { below = 0.5 }), 2)
  t.equal(#select(2, grid:regions { above = 5 }), 0)
end)

nb.check(
  "a wave is two peaks in the spectrum, at any size, and the powers add up to the variance",
  function(t)
    for _, size in ipairs { { 32, 16 }, { 30, 21 }, { 17, 64 } } do
      local options = { size = size, to = { 2, 1 }, endpoint = false }
      local spectrum = (5 + (2 * math.pi * (1.5 * x - 2 * y)):sin())
        :sample(options)
        :spectrum { taper = false }
      local i, j = size[1] // 2, size[2] // 2
      t.near(
        { spectrum:get(i + 3, j - 2), spectrum:get(i - 3, j + 2), spectrum:get(i + 3, j + 2) },
        { 0.25, 0.25, 0 },
        1e-6
      )
      t.near({ spectrum:position(i + 3, j - 2) }, { 1.5, -2 }, 1e-12)
      local rough = noise.white({ frequency = 99 }):sample(options)
      t.near(rough:spectrum({ taper = false }):stats().mean * size[1] * size[2], rough:stats().std ^ 2, 1e-6)
      t.near(rough:spectrum():stats().mean * size[1] * size[2], rough:stats().std ^ 2, 0.08)
    end
  end
)

nb.check("scattered points keep their distance, leave no holes, and stay put under a mask", function(t)
  local points = nb.scatter { radius = 0.1, seed = 3, from = { -1, 0 }, to = { 1, 1 } }
  local function nearest(px, py, skip)
    local least = math.huge
    for _, point in ipairs(points) do
      if point ~= skip then least = math.min(least, math.sqrt((point[1] - px) ^ 2 + (point[2] - py) ^ 2)) end
    end
    return least
  end
  local right = {}
  for _, point in ipairs(points) do
    t.within(nearest(point[1], point[2], point), 0.1, 0.2)
    if point[1] > 0 then right[#right + 1] = point end
  end
  t.within(nb.field.from(nearest):sample({ size = 30, from = { -1, 0 } }):stats().max, 0, 0.2, "widest hole")
  t.equal(nb.scatter { radius = 0.1, seed = 3, from = { -1, 0 }, to = { 1, 1 }, mask = x:above(0) }, right)
  t.near(
    #nb.scatter { radius = 0.02, mask = nb.grid.new(2, 2, { value = 0.25 }) } / #nb.scatter { radius = 0.02 },
    0.25,
    0.04
  )
  t.fails(function()
    nb.scatter { radius = 1e-9 }
  end, "million points")
end)

nb.check("a sample that was clamped to a level is neither above it nor below", function(t)
  local land = noise.fbm({ seed = 3 }):sample { size = 33, to = { 4, 4 } } * 3
  for _, level in ipairs { 0.1, 0.7, -0.1, -0.7 } do -- floats round some up and some down
    local raised, lowered = land:max(level), land:min(level)
    t.equal(raised:above(level), land:above(level))
    t.equal(lowered:below(level), land:below(level))
    t.equal({ raised:below(level):stats().max, lowered:above(level):stats().max }, { 0, 0 })
    t.equal({ raised:regions { above = level } }, { land:regions { above = level } })
    t.equal({ lowered:regions { below = level } }, { land:regions { below = level } })
    t.equal({ #raised:contours(level), #lowered:contours(level) > 0 }, { 0, true })
    t.equal(nb.parts.water(nb.parts.terrain(raised, { level = level })), {})

    local ends = { -math.abs(level), math.abs(level) }
    t.equal(land:max(ends[1]):min(ends[2]):histogram { bins = 1, range = ends }, { 33 * 33 })
    local flat = grid_of(2, { level, level, level + 1, level - 1 })
    t.equal(flat:histogram { bins = 2, range = { level - 0.5, level + 0.5 } }, { 0, 2 })
    local sides = flat:to_field():above(level) + flat:to_field():below(level)
    t.equal(sides:sample({ size = { 100, 1 }, to = { 1, 0 } }):stats().max, 0)
  end
end)
