-- The host's own sine, exponential and the like, bit for bit, for the steps where a system's last bit would show.
-- src/base/math explains the methods. Where that works on a double's bits, this multiplies by a power of two.
local e = require "noisebox.code.tracing.expression"
local pair = require "noisebox.code.steps.pair"
local support = require("noisebox.native").support
local trace = require "noisebox.code.tracing.trace"
local let, set, var = trace.let, trace.set, trace.var

local elementary = {}

local C = support.constants()
local SAME = ", with the same bits as in noisebox on every system."

---Horner's rule in x^2, on the terms two at a time.
---@param name string
---@param x code.Expression
---@param terms number[]
---@return code.Expression
local function polynomial(name, x, terms)
  local square, last = let(name .. "_step", x * x), #terms - (#terms + 1) % 2
  local total = var(name, terms[last + 1] and terms[last] + x * terms[last + 1] or terms[last])
  for i = last - 2, 1, -2 do
    set(total, terms[i] + x * terms[i + 1] + total * square)
  end
  return total
end

---@param name string A table of pairs among the constants.
---@param about string
---@param index code.Expression A whole real.
---@return code.Pair
local function look_up(name, about, index)
  local array = trace.once(name, function()
    about = about .. ", each as the sum of two numbers."
    return {
      name = name:lower(),
      about = about,
      type = "real",
      place = "constant",
      values = C[name],
      columns = 2,
    }
  end)
  local at = let("at", 2 * e.convert(index, "int"))
  return { trace.read(array, at), trace.read(array, at + 1) }
end

---@param condition code.Expression
---@param value code.Value
local function give_if(condition, value)
  trace.when(condition, function()
    trace.give(value)
  end)
end

---@param whole code.Expression
---@param count number
---@return code.Expression
local function modulo(whole, count)
  return whole - count * e.floor(whole / count)
end

---Takes n times 159 bits of pi / 2 from x.
---@param x code.Expression
---@param n code.Expression
---@return code.Pair
local function subtract_quarters(x, n)
  local n_head = let("n_head", pair.head(n))
  local n_tail, head, tail = let("n_tail", n - n_head), C.SHORT_HALF_PI[1], C.HALF_PI[1] - C.SHORT_HALF_PI[1]
  local most = var("left", x - n_head * head - n_tail * head)
  set(most, most - n_head * tail - n_tail * tail)
  local second = pair.product("second", n, C.HALF_PI[2])
  local rest = pair.sum("rest", most, -second[1])
  return pair.ordered_sum("angle", rest[1], rest[2] - (second[2] + n * C.HALF_PI_REST[1]))
end

local sine = trace.helper(
  "exact_sine",
  "The sine of x and some quarter turns" .. SAME,
  "x quarters",
  function(x, quarters)
    give_if(
      e.either(e.at_least(e.abs(x), 2 ^ 42), e.is_nan(x)),
      e.choose(e.greater(quarters, 0), e.cos(x), e.sin(x))
    )
    local n = let("n", e.nearest(x * C.TWO_OVER_PI[1]))
    local most, correction =
      let("most", x - n * C.SHORT_HALF_PI[1]), let("correction", n * C.SHORT_HALF_PI[2])
    local high = var("high", most - correction)
    local low = var("low", most - high - correction)
    trace.when(e.less(e.abs(high), 16 * e.abs(correction)), function()
      local rest = subtract_quarters(x, n)
      set(high, rest[1])
      set(low, rest[2])
    end)
    local turn, square = let("turn", modulo(n + quarters, 4)), let("square", high * high)
    local sign = let("sign", e.choose(e.less(turn, 2), 1, -1))
    trace.when(e.greater(modulo(turn, 2), 0), function()
      local start, later =
        pair.ordered_sum("start", 1, -0.5 * square), polynomial("terms", square, C.COS_TERMS)
      trace.give(sign * (start[1] + (start[2] + (square * square * later - high * low))))
    end)
    local cube, later =
      let("cube", square * high), polynomial("terms", square, { table.unpack(C.SIN_TERMS, 2) })
    return sign * (high - (square * (0.5 * low - cube * later) - low - cube * C.SIN_TERMS[1]))
  end
)

