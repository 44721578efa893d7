-- Bounds within a box: no value lies outside them, and they are not much wider than they need be.
local nb = require "noisebox"
local graph = require "support.random_graph"
local noise, field = nb.noise, nb.field
local x, y, z = field.x, field.y, field.z

local AXES = { "x", "y", "z", "w" }
local OUTPUTS = { "f1", "f2", "f2-f1", "value", "edge", "point" }
local HEIGHTS = noise.fbm({ seed = 3 }):sample { size = { 17, 12 }, from = { -2, 2 }, to = { 2, -2 } }
local HOLED = HEIGHTS:copy()
HOLED:set(8, 6, 0 / 0)

local function any_noise(random)
  local basis =
    random:pick { "perlin", "perlin", "value", "simplex", "simplex", "cellular", "cellular", "white" }
  local options = {
    basis = basis,
    seed = random:integer(0, 99),
    dimensions = random:integer(2, 4),
    octaves = random:pick { 1, 1, 2, 5 },
    frequency = random:pick { 1, 1, 0.37, 3 },
    decorrelate = random() < 0.5,
  }
  if basis ~= "simplex" and random() < 0.3 then options.period = random:integer(1, 4) end
  if basis == "perlin" then options.lattice = random:pick { "hash", "table" } end
  if basis == "perlin" or basis == "value" then
    options.fade = random:pick { "quintic", "smoothstep", "linear" }
  elseif basis == "cellular" then
    options.output, options.jitter = random:pick(OUTPUTS), random:pick { 1, 1, 0.4, 0 }
    if options.output ~= "edge" then
      options.distance = random:pick { "euclidean", "manhattan", "chebyshev" }
    end
    if options.output == "point" then
      options.output = "point_" .. AXES[random:integer(1, options.dimensions)]
      options.basis, options.octaves, options.decorrelate = nil, nil, nil
      return noise.cellular(options)
    end
  end
  return random:pick { noise.fbm, noise.fbm, noise.turbulence, noise.ridged }(options)
end

local function any_surface(random)
  local interpolation = random:pick { "linear", "cubic", "nearest" }
  return random:pick({ HEIGHTS, HOLED }):to_field { interpolation = interpolation, wrap = random() < 0.5 }
end

local function any_source(random)
  local choice = random()
  if choice < 0.5 then return any_noise(random) end
  if choice < 0.65 then return any_surface(random) end
  return random:pick { x, y, z, field.constant(random:integer(-3, 3)), field.distance(0.3, -0.2) }
end

-- From a millionth of a cell to several. Some are flat, some end on the lattice, and some are far away.
local function any_box(random, dimensions)
  local side, far = 10 ^ random:pick { random:range(-6, 0.5), random:range(-1.5, 0) }, random() < 0.2
  local from, to = {}, {}
  for axis = 1, dimensions do
    local start = random() < 0.25 and random:integer(-8, 8) / 4 - side * random:integer(0, 2) / 2
      or random:range(-3, 3)
    from[axis] = start + (far and random:pick { -1e9, 1e6, 1e9 } or 0)
    to[axis] = from[axis] + side * random:pick { 1, 1, 1, random(), 0 }
  end
  return { from = from, to = to }
end

local function point_in(random, box)
  local point = {}
  for axis, from in ipairs(box.from) do
    local to = box.to[axis]
    point[axis] = math.min(random:pick { from, to, from + (to - from) * random() }, to)
  end
  return point
end

local function expect_inside(t, random, f)
  local box = any_box(random, f:dimensions())
  local low, high = f:range(box)
  local function expect(value)
    if value < low or value > high then t.within(value, low, high) end
  end
  for _ = 1, 12 do
    expect(f(table.unpack(point_in(random, box))))
  end
  for _ = 1, 2 do
    local _, _, at_z, at_w = table.unpack(point_in(random, box))
    local from, to = { box.from[1], box.from[2] }, { box.to[1], box.to[2] }
    local grid = f:sample { size = 6, from = from, to = to, z = at_z, w = at_w }
    for _, value in ipairs(grid:values()) do
      expect(value)
    end
  end
  local least, greatest = f:range()
  return high - low < (greatest - least) / 4
end

