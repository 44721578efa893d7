-- A grid or a volume that is read as a field, as src/grid/surface.c and src/volume/lookup_kernel.c read them.
local e = require "noisebox.code.tracing.expression"
local extremes = require "noisebox.code.tracing.extremes"
local lattice = require "noisebox.code.noise.lattice"
local settings = require "noisebox.code.steps.settings"
local sum = require "noisebox.code.noise.sum"
local tables = require "noisebox.core.tables"
local trace = require "noisebox.code.tracing.trace"
local let = trace.let

---@alias code.Axis { count: integer, period: integer, from: number, spacing: number }

---@class code.Samples
---@field [integer] code.Axis
---@field interpolation "nearest"|"linear"|"cubic"
---@field values? number[] Unless there are too many to embed.
---@field bytes? string Those as 32-bit floats, if they were asked for.
---@field has_voids boolean
---@field range number[]

---How one axis is read.
---@class code.Reading
---@field place code.Expression In samples.
---@field is_inside? code.Expression Whether there is a slope here, unless there always is.
---@field per_unit? number What the weights of a slope are multiplied by; or else
---@field spacing? number what the slope is divided by.

---For each: the first sample, counted from the one before the place, and the weights of the value and of the slope.
---@type table<string, fun(t: code.Expression): integer, code.Value[], code.Value[]>
local WEIGHTS = {
  nearest = function(t)
    return 0, { e.convert(e.less(t, 0.5), "real"), e.convert(e.at_least(t, 0.5), "real") }, { 0, 0 }
  end,
  linear = function(t)
    return 0, { 1 - t, t }, { -1, 1 }
  end,
  cubic = function(t)
    local s = let("rest", 1 - t)
    return -1,
      { -t * s * s / 2, 1 + t * t * (3 * t - 5) / 2, 1 + s * s * (3 * s - 5) / 2, -s * t * t / 2 },
      { s * (3 * t - 1) / 2, t * (9 * t - 10) / 2, s * (10 - 9 * s) / 2, t * (1 - 3 * s) / 2 }
  end,
}

local snap = trace.helper(
  "snap",
  "A place that only rounding parts from a sample is at it.",
  "place",
  function(place)
    local nearest = let("whole", e.floor(place + 0.5))
    return e.choose(
      e.less(e.abs(place - nearest), trace.language().has_floats and 1e-6 or 1e-10),
      nearest,
      place
    )
  end
)

local within = trace.helper(
  "within",
  "Keeps a place from 0 to the last. NaN becomes 0.",
  "place last",
  function(place, last)
    return e.choose(e.greater(place, 0), e.choose(e.less(place, last), place, last), 0)
  end
)

local index_within = trace.helper("index_within", nil, "whole last", function(whole, last)
  return e.convert(let("kept", within(whole, last)), "int")
end)

local weigh = trace.helper(
  "weigh",
  "A void with no weight counts for nothing.",
  "weight value",
  function(weight, value)
    return e.choose(e.equal(weight, 0), 0, weight * value)
  end
)

---@param axis code.Axis
---@param place code.Expression
---@return code.Reading
local function bounded(axis, place)
  return {
    place = within(place, axis.count - 1),
    is_inside = e.both(e.at_least(place, 0), e.less(place, axis.count - 1)),
  }
end

---@param axis code.Axis
---@param place code.Expression
---@return code.Reading
local function on_grid(axis, place)
  place =
    let("finite", e.choose(e.is_finite(place), place, axis.period > 0 and 0 or within(place, axis.count)))
  local reading = axis.period == 0 and bounded(axis, place) or { place = e.remainder(place, axis.period) }
  reading.spacing = axis.spacing
  return reading
end

---@param axis code.Axis
---@param place code.Expression
---@return code.Reading
local function in_volume(axis, place)
  local wrapped = axis.period > 0 and let("wrapped", place - e.floor(place / axis.period) * axis.period)
  local reading = wrapped
      and { place = e.choose(e.both(e.at_least(wrapped, 0), e.less(wrapped, axis.period)), wrapped, 0) }
    or bounded(axis, place)
  reading.per_unit = 1 / axis.spacing
  return reading
end

---The sample that stands for a column or a row, which may lie outside.
---@param axis code.Axis
---@param index code.Expression
---@return code.Expression
local function inside(axis, index)
  if axis.period == 0 then return index_within(index, axis.count - 1) end
  local wrapped = e.convert(lattice.wrap(index, axis.period), "int")
  return axis.period == axis.count and wrapped or e.choose(e.equal(index, axis.period), axis.period, wrapped)