function elementary.sin(x)
  return sine(x, 0)
end

function elementary.cos(x)
  return sine(x, 1)
end

local scaled = trace.helper(
  "scaled",
  "x times a power of two, in two halves that cannot overflow.",
  "x exponent",
  function(x, exponent)
    local half = let("half", e.floor(exponent / 2))
    return x * e.pow(2, half) * e.pow(2, exponent - half)
  end
)

---@param x code.Expression
---@param tail code.Value
---@return code.Pair unscaled The exponential of their sum, without its whole powers of two.
---@return code.Expression exponent
local function exp_unscaled(x, tail)
  local n = let("n", e.nearest(x * C.EXP_STEPS_PER_UNIT[1]))
  local r, exponent =
    let("r", x - n * C.EXP_STEP[1] - (n * C.EXP_STEP[2] - tail)), let("exponent", e.floor(n / 32))
  local later = polynomial("terms", r, C.EXP_TERMS)
  local power = look_up("EXP_STEPS", "2^(i / 32)", n - 32 * exponent)
  return { power[1], power[2] + power[1] * (r + r * r * later) }, exponent
end

local exp_of_sum = trace.helper(
  "exact_exp",
  "The exponential of x and a small tail" .. SAME,
  "x tail",
  function(x, tail)
    give_if(e.either(e.at_least(e.abs(x), 746), e.is_nan(x)), e.choose(e.less(x, 0), 0, x + math.huge))
    local unscaled, exponent = exp_unscaled(x, tail)
    return scaled(unscaled[1] + unscaled[2], exponent)
  end
)

function elementary.exp(x)
  return exp_of_sum(x, 0)
end

local ROOT_HALF = 0x1.6a09e667f3bcdp-1

local exponent_of = trace.helper(
  "exponent_of",
  "The power of two that leaves a number from sqrt(1/2) to sqrt(2).",
  "x",
  function(x)
    local guess = let("guess", e.floor(e.log(x) / C.LN2[1] + 0.5))
    local rest = let("rest", scaled(x, -guess))
    return e.choose(
      e.less(rest, ROOT_HALF),
      guess - 1,
      e.choose(e.less(rest, 2 * ROOT_HALF), guess, guess + 1)
    )
  end
)

elementary.log = trace.helper("exact_log", "The logarithm" .. SAME, "x", function(x)
  give_if(e.either(e.at_most(x, 0), e.is_nan(x * 0)), e.log(x))
  local exponent = let("exponent", exponent_of(x))
  local f = let("f", scaled(x, -exponent) - 1)
  local s, half = let("s", f / (2 + f)), let("half", 0.5 * f * f)
  local square = let("square", s * s)
  local small =
    let("small", s * (half + square * polynomial("terms", square, C.LOG_TERMS)) + exponent * C.LN2[2])
  return exponent * C.LN2[1] + (f - (half - small))
end)

---The logarithm to about 66 bits.
---@param x code.Expression
---@return code.Pair
local function precise_log(x)
  local exponent = let("exponent", exponent_of(x))
  local mantissa = let("mantissa", scaled(x, -exponent))
  local c = let("c", e.nearest(32 * mantissa) / 32)
  local step, f = look_up("LOG_STEPS", "log(i / 32), from i = 23", 32 * c - 23), let("f", mantissa - c)
  local mean = let("mean", c + 0.5 * f)
  local u = let("u", f / mean)
  local square, mean_head, u_head =
    let("square", u * u), let("mean_head", pair.head(mean)), let("u_head", pair.head(u))
  local u_tail = let("u_tail", (f - u_head * mean_head - u_head * (c - mean_head + 0.5 * f)) / mean)
  local most = pair.ordered_sum("most", exponent * C.LN2[1] + step[1], u_head)
  local small = let("small", most[2] + (exponent * C.LN2[2] + step[2]) + u_tail)
  return pair.ordered_sum(
    "logarithm",
    most[1],
    small + u * square * polynomial("terms", square, C.LOG_STEP_TERMS)
  )
end

