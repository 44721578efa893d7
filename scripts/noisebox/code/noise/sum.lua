-- A noise: a loop over octaves of one kind, as src/noise/sum.c adds them. A plain noise is a sum of one.
local anchored = require "noisebox.code.noise.anchored"
local e = require "noisebox.code.tracing.expression"
local kinds = require "noisebox.code.noise.kinds"
local lattice = require "noisebox.code.noise.lattice"
local naming = require "noisebox.code.noise.naming"
local one_octave = require "noisebox.code.noise.one_octave"
local quick_octaves = require "noisebox.code.noise.quick_octaves"
local setting = require "noisebox.code.noise.setting"
local split = require "noisebox.code.noise.split"
local tables = require "noisebox.core.tables"
local trace = require "noisebox.code.tracing.trace"
local let, set, var = trace.let, trace.set, trace.var

local sum = {}

local MOST_PERIOD = 1 << 30

---@param noise code.Noise
---@return boolean
function sum.has_period(noise)
  return math.max(table.unpack(noise.period, 1, noise.dimensions)) > 0
end

---@param dimensions integer
---@return string[]
function sum.slope_names(dimensions)
  return e.each(dimensions, function(axis)
    return "d" .. e.AXES[axis]
  end)
end

---One turn of the loop over octaves.
---@class code.Octave
---@field noise code.Noise
---@field number code.Expression From 0.
---@field scale code.Expression
---@field weight code.Expression
---@field lattice code.Expression
---@field periods table<integer, code.Expression>

---Finds an octave's cells and the fractions of them, for each octave in turn.
---@alias code.Walk fun(octave: code.Octave, visit: fun(cells: code.Expression[], fractions: code.Expression[]))

