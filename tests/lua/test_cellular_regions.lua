-- The outputs of cellular noise that describe a point's region: the distance to its border, and the point's place.
local nb = require "noisebox"
local noise = nb.noise

local function cells(output, options)
  options.output = output
  return noise.cellular(options)
end

nb.check("the edge is the way to where the region ends", function(t)
  local random = nb.random(3)
  for dimensions = 2, 4 do
    local options = { dimensions = dimensions }
    local edge, owner = cells("edge", options), cells("value", options)
    for _ = 1, 300 do
      local point = random:grid({ dimensions, 1 }, -50, 50):values()
      local distance, slope = edge(table.unpack(point)), { edge:gradient(table.unpack(point)) }
      local function owner_after(length)
        local moved = {}
        for axis = 1, dimensions do
          moved[axis] = point[axis] - length * slope[axis]
        end
        return owner(table.unpack(moved))
      end
      t.ok(owner_after(distance - 1e-9) == owner_after(0) and owner_after(distance + 1e-9) ~= owner_after(0))
    end
  end
  t.near(cells("edge", { jitter = 0 })(3.3, -1.1), 0.1, 1e-12)
end)

-- A search that stopped too soon would show as a jump.
nb.check("the edge, and the second distance in four dimensions, change no faster than the place", function(t)
  for _, options in ipairs {
    { output = "edge" },
    { output = "edge", dimensions = 3 },
    { output = "edge", dimensions = 4 },
    { output = "f2", dimensions = 4 },
    { output = "f2", dimensions = 4, distance = "manhattan" },
  } do
    local x, y = nb.field.x, nb.field.y
    local field =
      noise.cellular(options):at(table.unpack({ x, y, 0.37 * y, 0.71 * y }, 1, options.dimensions or 2))
    local grid = field:sample { size = { 4001, 40 }, to = { 80, 99 } }
    t.within((grid:crop(1, 0, 4000, 40) - grid:crop(0, 0, 4000, 40)):abs():stats().max, 0, 0.02 + 4e-6)
    t.within(grid:stats().max, 0.4, select(2, field:range()))
  end
end)

nb.check("a region has one place, to the bit, at any frequency and far from the origin", function(t)
  for _, options in ipairs {
    { frequency = 1 },
    { frequency = -7.3, jitter = 0.7 },
    { frequency = 0.01, dimensions = 4 },
  } do
    local px, py, owner = cells("point_x", options), cells("point_y", options), cells("value", options)
    local random, side = nb.random(5), 5 / options.frequency
    for _, start in ipairs { -side / 2, 1e9, -3e11 } do
      local xs, ys, places, count = {}, {}, {}, 0
      for i = 1, 400 do
        xs[i], ys[i] = start + side * random(), start + side * random()
      end
      local owners, across, down =
        owner:sample_points(xs, ys), px:sample_points(xs, ys), py:sample_points(xs, ys)
      for i, name in ipairs(owners) do
        if not places[name] then
          places[name], count = { px(xs[i], ys[i]), py(xs[i], ys[i]) }, count + 1
        end
        assert(across[i] == places[name][1] and down[i] == places[name][2])
        assert(math.abs((across[i] - xs[i]) * options.frequency) <= 2)
      end
      t.within(count, 20, 120)
    end
  end
end)

nb.check("a field read at the nearest point is flat over each region, and has no slope", function(t)
  local options = { frequency = 2.5, jitter = 0.9 }
  local px, py = cells("point_x", options), cells("point_y", options)
  local box = { size = 101, from = { -1, -1 }, to = { 1.3, 1.3 } }
  t.within(cells("f1", options):at(px, py):sample(box):stats().max, 0, 1e-6)
  t.equal(
    cells("value", options):at(px, py):sample(box):checksum(),
    cells("value", options):sample(box):checksum()
  )
  t.equal({ noise.perlin({}):at(px, py):gradient(0.3, 0.4) }, { 0, 0, 0 })
  t.equal(px:derivative("x"):sample(box):stats().max, 0)
end)

nb.check("a place has no bounds overall, and close ones in a box", function(t)
  local px = cells("point_x", { frequency = 4 })
  t.equal({ px:range() }, { -math.huge, math.huge })
  local box = { size = 50, from = { 100.1, 3 }, to = { 100.4, 3.3 } }
  local stats, low, high = px:sample(box):stats(), px:range { from = box.from, to = box.to }
  t.within(low, 99, stats.min)
  t.within(high, stats.max, 101.5)
end)

nb.check("with a period, a place moves on with the tile, so what is read there tiles", function(t)
  local options = { frequency = 4, period = 4 }
  local px, py = cells("point_x", options), cells("point_y", options)
  t.equal({ px(1.01, 0.3), py(1.01, 0.3) }, { px(0.01, 0.3) + 1, py(0.01, 0.3) })
  local tile = noise.perlin({ frequency = 2, period = 2 }):at(px, py):sample { size = 64, endpoint = false }
  t.equal({ tile:tiles() }, { true, true })
end)

nb.check("a sum takes edges, and flat regions through a basis function", function(t)
  local edge = cells("edge", {})
  local sum = noise.fbm { basis = "cellular", output = "edge", octaves = 2, normalize = false }
  t.near(sum(0.3, 0.9), edge(0.3, 0.9) + edge(0.6, 1.8) / 2, 1e-12)
  local flat = noise.value({}):at(cells("point_x", {}), cells("point_y", {}))
  local function basis()
    return flat
  end
  t.near(
    noise.fbm { basis = basis, octaves = 2, normalize = false }(0.3, 0.9),
    flat(0.3, 0.9) + flat(0.6, 1.8) / 2,
    1e-12
  )
end)

nb.check("what has no meaning is refused", function(t)
  for _, case in ipairs {
    { "cellular", { output = "edge", distance = "manhattan" }, 'needs distance = "euclidean"' },
    { "cellular", { output = "point_z" }, "needs dimensions = 3" },
    { "cellular", { output = "point_w", dimensions = 3 }, "needs dimensions = 4" },
    { "cellular", { output = "point_x", frequency = 0 }, "frequency other than 0" },
    { "fbm", { basis = "cellular", output = "point_x" }, "a sum cannot add up" },
    { "ridged", { basis = "cellular", output = "point_y", octaves = 1 }, "a sum cannot add up" },
  } do
    t.fails(function()
      noise[case[1]](case[2])
    end, case[3])
  end
end)
