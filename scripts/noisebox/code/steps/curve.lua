-- A curve through points, as src/field/graph/curve.c reads it. All the curves of a file share tables and a function.
local e = require "noisebox.code.tracing.expression"
local extremes = require "noisebox.code.tracing.extremes"
local trace = require "noisebox.code.tracing.trace"
local let, set = trace.let, trace.set

local PARTS = { "input", "output", "slope" }

---@param part integer
---@return code.Array
local function table_of(part)
  local name = ("curve_%ss"):format(PARTS[part])
  return trace.once(name, function()
    local about = ("The %s at each point of the curves."):format(PARTS[part])
    return { name = name, about = about, type = "real", place = "constant", values = {} }
  end)
end

---@param first code.Expression
---@param pieces code.Expression
---@param x code.Expression
---@return code.Expression value
---@return code.Expression slope
local function through_points(first, pieces, x)
  trace.repeat_while(e.greater(pieces, 1), function()
    local half = let("half", pieces >> 1)
    trace.when(e.at_most(trace.read(table_of(1), first + half), x), function()
      set(first, first + half)
    end)
    set(pieces, pieces - half)
  end)
  local function ends(part)
    local name, array, group = PARTS[part], table_of(part), {}
    return let(name .. 0, trace.read(array, first), group),
      let(name .. 1, trace.read(array, first + 1), group)
  end
  local input0, input1 = ends(1)
  local output0, output1 = ends(2)
  local slope0, slope1 = ends(3)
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
      local first = #table_of(1).values
      for _, point in ipairs(points) do
        for part, number in ipairs(point) do
          table.insert(table_of(part).values, number)
        end
      end
      return { first, #points - 1 }
    end)
  end,
}