end

---@param data code.Samples
---@param noun string
---@return code.Array
local function array_of(data, noun)
  return trace.once(data, function()
    local size = table.concat(
      tables.map(data, function(axis)
        return axis.count
      end),
      " x "
    )
    local count = data[1].count * data[2].count * (data[3] and data[3].count or 1)
    local about = ("the %s samples of a %s, row after row"):format(size, noun)
    local array = data.values
        and { name = noun .. "_samples", type = "single", place = "constant", values = data.values }
      or settings.samples(noun, about, count)
    array.about, array.size = about:gsub("^t", "T") .. ".", data
    return array
  end)
end

---@param data code.Samples
---@param array code.Array
---@param taps { offsets: code.Expression[], weights: code.Expression[], rates: code.Expression[] }[]
---@return fun(slope_axis: integer?): code.Expression
local function gatherer(data, array, taps)
  local lines = {}
  local function along(axis, start, label, slope_axis)
    if axis == 0 then return trace.read(array, start) end
    local key = (slope_axis and slope_axis <= axis and "d" .. e.AXES[slope_axis] or "line") .. label
    if lines[key] then return lines[key] end
    local terms = {}
    for k, offset in ipairs(taps[axis].offsets) do
      local weight = (axis == slope_axis and taps[axis].rates or taps[axis].weights)[k]
      local value = along(axis - 1, start + offset, k - 1 .. label, slope_axis)
      terms[k] = data.has_voids and weigh(weight, value) or weight * value
    end
    lines[key] = let(key == "line" and "value" or key, e.total(terms))
    return lines[key]
  end
  return function(slope_axis)
    local value = along(#taps, e.of(0, "int"), "", slope_axis)
    return data.has_voids and e.choose(e.is_finite(value), value, 0 / 0) or value
  end
end

---@param noun string
---@param in_samples fun(axis: code.Axis, way: code.Expression): code.Expression
---@param read fun(axis: code.Axis, place: code.Expression): code.Reading
---@return code.Source
local function source(noun, in_samples, read)
  local function body(data, point)
    local taps, readings, stride = {}, {}, 1
    for number, axis in ipairs(data) do
      local letter = e.AXES[number]
      local place = axis.spacing == 0 and e.of(0)
        or let("place_" .. letter, snap(in_samples(axis, point[number] - axis.from)))
      local reading = read(axis, place)
      local at = let("at_" .. letter, reading.place)
      local whole = let("whole_" .. letter, e.floor(at))
      local first, weights, rates = WEIGHTS[data.interpolation](let("t" .. letter, at - whole))
      local function each(name, value)
        local group = {}
        return e.each(#weights, function(k)
          return let(("%s_%s%d"):format(name, letter, k - 1), value(k), group)
        end)
      end
      readings[number], taps[number] =
        reading, {
          offsets = each("offset", function(k)
            return inside(axis, whole + (first + k - 1)) * stride
          end),
          weights = each("weight", function(k)
            return weights[k]
          end),
          rates = each("rate", function(k)
            return e.of(rates[k]) * (reading.per_unit or 1)
          end),
        }
      stride = stride * axis.count
    end
    local gather = gatherer(data, array_of(data, noun), taps)
    local value = gather()
    local slopes = e.each(#data, function(axis)
      if data[axis].spacing == 0 then return 0 end
      local slope = gather(axis) / (readings[axis].spacing or 1)
      return readings[axis].is_inside and e.choose(readings[axis].is_inside, slope, 0) or slope
    end)
    return data.range[1] <= data.range[2] and extremes.clamp(value, table.unpack(data.range)) or value,
      table.unpack(slopes)
  end
  return {
    name = function()
      return "sampled"
    end,
    is_flat = function(data)
      return data.interpolation == "nearest"
    end,
    define = function(step, has_slopes)
      local data = step.data --[[@as code.Samples]]
      return trace.define {
        name = "read_" .. noun .. (has_slopes and "_slopes" or ""),
        key = ("%s %s"):format(data, has_slopes),
        about = ("A %s as a field, with %s interpolation."):format(noun, data.interpolation),
        parameters = { table.unpack(e.AXES, 1, #data) },
        outs = has_slopes and sum.slope_names(#data) or nil,
        outs_name = "slopes",
        body = function(...)
          return body(data, { ... })
        end,
      }
    end,
  }
end

return {
  GRID = source("grid", function(axis, way)
    return way / axis.spacing
  end, on_grid),
  VOLUME = source("volume", function(axis, way)
    return way * (1 / axis.spacing)
  end, in_volume),
}
