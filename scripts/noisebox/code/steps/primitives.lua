-- The arithmetic of src/field/graph/primitives.def, by name. Each takes the step, the plan of its function, and the
-- values of its inputs. It may write each of those only once, so whatever needs more is a helper.
local e = require "noisebox.code.tracing.expression"
local elementary = require "noisebox.code.steps.elementary"
local extremes = require "noisebox.code.tracing.extremes"
local seeds = require "noisebox.code.noise.seeds"
local settings = require "noisebox.code.steps.settings"
local trace = require "noisebox.code.tracing.trace"
local lower, higher = extremes.lower, extremes.higher

---@type table<string, fun(step: code.Step, plan: code.Plan, ...: code.Expression): code.Value>
local primitives = {}

local ease = trace.helper("ease", "The smoothstep from 0 to 1.", "x", function(x)
  local t = trace.let("t", extremes.clamp(x, 0, 1))
  return lower(t * t * (3 - 2 * t), 1)
end)

local modulo = trace.helper(
  "modulo",
  "The remainder, between 0 and b despite rounding.",
  "a b",
  function(a, b)
    return extremes.clamp(a - e.floor(a / b) * b, lower(b, 0), higher(b, 0))
  end
)

local chain = trace.helper(
  "chain",
  "The chain rule's product, in which 0 times anything is 0.",
  "a b",
  function(a, b)
    return e.choose(e.either(e.equal(a, 0), e.equal(b, 0)), 0, a * b)
  end
)

local mix = trace.helper("blend", "From a where t is 0 to b where it is 1.", "a b t", function(a, b, t)
  return a * (1 - t) + b * t
end)

---@param name string
---@param raise fun(base: code.Expression, exponent: code.Expression): code.Expression
---@return function
local function power_by(name, raise)
  local about = "A power. A negative number has no fractional one, so that is taken to be 0."
  return trace.helper(name, about, "x y", function(x, y)
    local has_none = e.both(e.less(x, 0), e.unequal(y, e.floor(y)))
    return e.choose(has_none, 0, raise(e.unsigned_zero(x), y))
  end)
end

local POWERS = { [e] = power_by("power", e.pow), [elementary] = power_by("exact_power", elementary.pow) }

---Whose sine and the like to use. A system's may differ from the host's in the last bit, which a noise that is read
---1e9 from the origin would turn into the seventh digit.
---@param step code.Step
---@param plan code.Plan
---@return table
local function library(step, plan)
  local language, is_wave = trace.language(), step.op == "sin" or step.op == "cos"
  local needs_own = plan.is_delicate[step] or language.has_rough_sine and is_wave and step.inputs[1].is_far
  return needs_own and not language.has_floats and elementary or e
end

---@param operation function
---@return function
local function plain(operation)
  return function(_, _, ...)
    return operation(...)
  end
end

primitives.abs, primitives.floor = plain(e.abs), plain(e.floor)
primitives.max = plain(higher)
primitives.ease, primitives.modulo, primitives.mix = plain(ease), plain(modulo), plain(mix)

for _, name in ipairs { "sin", "cos", "exp", "tanh" } do
  primitives[name] = function(step, plan, ...)
    return library(step, plan)[name](...)
  end
end

function primitives.constant(step)
  return step.number
end

local no_less = trace.helper("no_less", "Gives the limit for NaN too.", "value limit", function(value, limit)
  return e.choose(e.greater(value, limit), value, limit)
end)

local no_more = trace.helper("no_more", nil, "value limit", function(value, limit)
  return e.choose(e.less(value, limit), value, limit)
end)

-- Whatever is given is brought within the input's limits, so that the field's range stays true.
function primitives.input(step)
  local input = step.data --[[@as table]]
  return settings.number_input(input, function(given)
    given = input.min > -math.huge and no_less(given, input.min) or given
    return input.max < math.huge and no_more(given, input.max) or given
  end)
end

-- An octave's offset, for a seed that is given at run time.
function primitives.seed(step)
  local seed = step.data.seed
  if trace.language().has_floats then return (seeds.fixed(seed) >> 8) / 2 ^ 24 end
  seeds.declare(seed)
  return trace.once(step.data, function()
    return settings.number("offset", function()
      return seeds.share(seeds.value(seed))
    end)
  end)
end

function primitives.min(_, _, u, v)
  return u.callee and u.callee.name == "higher" and extremes.clamp(u[1], u[2], v) or lower(u, v)
end

function primitives.sqrt(step, _, u)
  return e.sqrt(step.inputs[1].is_not_negative and u or higher(u, 0))
end

function primitives.log(step, plan, u)
  return library(step, plan).log(step.inputs[1].is_not_negative and u or higher(u, 0))
end

function primitives.power(step, plan, u, v)
  return POWERS[library(step, plan)](u, v)
end

-- Adding 0 turns -0 into 0, so that the origin has the angle 0.
function primitives.atan2(step, plan, u, v)
  return library(step, plan).atan2(e.unsigned_zero(u), e.unsigned_zero(v))
end

function primitives.add(_, _, u, v)
  return u + v
end

function primitives.subtract(step, plan, u, v)
  return u.value == 0 and not plan.is_signed[step] and -v or u - v
end

function primitives.multiply(_, _, u, v)
  return u * v
end

function primitives.divide(_, _, u, v)
  return u / v
end

function primitives.chain(step, plan, u, v)
  local first, second = step.inputs[1], step.inputs[2]
  local has_plain_factor = first.is_finite and (u.value or 0) ~= 0 or second.is_finite and (v.value or 0) ~= 0
  local is_product = has_plain_factor or first.is_finite and second.is_finite
  return is_product and not plan.is_signed[step] and u * v or chain(u, v)
end

function primitives.below(_, _, u, v)
  return rawequal(u, v) and 0 or e.convert(e.less(u, v), "real")
end

function primitives.above(_, _, u, v)
  return rawequal(u, v) and 0 or e.convert(e.greater(u, v), "real")
end

function primitives.select(_, _, u, yes, no)
  if u.value or rawequal(yes, no) then return (u.value or 0) > 0 and yes or no end
  return e.choose(e.condition_of(u) or e.greater(u, 0), yes, no)
end

return primitives