---The coordinates in the first octave's cells.
---@param noise code.Noise
---@param point code.Expression[] Variables, which are changed.
function sum.to_cells(noise, point)
  local skew = kinds[noise.kind].skew
  for _, coordinate in ipairs(point) do
    set(coordinate, coordinate * noise.frequency)
  end
  local shift = skew and let("skew", e.total(point) * skew(#point))
  for _, coordinate in ipairs(shift and point or {}) do
    set(coordinate, coordinate + shift)
  end
end

---Splits coordinates, in the first octave's cells, into an octave's cells and the fractions of them.
---@param octave code.Octave
---@param point table<integer, code.Expression> Any of the axes.
---@param is_reduced? boolean See `reduce_at_once`.
---@return table<integer, code.Expression> cells
---@return table<integer, code.Expression> fractions
function sum.split(octave, point, is_reduced)
  local noise, cells, fractions = octave.noise, {}, {}
  for axis, coordinate in pairs(point) do
    local offset = noise.decorrelate and lattice.offset(noise, octave.number, axis - 1) or nil
    local period = octave.periods[axis]
    local at = (is_reduced or period) and coordinate * octave.scale or split.reduce(coordinate * octave.scale)
    cells[axis], fractions[axis] = split.at(e.AXES[axis], at, offset, period)
  end
  return cells, fractions
end

---The weight of the first octave, and what each is divided by. The host divides the powers of the persistence by their
---sum, and to multiply on from the first quotient gives the same bits only for some.
---@param noise code.Noise
---@param persistence code.Value
---@return number first
---@return code.Value divisor
local function weights_of(noise, persistence)
  if type(persistence) ~= "number" then
    if not noise.normalize then return 1, 1 end
    local total, power = var("total_weight", 0), var("power", 1)
    trace.count("octave", 0, #noise.octaves, function()
      set(total, total + power)
      set(power, power * persistence)
    end)
    return 1, total
  end
  local running, power, total, is_same = noise.octaves[1].weight, 1, 0, true
  for _, octave in ipairs(noise.octaves) do
    is_same = is_same and running == octave.weight
    running, power, total = running * noise.persistence, power * noise.persistence, total + power
  end
  return is_same and noise.octaves[1].weight or 1, is_same and 1 or total
end

---@param noise code.Noise
---@param stretch number Multiplies the periods.
---@param body fun(octave: code.Octave)
function sum.each_octave(noise, stretch, body)
  local function turn(number, scale, weight)
    local periods = {}
    for axis = 1, noise.dimensions do
      local period = noise.period[axis]
      local grown = period * stretch * scale
      if period * stretch * noise.octaves[#noise.octaves].scale > MOST_PERIOD then
        grown = grown.value and e.of(period) or e.choose(e.at_most(grown, MOST_PERIOD), grown, period)
      end
      periods[axis] = period > 0 and let("period_" .. e.AXES[axis], e.convert(grown, "uint")) or nil
    end
    local first = let("lattice", lattice.first(noise, number))
    body { noise = noise, number = number, scale = scale, weight = weight, lattice = first, periods = periods }
  end
  if #noise.octaves == 1 then
    turn(e.of(0, "int"), e.of(1), e.of(1))
    return
  end
  local persistence, lacunarity = setting(noise, "persistence"), setting(noise, "lacunarity")
  local first, divisor = weights_of(noise, persistence)
  local group = {}
  local scale, weight = var("scale", 1, group), var("weight", first, group)
  trace.count("octave", 0, #noise.octaves, function(number)
    turn(number, scale, weight / divisor)
    set(scale, scale * lacunarity)
    set(weight, weight * persistence)
  end)
end

local folded_slope = trace.helper(
  "folded_slope",
  "The slope of an absolute value. In a crease it is the slope just past it.",
  "value slope",
  function(value, slope)
    return e.choose(e.greater(value, 0), slope, e.choose(e.less(value, 0), -slope, e.abs(slope)))
  end
)

---What an octave adds, before it is weighted.
---@param noise code.Noise
---@param value code.Expression
---@param slopes? code.Expression[]
---@return code.Expression
---@return code.Expression[]
function sum.fold(noise, value, slopes)
  if noise.sum == "fbm" then return value, slopes or {} end
  value = let("value", value)
  local ridge = noise.sum == "ridged" and let("ridge", 1 - e.abs(value) / noise.bound)
  local steepness = ridge and let("steepness", -2 * ridge / noise.bound) or 1
  return ridge and ridge * ridge or e.abs(value),
    tables.map(slopes or {}, function(slope)
      return folded_slope(value, slope) * steepness
    end)
end

---Whether there is no period, and the octaves' scales are powers of two, by which a product is exact.
---@param noise code.Noise
---@return boolean
local function scales_exactly(noise)
  local finest, doublings = noise.octaves[#noise.octaves].scale, math.log(noise.lacunarity, 2)
  local is_exact = finest == 1
    or not noise.formulas.lacunarity
      and 2 ^ math.floor(doublings + 0.5) == noise.lacunarity
      and finest < 2 ^ 19
  return is_exact and not sum.has_period(noise)
end

---Reduces the coordinates for all the octaves, if that gives the same as for each.
---@param noise code.Noise
---@param point code.Expression[] Variables, which are changed.
---@return boolean is_done
local function reduce_at_once(noise, point)
  if not scales_exactly(noise) then return false end
  for _, coordinate in ipairs(point) do
    set(coordinate, split.reduce(coordinate))
  end
  return true
end

---@param noise code.Noise
---@param point code.Expression[]
---@return code.Walk
local function walk_doubles(noise, point)
  sum.to_cells(noise, point)
  local is_reduced = reduce_at_once(noise, point)
  return function(octave, visit)
    visit(sum.split(octave, point, is_reduced))
  end
end

---@param noise code.Noise
---@param stretch number
---@param has_slopes boolean
---@param anchors? code.Anchor[] In a shader, what the origin adds to each coordinate. It is then the first parameter.
---@return code.Function
function sum.define(noise, stretch, has_slopes, anchors)
  local outs = has_slopes and sum.slope_names(noise.dimensions) or nil
  local function body(...)
    local point, group = { ... }, {}
    local walk = anchors and anchored.walk(noise, kinds[noise.kind], anchors, table.remove(point, 1), point)
      or walk_doubles(noise, point)
    local method = noise.is_quick and not has_slopes and kinds[noise.kind].in_lane or nil
    if method and scales_exactly(noise) and quick_octaves.suit(noise, method) then
      return quick_octaves.total(noise, point, method, one_octave, sum.fold)
    end
    local totals = e.each(noise.octaves[2] and #(outs or {}) + 1 or 0, function(i)
      return var(i == 1 and "sum" or "sum_d" .. e.AXES[i - 1], 0, group)
    end)
    local function add_octave(octave, cells, fractions)
      local site = { noise = noise, dimensions = #point, lattice = octave.lattice, periods = octave.periods }
      site.has_slopes, site.outs, site.cells, site.fractions = has_slopes, outs, cells, fractions
      local results = { one_octave(site) }
      local value, slopes = sum.fold(noise, table.remove(results, 1), results)
      for i, part in ipairs { value, table.unpack(slopes) } do
        local weight = i == 1 and octave.weight or octave.weight * octave.scale
        if not noise.octaves[2] then
          totals[i] = weight * part
        elseif noise.is_quick and not has_slopes then
          set(totals[i], e.fused(weight, part, totals[i]))
        else
          set(totals[i], totals[i] + weight * part)
        end
      end
    end
    sum.each_octave(noise, stretch, function(octave)
      walk(octave, function(...)
        add_octave(octave, ...)
      end)
    end)
    return table.unpack(e.each(#totals, function(i)
      return i == 1 and totals[i] or totals[i] * noise.frequency
    end))
  end
  return trace.define {
    name = naming.function_name(noise) .. (has_slopes and "_slopes" or ""),
    key = ("%s %a %s %s"):format(
      noise,
      sum.has_period(noise) and stretch or 1,
      has_slopes,
      anchored.key(anchors)
    ),
    about = naming.about(noise) .. (has_slopes and " It gives its slopes too." or ""),
    parameters = tables.append(
      { anchors and "origin:int" .. #anchors[1] },
      { table.unpack(e.AXES, 1, noise.dimensions) }
    ),
    outs = outs,
    outs_name = "slopes",
    body = body,
  }
end

return sum
