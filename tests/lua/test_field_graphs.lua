-- Ranges, gradients and grids of seeded random graphs, made of every operation.
local nb = require "noisebox"
local graph = require "support.random_graph"
local field = nb.field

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