local function check_soundness(name, count, least_share, make)
  nb.check(name .. " stay inside their bounds", function(t)
    local narrowed = 0
    t.seeds(1, count, function(seed)
      local random = nb.random(seed)
      local f = make(random)
      for _ = 1, 3 do
        if expect_inside(t, random, f) then narrowed = narrowed + 1 end
      end
    end)
    t.within(narrowed / (3 * count), least_share, 1, "share of boxes with under a quarter of the range")
  end)
end

local function slope_of(random, f)
  return f:derivative(AXES[random:integer(1, f:dimensions())])
end

check_soundness("noises", 700, 0.5, any_noise)
check_soundness("the slopes of noises", 500, 0.9, function(random)
  return slope_of(random, any_noise(random))
end)
check_soundness("grids and their slopes", 400, 0.6, function(random)
  local f = any_surface(random)
  return random() < 0.5 and f or slope_of(random, f)
end)
check_soundness("random graphs", 1500, 0.5, function(random)
  return graph(random, any_source)
end)
check_soundness("the slopes of random graphs", 500, 0.4, function(random)
  return slope_of(random, graph(random, any_source))
end)

-- A noise less its own tangent is nearly 0, so this holds the linear bounds to account, and not only their ends.
nb.check("a field less its tangent stays inside its bounds", function(t)
  local flat = 0
  t.seeds(1, 1500, function(seed)
    local random = nb.random(seed)
    local f = seed % 2 == 0 and any_noise(random) or graph(random, any_source)
    local box = any_box(random, f:dimensions())
    local slopes = { f:gradient(table.unpack(point_in(random, box))) }
    for axis, from in ipairs(box.from) do
      if math.abs(slopes[axis]) < 1e6 then f = f - (field[AXES[axis]] - from) * slopes[axis] end
    end
    local low, high = f:range(box)
    for _ = 1, 20 do
      local value = f(table.unpack(point_in(random, box), 1, f:dimensions()))
      if value < low or value > high then t.within(value, low, high) end
    end
    local side = box.to[1] - box.from[1]
    if high - low < side / 10 then flat = flat + 1 end
  end)
  t.within(flat, 200, 1500, "boxes where the tangent cancelled the field")
end)

local function fbm(seed, dimensions, basis)
  return noise.fbm { seed = seed, dimensions = dimensions, basis = basis, octaves = 5 }
end

local function turned_octaves()
  local sum = field.constant(0)
  for k = 1, 8 do
    sum = noise.perlin { seed = k } + 0.5 * sum:rotate(0.7):scale(0.5)
  end
  return sum
end

local SMOOTH = {
  ["twice-warped fBm"] = fbm(1):warp(fbm(2):warp(fbm(4), fbm(5)), fbm(3):warp(fbm(6), fbm(7))),
  ["warped fBm"] = fbm(1):warp(fbm(2), fbm(3)),
  ["warped 3D simplex"] = fbm(1, 3, "simplex"):warp(0.3 * fbm(2, 3), 0.3 * fbm(3, 3), 0.3 * fbm(4, 3)),
  ["ground"] = y + 0.5 * noise.fbm { dimensions = 3, octaves = 4 },
  ["octaves, each turned"] = turned_octaves(),
  ["ridges"] = noise.ridged { octaves = 5 },
  ["turbulence"] = noise.turbulence { dimensions = 3 },
  ["a sphere"] = fbm(1, 3):sphere(2),
  ["a torus"] = fbm(1, 4, "simplex"):torus(0.5),
  ["marble"] = (x * 6 + 4 * fbm(1)):sin(),
  ["a curve"] = fbm(1):curve { { -0.5, -1 }, { 0, 0 }, { 0.1, 0.5 }, { 0.5, 1 } },
  ["a cubic grid"] = HEIGHTS:to_field { interpolation = "cubic" },
}
for dimensions = 2, 4 do
  for _, basis in ipairs { "perlin", "value", "simplex", "cellular" } do
    SMOOTH[dimensions .. "D " .. basis] = noise[basis] { dimensions = dimensions }
    SMOOTH[dimensions .. "D " .. basis .. " fBm"] = fbm(1, dimensions, basis)
  end
end

local function somewhere(random, dimensions, offset)
  local point = {}
  for axis = 1, dimensions do
    point[axis] = offset + random:range(-3, 3)
  end
  return point
end

