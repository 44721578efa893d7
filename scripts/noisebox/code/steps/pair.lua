-- Numbers of twice a double's precision, as in src/base/math/pair.h. Each function names its result's two parts.
local trace = require "noisebox.code.tracing.trace"
local let = trace.let

---@alias code.Pair any[] A double and a far smaller one, each a code.Value.

local pair = {}

pair.head = trace.helper(
  "first_bits",
  "The first 26 bits. The product of two such is exact.",
  "x",
  function(x)
    local spread = let("spread", x * (2 ^ 27 + 1))
    return spread - (spread - x)
  end
)

local sum_error = trace.helper("sum_error", "What a + b loses by rounding.", "a b", function(a, b)
  local total = let("sum", a + b)
  local from_b = let("from_b", total - a)
  return a - (total - from_b) + (b - from_b)
end)

local product_error = trace.helper("product_error", "What a * b loses by rounding.", "a b", function(a, b)
  local a_head, b_head = let("a_head", pair.head(a)), let("b_head", pair.head(b))
  local a_tail, b_tail = let("a_tail", a - a_head), let("b_tail", b - b_head)
  return a_head * b_head - a * b + a_head * b_tail + a_tail * b_head + a_tail * b_tail
end)

---@param name string
---@param larger code.Value
---@param smaller code.Value
---@return code.Pair
function pair.ordered_sum(name, larger, smaller)
  larger, smaller = let(name .. "_most", larger), let(name .. "_rest", smaller)
  local high = let(name, larger + smaller)
  return { high, let(name .. "_low", larger - high + smaller) }
end

---@param name string
---@param a code.Value
---@param b code.Value
---@return code.Pair
function pair.sum(name, a, b)
  return { let(name, a + b), let(name .. "_low", sum_error(a, b)) }
end

---@param name string
---@param a code.Value
---@param b code.Value
---@return code.Pair
function pair.product(name, a, b)
  return { let(name, a * b), let(name .. "_low", product_error(a, b)) }
end

---@param name string
---@param a code.Pair
---@param b code.Pair
---@return code.Pair
function pair.add(name, a, b)
  return pair.ordered_sum(name, a[1] + b[1], sum_error(a[1], b[1]) + (a[2] + b[2]))
end

---@param name string
---@param a code.Pair
---@param b code.Pair
---@return code.Pair
function pair.divide(name, a, b)
  local quotient = let(name, a[1] / b[1])
  local left = a[1] - quotient * b[1] - product_error(quotient, b[1])
  return { quotient, let(name .. "_low", (left + (b[2] == 0 and a[2] or a[2] - quotient * b[2])) / b[1]) }
end

return pair
