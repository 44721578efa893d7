-- Splits a coordinate into a cell and a fraction of it, as lattice_place in src/noise/lattice.h does.
local e = require "noisebox.code.tracing.expression"
local lattice = require "noisebox.code.noise.lattice"
local trace = require "noisebox.code.tracing.trace"
local let = trace.let

local split = {}

local LAP = 2 ^ 32 -- in cells; every lattice repeats after so many

split.reduce = trace.helper(
  "reduce",
  "The lattice repeats after 2^32 cells, so a coordinate beyond is brought back. One that is not finite is read as 0.",
  "x",
  function(x)
    local laps = e.floor(x / LAP)
    return e.choose(
      e.likely(e.less(e.abs(x), LAP), trace.language()),
      x,
      e.choose(e.is_finite(x), x - laps * LAP, 0)
    )
  end
)

local reduce_by = trace.helper(
  "reduce_by",
  "Takes whole periods off a coordinate that is too large to split. One that is not finite is read as 0.",
  "x period",
  function(x, period)
    return e.choose(e.less(e.abs(x), 2 ^ 51), x, e.choose(e.is_finite(x), e.remainder(x, period), 0))
  end
)

---@param x code.Expression
---@param offset? code.Expression
---@param period? code.Expression
---@return code.Expression cell
---@return code.Expression fraction
local function body(x, offset, period)
  if period then trace.set(x, reduce_by(x, e.convert(period, "real"))) end
  local whole = let("whole", e.whole(x))
  local fraction, carry = x - e.convert(whole, "real"), e.of(0, "uint")
  if offset then
    trace.comment "The offset is added last, so that it is not rounded away far from the origin."
    fraction = let("moved", fraction + offset)
    carry = let("carry", e.convert(e.at_least(fraction, 1), "uint"))
  end
  local cell = period and lattice.wrap(e.convert(whole, "real") + e.convert(carry, "real"), period)
    or e.convert(whole, "uint") + carry
  return cell, fraction - e.convert(carry, "real")
end

---@param letter string The axis's.
---@param coordinate code.Expression Reduced already, unless there is a period.
---@param offset? code.Expression From 0 to 1.
---@param period? code.Expression
---@return code.Expression cell
---@return code.Expression fraction
function split.at(letter, coordinate, offset, period)
  local parameters, arguments = { "x" }, { coordinate }
  parameters[#parameters + 1], arguments[#arguments + 1] = offset and "offset", offset
  parameters[#parameters + 1], arguments[#arguments + 1] = period and "period:uint", period
  local fn = trace.define {
    name = "split" .. (offset and "_moved" or "") .. (period and "_periodic" or ""),
    about = "The cell that a coordinate is in, and how far across it, from 0 to 1.",
    parameters = parameters,
    outs = { "fraction" },
    body = function(x, second, third)
      return body(x, offset and second, period and (third or second))
    end,
  }
  return trace.call(fn, arguments, { "cell_" .. letter, "part_" .. letter })
end

return split
