-- The less and the greater of two numbers. The first two pass a NaN on, so a void stays a void.
local e = require "noisebox.code.tracing.expression"
local trace = require "noisebox.code.tracing.trace"

local extremes = {}

extremes.lower = trace.helper("lower", "The less of two, or NaN if either is.", "a b", function(a, b)
  return e.choose(e.either(e.less(a, b), e.is_nan(a)), a, b)
end)

extremes.higher = trace.helper("higher", "The greater of two, or NaN if either is.", "a b", function(a, b)
  return e.choose(e.either(e.greater(a, b), e.is_nan(a)), a, b)
end)

-- These two are one instruction each, and give the second number if either is NaN.
extremes.larger = trace.helper("larger", nil, "a b", function(a, b)
  return e.choose(e.greater(a, b), a, b)
end)

extremes.smaller = trace.helper("smaller", nil, "a b", function(a, b)
  return e.choose(e.less(a, b), a, b)
end)

extremes.clamp = trace.helper("limit", nil, "x low high", function(x, low, high)
  return extremes.lower(extremes.higher(x, low), high)
end)

return extremes
