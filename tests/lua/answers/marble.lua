local answer = require "support.answer"

local marble = answer(
  "u, v",
  [[
    local n = noise.perlin { seed = 7, frequency = 4, period = { 4, 0 } }
    local function push(u, v, fold)
      local sum = 0
      for k = 0, 2 do sum = sum + fold(n(2^k * u, 2^k * v)) / 2^k end
      return sum
    end
    local function plain(value) return value end]]
)

return {
  marble = {
    right = {
      marble "return math.sin(8 * math.pi * v + 3 * math.pi * push(u, v, math.abs))",
      marble "return math.sin(math.rad(360 * (4 * v + push(u, v, math.abs) * 1.5)))",
    },
    wrong = {
      {
        marble "return math.sin(2 * math.pi * (4 * v + 1.5 * push(u, v, plain)))",
        "marble(0, 0.1) gives -0.214527, but it should give -0.819281.",
      },
      {
        marble "return math.sin(2 * math.pi * (4 * v + 1.5 * math.abs(push(u, v, plain))))",
        "marble(0, 0.1) gives -0.214527, but it should give -0.819281.",
      },
      {
        marble "return math.sin(2 * math.pi * 4 * v) + 1.5 * push(u, v, math.abs)",
        "marble(0, 0.1) gives 0.840599, but it should give -0.819281.",
      },
      {
        marble "return math.sin(2 * math.pi * 4 * v + 1.5 * push(u, v, math.abs))",
        "marble(0, 0.1) gives 0.366742, but it should give -0.819281.",
      },
    },
  },
}
