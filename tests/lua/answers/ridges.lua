local answer = require "support.answer"

local ridged = answer(
  "x, y",
  [[
    local n = noise.perlin { seed = 7 }
    local function sum(x, y, shape)
      local value = 0
      for k = 0, 3 do value = value + shape(n(2^k * x, 2^k * y)) * 0.5^k end
      return value * 8 / 15
    end]]
)

return {
  ridged = {
    right = {
      ridged "return sum(x, y, function(v) return (1 - math.abs(v) / 0.707)^2 end)",
      ridged "return sum(x, y, function(v) return 1 - 8^0.5 * math.abs(v) + 2 * v * v end)",
    },
    wrong = {
      { ridged "return sum(x, y, math.abs)", "ridged(0, 0) gives 0, but it should give 1." },
      {
        ridged "return sum(x, y, function(v) return (1 - math.abs(v))^2 end)",
        "ridged(1, 0.5) gives 0.928964, but it should give 0.901027.",
      },
      {
        ridged "return sum(x, y, function(v) return 1 - math.abs(v) / 0.707 end)",
        "ridged(1, 0.5) gives 0.947968, but it should give 0.901027.",
      },
      {
        ridged "return (1 - math.abs(sum(x, y, function(v) return v end)) / 0.707)^2",
        "ridged(1, 0.5) gives 0.898643, but it should give 0.901027.",
      },
    },
  },
}
