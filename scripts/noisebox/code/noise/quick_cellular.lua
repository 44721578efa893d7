-- The nearest distances among the cells that adjoin a sample's, in one loop of eight turns for a compiler to vectorize.
--
-- Of the nine columns of cells round a sample, that at the furthest corner seldom matters. So it is left out of the
-- loop, and tried only if it could.
local e = require "noisebox.code.tracing.expression"
local extremes = require "noisebox.code.tracing.extremes"
local lattice = require "noisebox.code.noise.lattice"
local neighbours = require "noisebox.code.noise.neighbours"
local setting = require "noisebox.code.noise.setting"
local trace = require "noisebox.code.tracing.trace"
local let, read, set = trace.let, trace.read, trace.set
local larger, smaller = extremes.larger, extremes.smaller

local quick_cellular = {}

local LANES = 8

---@param axis 1|2
---@return code.Array
local function steps_along(axis)
  local name = "near_steps_" .. e.AXES[axis]
  return trace.once(name, function()
    local values = {}
    for quarter = 0, 3 do
      local furthest = (quarter & 1 == 0 and 2 or 0) + (quarter & 2 == 0 and 6 or 0)
      for cell = 0, 8 do
        values[#values + 1] = cell ~= furthest and (axis == 1 and cell % 3 or cell // 3) - 1.0 or nil
      end
    end
    local about = ("For each quarter of a cell, the steps along %s to the cells round it, less the furthest."):format(
      e.AXES[axis]
    )
    return { name = name, about = about, type = "real", place = "constant", values = values, columns = LANES }
  end)
end

---@param axis 1|2
---@return code.Array
local function strides_along(axis)
  local steps = steps_along(axis)
  local name = "near_strides_" .. e.AXES[axis]
  return trace.once(name, function()
    local values = e.each(#steps.values, function(i)
      return lattice.stride(axis, math.floor(steps.values[i]))
    end)
    local about = ("The steps along %s, times the hash's first factor."):format(e.AXES[axis])
    return { name = name, about = about, type = "uint", place = "constant", values = values, columns = LANES }
  end)
end

---@param site code.Site
---@param keys code.Expression Of the point's cell, joined.
---@param steps code.Expression[]
---@return code.Expression
local function size_of(site, keys, steps)
  local noise, dimensions = site.noise, site.dimensions
  local fn = trace.define {
    name = ("squared_distance_%dd"):format(dimensions),
    key = ("squared distance %d %s"):format(
      dimensions,
      noise.formulas.jitter and noise or ("%a"):format(noise.jitter)
    ),
    about = "To the point of a cell whose near corner is this far away.",
    parameters = { "keys:uint", table.unpack(e.AXES, 1, dimensions) },
    body = function(own, ...)
      local corner, bits, jitter = { ... }, let("bits", lattice.bits(own)), setting(noise, "jitter")
      local away = trace.each("away_%s", dimensions, function(axis)
        local whole, count = neighbours.share_bits(site, bits, axis)
        return e.fused(e.convert(whole, "real"), jitter / count, corner[axis] + (1 - jitter) / 2)
      end)
      return e.fused_dot(away, function(axis)
        return away[axis]
      end)
    end,
  }
  local corner = e.each(dimensions, function(axis)
    return steps[axis].value == 0 and -site.fractions[axis]
      or e.convert(steps[axis], "real") - site.fractions[axis]
  end)
  return let("size", trace.call(fn, { keys, table.unpack(corner) }))
end

---The least one or two of two lists, each of which is in order.
---@param a code.Expression[]
---@param b code.Expression[]
---@param count integer
---@return code.Expression[]
local function least_of(a, b, count)
  if not a[1] then return b end
  local second = count == 2 and larger(a[1], b[1]) or nil
  for _, list in ipairs(second and { a, b } or {}) do
    second = list[2] and smaller(list[2], second --[[@as code.Expression]]) or second
  end
  second = second and let("next", second)
  return { let("least", smaller(a[1], b[1])), second }
end

---@param site code.Site
---@param axis integer
---@param step code.Expression
---@return code.Expression
local function key_at(site, axis, step)
  local cell = site.cells[axis]
  return lattice.key(site, axis, step.value == -1 and cell - 1 or cell + e.convert(step, "uint"))
end

---The least sizes among the one or three cells that are some steps away along x and y.
---@param site code.Site
---@param steps code.Expression[]
---@param count integer
---@param place? code.Expression Where the tables have those steps.
---@return code.Expression[]
local function column(site, steps, count, place)
  local function key(axis, step)
    if place and axis < 3 then
      return lattice.key(site, axis, site.cells[axis], read(strides_along(axis), place))
    end
    return key_at(site, axis, step)
  end
  local keys = let("keys", key(1, steps[1]) ~ key(2, steps[2]))
  if site.dimensions == 2 then return { size_of(site, keys, steps) } end
  local least = {}
  for layer = -1, 1 do
    local step = e.of(layer, "int")
    least = least_of(least, { size_of(site, keys ~ key(3, step), { steps[1], steps[2], step }) }, count)
  end
  return least
end

---The least sizes among all nine cells, with no loop or branch, for a caller whose own loop is vectorized.
---@param site code.Site Of two dimensions.
---@param count integer
---@return code.Expression[]
function quick_cellular.unrolled(site, count)
  local keys, least = { {}, {} }, {}
  for axis, own in ipairs(keys) do
    for step = -1, 1 do
      own[step] = let(("key_%s%d"):format(e.AXES[axis], step + 1), key_at(site, axis, e.of(step, "int")))
    end
  end
  for y = -1, 1 do
    for x = -1, 1 do
      local size = size_of(site, keys[1][x] ~ keys[2][y], { e.of(x, "int"), e.of(y, "int") })
      least = least_of(least, { size }, count)
    end
  end
  return least
end

---Sets the sizes of the nearest points, and nothing else about them.
---@param site code.Site Of two or three dimensions, with Euclidean distances.
---@param best code.Neighbour[] One or two.
function quick_cellular.in_lanes(site, best)
  local sides = trace.each("side_%s", 2, function(axis)
    return e.convert(e.at_least(site.fractions[axis], 0.5), "int")
  end)
  local start = let("start", (sides[1] + 2 * sides[2]) * LANES)
  local arrays = e.each(math.min(#best, site.dimensions - 1), function(rank)
    return trace.array(neighbours.RANKS[rank] .. "s", LANES)
  end)
  local function lane(number, from)
    return e.each(#from, function(rank)
      return read(from[rank], number)
    end)
  end
  local function store(number, into, sizes)
    for rank, size in ipairs(sizes) do
      set(read(into[rank], number), size)
    end
  end
  trace.lanes("n", LANES, function(number)
    local steps = trace.each("step_%s", 2, function(axis)
      return read(steps_along(axis), start + number)
    end)
    store(number, arrays, column(site, steps, #best, start + number))
  end)
  local halves = e.each(#best, function(rank)
    return trace.array(neighbours.RANKS[rank] .. "s_of_pairs", LANES // 2)
  end)
  trace.lanes("n", LANES // 2, function(number)
    store(number, halves, least_of(lane(number, arrays), lane(number + LANES // 2, arrays), #best))
  end)
  local function keep(a, b)
    for rank, size in ipairs(least_of(a, b, #best)) do
      set(best[rank].size, size)
    end
  end
  keep(least_of(lane(0, halves), lane(1, halves), #best), least_of(lane(2, halves), lane(3, halves), #best))

  trace.comment "The cells at the furthest corner."
  local gaps = trace.each("gap_%s", 2, function(axis)
    return e.abs(site.fractions[axis] - 0.5) + 0.5
  end)
  local gap = e.fused(gaps[1], gaps[1], gaps[2] * gaps[2])
  trace.when(e.less(gap, best[#best].size), function()
    local steps = trace.each("step_%s", 2, function(axis)
      return 1 - 2 * sides[axis]
    end)
    keep(
      e.each(#best, function(rank)
        return best[rank].size
      end),
      column(site, steps, #best)
    )
  end)
end

return quick_cellular
