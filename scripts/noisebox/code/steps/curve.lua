-- A curve through points, as src/field/graph/curve.c reads it. All the curves of a file share a table and a function.
local e = require "noisebox.code.tracing.expression"
local extremes = require "noisebox.code.tracing.extremes"
local tables = require "noisebox.core.tables"
local trace = require "noisebox.code.tracing.trace"
local let, set = trace.let, trace.set

---@return code.Array
local function all_points()
  return trace.once("curve points", function()
    local about = "The points of the curves: for each, the input, the output and the slope."
    return {
      name = "curve_points",
      about = about,
      type = "real",
      place = "constant",
      values = {},
      columns = 3,
    }
  end)
end

---@param first code.Expression
---@param pieces code.Expression
---@param x code.Expression
---@return code.Expression value
---@return code.Expression slope
local function through_points(first, pieces, x)
  local points = all_points()
  trace.repeat_while(e.greater(pieces, 1), function()
    local half = let("half", pieces >> 1)
    trace.when(e.at_most(trace.read(points, first + half * 3), x), function()
      set(first, first + half * 3)
    end)
    set(pieces, pieces - half)
  end)
  local function point(number)
    local group = {}
    return table.unpack(e.each(3, function(i)
      return let(
        ({ "input", "output", "slope" })[i] .. number,
        trace.read(points, first + (3 * number + i - 1)),
        group
      )
    end))
  end
  local input0, output0, slope0 = point(0)
  local input1, output1, slope1 = point(1)
  local width = let("width", input1 - input0)
  local t, chord = let("t", (x - input0) / width), let("chord", (output1 - output0) / width)
  local bulge = let("bulge", t * (1 - t) * ((slope0 - chord) * (1 - t) - (slope1 - chord) * t))
  local low, high = extremes.lower(output0, output1), extremes.higher(output0, output1)
  local value = let("value", extremes.clamp(output0 + width * (chord * t + bulge), low, high))
  local rise =
    let("rise", 6 * t * (1 - t) * chord + slope0 * (1 - t) * (1 - 3 * t) + slope1 * t * (3 * t - 2))
  return e.choose(e.at_most(x, input0), output0, e.choose(e.at_least(x, input1), output1, value)),
    e.choose(e.either(e.less(x, input0), e.greater(x, input1)), 0, rise)
end

---@type code.Source
return {
  name = function()
    return "curved"
  end,
  define = function(_, has_slopes)
    return trace.define {
      name = has_slopes and "curve_with_slope" or "curve",
      about = "A smooth curve through points, which never overshoots them.",
      parameters = { "first:uint", "pieces:uint", "x" },
      outs = has_slopes and { "slope" } or nil,
      body = through_points,
    }
  end,
  arguments = function(points)
    return trace.once(points, function()
      local values = all_points().values --[=[@as number[]]=]
      local first = #values
      for _, point in ipairs(points) do
        tables.append(values, point)
      end
      return { first, #points - 1 }
    end)
  end,
}
