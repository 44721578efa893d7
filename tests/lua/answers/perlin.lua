local answer = require "support.answer"

local cell = answer(
  "x, y",
  [[
    local function fade(t) return 6 * t^5 - 15 * t^4 + 10 * t^3 end
    local mix = nb.lerp
    local function planes(x, y, one)
      local n00, n10 = 0.6 * x + 0.8 * y, -0.8 * (x - one) + 0.6 * y
      return n00, n10, -0.28 * x + 0.96 * (y - one), 0.96 * (x - one) - 0.28 * (y - one)
    end]]
)

local perlin = answer(
  "x, y",
  [[
    local function fade(t) return 6 * t^5 - 15 * t^4 + 10 * t^3 end
    local mix = nb.lerp
    local P = noise.permutation(7)
    local function plane(i, j, x, y)
      local angle = (P[(P[i % 256 + 1] + j) % 256 + 1] % 16 + 0.5) * math.pi / 8
      return math.cos(angle) * (x - i) + math.sin(angle) * (y - j)
    end
    local function blend(i, j, x, y, u, v)
      local left = mix(plane(i, j, x, y), plane(i, j + 1, x, y), v)
      return mix(left, mix(plane(i + 1, j, x, y), plane(i + 1, j + 1, x, y), v), u)
    end]]
)

return {
  cell = {
    right = {
      cell [[
        local a, b, c, d = planes(x, y, 1)
        return mix(mix(a, c, fade(y)), mix(b, d, fade(y)), fade(x))]],
      cell [[
        local a, b, c, d = planes(x, y, 1)
        local u, v = fade(x), fade(y)
        return a * (1 - u) * (1 - v) + b * u * (1 - v) + c * (1 - u) * v + d * u * v]],
    },
    wrong = {
      {
        cell [[
          local a, b, c, d = planes(x, y, 1)
          return mix(mix(a, b, x), mix(c, d, x), y)]],
        "cell(0, 0.25) gives -0.03, but it should give 0.104766.",
      },
      {
        cell [[
          local a, b, c, d = planes(x, y, 1)
          return (a + b + c + d) / 4]],
        "cell(0, 0) gives -0.21, but it should give 0.",
      },
      {
        cell [[
          local a, b, c, d = planes(x, y, 1)
          return mix(mix(a, c, fade(x)), mix(b, d, fade(x)), fade(y))]],
        "cell(0, 1) gives 1.4, but it should give 0.",
      },
      {
        cell [[
          local a, b, c, d = planes(x, y, 0)
          return mix(mix(a, b, fade(x)), mix(c, d, fade(x)), fade(y))]],
        "cell(0, 1) gives 0.96, but it should give 0.",
      },
    },
  },
  perlin = {
    right = {
      perlin "return blend(x // 1, y // 1, x, y, fade(x % 1), fade(y % 1))",
      perlin [[
        local sum = 0
        for i = math.floor(x), math.floor(x) + 1 do
          for j = math.floor(y), math.floor(y) + 1 do
            sum = sum + plane(i, j, x, y) * fade(1 - math.abs(x - i)) * fade(1 - math.abs(y - j))
          end
        end
        return sum]],
    },
    wrong = {
      {
        perlin "return blend(x // 1, y // 1, x, y, fade(x), fade(y))",
        "perlin(0, 1) gives 0.83147, but it should give 0.",
      },
      {
        perlin [[
          local i, j = math.modf(x), math.modf(y)
          return blend(i, j, x, y, fade(x - i), fade(y - j))]],
        "perlin(0, -0.5) gives 1.04169, but it should give -0.277785.",
      },
      { perlin "return noise.perlin { seed = 7 }(x, y)", "noise.perlin would do this exercise for you" },
    },
  },
}
