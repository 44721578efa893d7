local answer = require "support.answer"

local fbm = answer(
  "x, y, octaves, a, l",
  [[
    local n = noise.perlin { seed = 7 }
    local function sum(x, y, first, last, a, l)
      local value, total = 0, 0
      for k = first, last do value, total = value + a^k * n(l^k * x, l^k * y), total + a^k end
      return value, total
    end]]
)

return {
  fbm = {
    right = {
      fbm "return sum(x, y, 0, octaves - 1, a, l) * (1 - a) / (1 - a^octaves)",
      fbm [[
        local value, total, amplitude = 0, 0, 1
        for _ = 1, octaves do
          value, total = value + amplitude * n(x, y), total + amplitude
          x, y, amplitude = l * x, l * y, a * amplitude
        end
        return value / total]],
    },
    wrong = {
      {
        fbm "return (sum(x, y, 0, octaves - 1, a, l))",
        "fbm(0, 1, 2, 0.5, 1.5) gives 0.17338, but it should give 0.115587.",
      },
      {
        fbm "return sum(x, y, 0, octaves - 1, a, l) / octaves",
        "fbm(0, 1, 2, 0.5, 1.5) gives 0.08669, but it should give 0.115587.",
      },
      {
        fbm [[
          local value, total = sum(x, y, 0, octaves, a, l)
          return value / total]],
        "fbm(0, 1, 1, 0.5, 1.5) gives 0.115587, but it should give 0.",
      },
      {
        fbm [[
          local value, total = sum(x, y, 1, octaves, a, l)
          return value / total]],
        "fbm(0, 1, 1, 0.5, 1.5) gives 0.34676, but it should give 0.",
      },
      {
        fbm [[
          local value, total = sum(x, y, 0, octaves - 1, a, 2)
          return value / total]],
        "fbm(0, 1, 2, 0.5, 1.5) gives 0, but it should give 0.115587.",
      },
      {
        fbm "return noise.fbm { seed = 7, octaves = octaves, persistence = a, lacunarity = l }(x, y)",
        "noise.fbm would do this exercise for you",
      },
    },
  },
}
