-- The primitives that a shader must say in another way, because its built-in functions are rough, or undefined for some
-- numbers.
local anchored = require "noisebox.code.noise.anchored"
local e = require "noisebox.code.tracing.expression"
local extremes = require "noisebox.code.tracing.extremes"
local trace = require "noisebox.code.tracing.trace"

---@type table<string, fun(step: code.Step, plan: code.Plan, ...: code.Expression): code.Value>
local floats = {}

local square = trace.helper("square", nil, "a", function(a)
  return a * a
end)

local power = trace.helper(
  "power",
  "A power, which pow() leaves undefined from 0 down. A negative number's fractional one is taken to be 0.",
  "base exponent",
  function(base, exponent)
    trace.when(e.equal(base, 0), function()
      trace.give(e.choose(e.less(exponent, 0), math.huge, e.convert(e.equal(exponent, 0), "real")))
    end)
    local size, half =
      trace.let("size", e.pow(e.abs(base), exponent)),
      trace.let("odd", e.new("fract", "real", exponent * 0.5))
    return e.choose(
      e.either(e.greater(base, 0), e.equal(half, 0)),
      size,
      e.choose(e.equal(half, 0.5), -size, 0)
    )
  end
)

local angle = trace.helper(
  "angle",
  "The angle of a point, which is 0 at the origin.",
  "rise run",
  function(rise, run)
    return e.choose(e.unequal(rise, 0), e.atan2(rise, run), e.choose(e.less(run, 0), math.pi, 0))
  end
)

local sine = trace.helper(
  "sine",
  "The sine of an angle and a part of a turn. A driver's own may have just three digits, too few to place a noise.",
  "angle turn",
  function(radians, turn)
    local full = anchored.constant(2 * math.pi)
    local a =
      trace.let("a", full * (e.abs(e.new("fract", "real", radians / full + (turn - 0.25)) - 0.5) - 0.25))
    local s, series = trace.let("s", a * a), e.of(1)
    for n = 10, 2, -2 do
      series = 1 - s / (n * (n + 1)) * series
    end
    return a * series
  end
)

for name, turn in pairs { sin = 0, cos = 0.25 } do
  floats[name] = function(step, plan, u)
    return plan.is_delicate[step] and sine(u, turn) or e[name](u)
  end
end

function floats.power(step, _, u, v)
  if v.value == 2 then return square(u) end
  if (v.value or 0) <= 0 or v.value % 2 == 1 then return power(u, v) end
  if step.inputs[1].is_not_negative then return e.pow(u, v) end
  return e.pow(v.value % 2 == 0 and e.abs(u) or extremes.higher(u, 0), v)
end

function floats.atan2(_, _, u, v)
  return angle(u, v)
end

-- Some drivers divide one exponential by another, and both overflow.
function floats.tanh(_, _, u)
  return e.tanh(extremes.clamp(u, -10, 10))
end

return floats