elementary.pow = trace.helper("exact_pow", "A power" .. SAME, "x y", function(x, y)
  give_if(e.equal(y, 2), x * x)
  give_if(e.both(e.equal(y, 0.5), e.greater(x, 0)), e.sqrt(x))
  give_if(e.equal(x, 1), 1)
  give_if(e.either(e.either(e.equal(x, 0), e.at_least(e.abs(y), 2 ^ 70)), e.is_nan(x * 0 * y)), e.pow(x, y))
  local logarithm = precise_log(e.abs(x))
  local head, y_head = let("head", pair.head(logarithm[1])), let("y_head", pair.head(y))
  local size =
    let("size", exp_of_sum(y_head * head, (y - y_head) * head + y * (logarithm[1] - head + logarithm[2])))
  return e.choose(e.both(e.less(x, 0), e.greater(modulo(y, 2), 0)), -size, size)
end)

elementary.tanh = trace.helper("exact_tanh", "The hyperbolic tangent" .. SAME, "x", function(x)
  local size, square = let("size", e.abs(x)), let("square", x * x)
  give_if(e.greater(size, 20), e.choose(e.less(x, 0), -1, 1))
  trace.when(e.either(e.less(size, 0.125), e.is_nan(x)), function()
    trace.give(x + x * square * polynomial("terms", square, C.TANH_TERMS))
  end)
  local power, exponent = exp_unscaled(2 * size, 0)
  local scale = let("scale", e.pow(2, exponent))
  local grown = pair.add("grown", pair.ordered_sum("most", power[1] * scale, -1), { power[2] * scale, 0 })
  local ratio = pair.divide("ratio", grown, pair.add("below", grown, { 2, 0 }))
  return e.choose(e.less(x, 0), -1, 1) * (ratio[1] + ratio[2])
end)

---The arctangent of y / x, for 0 <= y <= x.
---@param y code.Expression
---@param x code.Expression
---@return code.Pair
local function small_atan(y, x)
  local ratio = pair.divide("ratio", { y, 0 }, { x, 0 })
  local c, high, low = let("c", e.nearest(8 * ratio[1]) / 8), var("high", ratio[1]), var("low", ratio[2])
  trace.when(e.greater(c, 0), function()
    local head = let("head", pair.head(high))
    local above = pair.sum("above", high - c, low)
    local rest = pair.divide("rest", above, pair.ordered_sum("below", 1 + head * c, (high - head + low) * c))
    set(high, rest[1])
    set(low, rest[2])
  end)
  local square, step = let("square", high * high), look_up("ATAN_STEPS", "atan(i / 8)", 8 * c)
  local most, later = pair.ordered_sum("most", step[1], high), polynomial("terms", square, C.ATAN_TERMS)
  return { most[1], let("angle_low", most[2] + step[2] + low + square * (high * later - low)) }
end

elementary.atan2 = trace.helper("exact_atan2", "The angle of a point" .. SAME, "y x", function(y, x)
  local is_steep = let("is_steep", e.greater(e.abs(y), e.abs(x)))
  local larger, smaller =
    let("larger", e.abs(e.choose(is_steep, y, x))), let("smaller", e.abs(e.choose(is_steep, x, y)))
  give_if(e.either(e.equal(y, 0), e.is_nan(x * 0 * y)), e.atan2(y, x))
  local quarters = let("quarters", e.choose(is_steep, 1, e.choose(e.less(x, 0), 2, 0)))
  give_if(e.both(e.less(quarters, 1), e.less(smaller / larger, 2 ^ -60)), y / x)
  local scale = let(
    "scale",
    e.choose(e.greater(larger, 2 ^ 500), 2 ^ -600, e.choose(e.less(larger, 2 ^ -500), 2 ^ 600, 1))
  )
  local angle = small_atan(smaller * scale, larger * scale)
  local sign = let("sign", e.choose(is_steep, -1, 1) * e.choose(e.less(x, 0), -1, 1))
  local turned = pair.ordered_sum("turned", quarters * C.HALF_PI[1], sign * angle[1])
  return e.choose(e.less(y, 0), -1, 1) * (turned[1] + (turned[2] + quarters * C.HALF_PI[2] + sign * angle[2]))
end)

return elementary
