-- Ranges, gradients and grids of seeded random graphs, made of every operation.
local nb = require "noisebox"
local noise, field = nb.noise, nb.field

local HEIGHTS = noise.fbm({ seed = 3 }):sample { size = 17, from = { -2, -2 }, to = { 2, 2 } }

local function leaf(random)
  local kind = random:pick { "perlin", "value", "simplex", "cellular" }
  local options =
    { seed = random:integer(0, 99), dimensions = random:integer(2, 3), basis = kind, octaves = 2 }
  return random:pick {
    noise.fbm(options),
    noise.fbm(options) * 3,
    noise.ridged(options),
    random:pick { field.x, field.y, field.z },
    field.constant(random:integer(-3, 3)),
    field.distance(0.3, -0.2, random:pick { 0.1, 2 }),
    HEIGHTS:to_field { interpolation = random:pick { "linear", "cubic", "nearest" }, wrap = random() < 0.5 },
  }
end

-- Each is given a field, two fields or numbers, and a number.
local OPERATIONS = {
  function(f, g)
    return f + g
  end,
  function(f, g)
    return g - f
  end,
  function(f, g)
    return f * g
  end,
  function(f)
    return -f * f
  end,
  function(f, g)
    return g / f
  end,
  function(f, g)
    return f % g
  end,
  function(f, g)
    return f:abs() ^ g
  end,
  function(f, g)
    return f ^ g
  end,
  function(f, _, _, n)
    return f ^ ((n * 6) // 1 / 2)
  end,
  function(f)
    return f:floor()
  end,
  function(f)
    return f:sqrt()
  end,
  function(f)
    return f:sin()
  end,
  function(f)
    return f:cos()
  end,
  function(f)
    return f:exp()
  end,
  function(f)
    return f:log()
  end,
  function(f, g)
    return f:min(g)
  end,
  function(f, g)
    return f:max(g)
  end,
  function(f, g, _, n)
    return f:clamp(g, g + math.abs(n))
  end,
  function(f, g, h)
    return f:below(g):select(h, f)
  end,
  function(f, g, h)
    return f:mix(g, h)
  end,
  function(f, g, h)
    return f:morph(g, h)
  end,
  function(f, g, h)
    return f:smoothstep(g, h)
  end,
  function(f, g, _, n)
    return f:smooth_min(g, math.abs(n))
  end,
  function(f, g, _, n)
    return f:smooth_max(g, math.abs(n))
  end,
  function(f, _, _, n)
    return f:remap(-1, 2, n, 0.5)
  end,
  function(f, _, _, n)
    return f:curve { { -1, n }, { -0.2, 0 }, { 0.1, 0.3 }, { 0.8, 1 } }
  end,
  function(f, _, _, n)
    return f:terrace(0.3, math.abs(n) / 2)
  end,
  function(f, _, _, n)
    return f:scale(n + 3, -0.7):translate(n, 1, -n)
  end,
  function(f, _, _, n)
    return f:rotate(n, n < -1 and "x" or n < 0 and "y" or "z")
  end,
  function(f, g, h)
    return f:warp(g, h, g)
  end,
  function(f, g, h)
    return f:at(g, h)
  end,
  function(f, _, _, n)
    return n < 0 and (f + field.z):cylinder(0.4) or (f + field.z):sphere(0.6)
  end,
}

local function graph(random)
  local parts = { leaf(random), leaf(random), leaf(random) }
  local function operand()
    return random() < 0.3 and random:range(-2, 2) or random:pick(parts)
  end
  for _ = 1, random:integer(1, 6) do
    parts[#parts + 1] = random:pick(OPERATIONS)(parts[#parts], operand(), operand(), random:range(-2, 2))
  end
  return parts[#parts]
end

local function slice(f)
  return f:dimensions() == 3 and 0.61 or nil
end

nb.check("every value lies inside the range", function(t)
  local bounded = 0
  t.seeds(1, 800, function(seed)
    local random = nb.random(seed)
    local f = graph(random)
    local low, high = f:range()
    if high - low < math.huge then bounded = bounded + 1 end
    local function expect(value)
      if value < low or value > high then t.within(value, low, high) end
    end
    -- A quarter of a cell apart, so that lattice points, zeros and ties are among them.
    for _, value in ipairs(f:sample({ size = 17, from = { -2, -2 }, to = { 2, 2 }, z = slice(f) }):values()) do
      expect(value)
    end
    for _ = 1, 20 do
      expect(f(random:range(-9, 9), random:range(-9, 9), slice(f)))
    end
  end)
  t.within(bounded, 400, 800, "graphs with a finite range")
end)

nb.check("gradients match finite differences wherever those can be trusted", function(t)
  local compared = 0
  t.seeds(1, 800, function(seed)
    local random = nb.random(seed)
    local f = graph(random)
    local at = { random:range(-3, 3), random:range(-3, 3), slice(f) }
    local value, exact = f(table.unpack(at)), { f:gradient(table.unpack(at)) }
    for axis = 1, #at do
      local function difference(step)
        local moved = { table.unpack(at) }
        moved[axis] = at[axis] + step
        return (f(table.unpack(moved)) - value) / step
      end
      local after, before = difference(1e-7), difference(-1e-7)
      local tolerance = 1e-4 * (1 + math.abs(after))
      if math.abs(value) < 1e3 and math.abs(after - before) < tolerance then
        compared = compared + 1
        t.near(exact[axis], (after + before) / 2, tolerance)
        t.near(
          (f:derivative(({ "x", "y", "z" })[axis]) + 0 * field.z)(table.unpack(at)),
          exact[axis],
          tolerance / 1e5
        )
      end
    end
  end)
  t.within(compared, 1600, 2400, "slopes compared")
end)

nb.check("grids, windows and lists agree with point calls", function(t)
  local total, close = 0, 0
  t.seeds(1, 300, function(seed)
    local f = graph(nb.random(seed))
    if seed % 4 == 0 then f = f:derivative "y" end
    local options = { size = { 41, 37 }, from = { -2.013, -1.717 }, to = { 2.321, 1.931 }, z = slice(f) }
    local grid = f:sample(options)
    options.window = { 33, 30, 3, 7 }
    t.equal(f:sample(options):checksum(), grid:crop(33, 30, 3, 7):checksum())
    for k = 0, 36, 4 do
      local px, py = grid:position(40 - k, k)
      local exact, listed = f(px, py, options.z), f:sample_points({ px }, { py }, options.z)[1]
      local error = math.abs(grid:get(40 - k, k) - exact) + math.abs(listed - exact)
      if math.abs(exact) < 1e6 then
        total, close = total + 1, close + (error < 1e-4 * (1 + math.abs(exact)) and 1 or 0)
      end
    end
  end)
  t.within(close / total, 0.995, 1, "share within 1e-4") -- a division or a step can magnify any rounding
end)