-- Of those that it meets, so no more than the true one.
local function steepest_slope(f, random)
  local steepest = 0
  for _ = 1, 1000 do
    local dx, dy, dz, dw = f:gradient(table.unpack(somewhere(random, f:dimensions(), 0)))
    steepest = math.max(steepest, dx ^ 2 + dy ^ 2 + dz ^ 2 + (dw or 0) ^ 2)
  end
  return math.sqrt(steepest)
end

nb.check("smooth fields' bounds are under ten times the side times the steepest slope", function(t)
  for name, f in pairs(SMOOTH) do
    local random = nb.random(1)
    local steepest, worst = steepest_slope(f, random), 0
    for k = 1, 300 do
      local side, to = 10 ^ random:range(-5, 1), {}
      local from = somewhere(random, f:dimensions(), k % 4 == 0 and 1e6 or 0)
      for axis = 1, #from do
        to[axis] = from[axis] + side
      end
      local low, high = f:range { from = from, to = to }
      local rounding = 2 ^ -23 * math.abs(high) -- of the values in a grid
      worst = math.max(worst, (high - low - rounding) / (side * steepest))
    end
    t.within(worst, 0, 10, name)
  end
end)

local function over(f, from, to)
  return { f:range { from = { from, 0 }, to = { to, 1 } } }
end

nb.check("masks, choices and steps are settled where they can be", function(t)
  t.equal(over(x:below(2), 0, 1), { 1, 1 })
  t.equal(over(x:below(2), 2, 3), { 0, 0 })
  t.equal(over(x:below(2), 1, 2), { 0, 1 })
  t.equal(over(x:above(x - 0.01), 0, 5), { 1, 1 })
  t.equal(over(x:above(2):select(y + 10, y), 3, 4), { 10, 11 })
  t.equal(over(x:above(2):select(y + 10, y), 0, 1), { 0, 1 })
  t.equal(over(x:above(2):select(y + 10, y), 0, 4), { 0, 11 })
  t.equal(over(x:floor(), 2.25, 2.75), { 2, 2 })
  t.near(over(x % 2, 4.5, 5), { 0.5, 1 }, 1e-12)
  t.equal(over(x % 2, 3.5, 4.5), { 0, 2 })
  t.equal(over(x - x:floor(), 0.5, 3), { 0, 1 })
  t.near(over(x:fract(), 2.25, 2.75), { 0.25, 0.75 }, 1e-12)
  local nearest = noise.cellular { output = "point_x" }
  local at = nearest(0.5, 0.5)
  t.near({ nearest:range { from = { 0.49, 0.49 }, to = { 0.51, 0.51 } } }, { at, at }, 1e-4)
  t.near(over(x - x, -5, 5), { 0, 0 }, 1e-12)
end)

nb.check("a void makes a mask 0, and sends a noise elsewhere", function(t)
  local holed = HOLED:to_field()
  local at = { HOLED:position(8, 6) }
  local box = { from = { at[1] - 0.01, at[2] - 0.01 }, to = { at[1] + 0.01, at[2] + 0.01 } }
  t.equal({ holed:below(5):range(box) }, { 0, 1 })
  t.equal({ holed:below(5):range { from = { -2, -2 }, to = { -1.5, -1.5 } } }, { 1, 1 })
  local moved = noise.value():at(0.001 * holed + 7.5, 0.5)
  t.within(moved(at[1], at[2]), moved:range(box))
end)

nb.check("the seam of a cylinder does not widen its bounds", function(t)
  local low, high = fbm(1, 3):cylinder():range { from = { 0.9999, 0 }, to = { 1.0001, 0.0002 } }
  t.within(high - low, 0, 0.01)
end)

nb.check("corners come in either order, and a missing coordinate is 0", function(t)
  t.equal({ (x + z):range { from = { 2, 0 }, to = { 1, 1 } } }, { 1, 2 })
  t.equal({ (x + z):range { from = { 2, 0, 1 }, to = { 1, 1, 3 } } }, { 2, 5 })
  t.equal({ (x + z):range { to = { 1, 1, 3 } } }, { 0, 4 })
end)

nb.check("a bad box is refused", function(t)
  for message, box in pairs {
    ["same number"] = { from = { 0, 0 }, to = { 1, 1, 1 } },
    ["must be {x, y}"] = { from = 0, to = 1 },
    ["to"] = { from = { 0, 0 } },
    ["from"] = { from = { 0, 0 / 0 }, to = { 1, 1 } },
  } do
    t.fails(function()
      x:range(box)
    end, message)
  end
end)
