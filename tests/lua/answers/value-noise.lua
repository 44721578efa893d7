local answer = require "support.answer"

local noise1 = answer("x", "local function pegs(n) return noise.hash1(n), noise.hash1(n + 1) end")
local noise2 = answer(
  "x, y",
  [[
    local function glide(a, b, t) return a + (b - a) * t * t * (3 - 2 * t) end
    local function corners(x, y)
      local i, j = x // 1, y // 1
      return nb.hash(7, i, j), nb.hash(7, i + 1, j), nb.hash(7, i, j + 1), nb.hash(7, i + 1, j + 1)
    end]]
)

return {
  noise1 = {
    right = {
      noise1 [[
        local a, b = pegs(math.floor(x))
        local t = x - math.floor(x)
        return nb.lerp(a, b, 3 * t^2 - 2 * t^3)]],
      noise1 [[
        local a, b = pegs(x // 1)
        local t = x % 1
        return a * (1 + 2 * t) * (1 - t)^2 + b * t * t * (3 - 2 * t)]],
    },
    wrong = {
      {
        noise1 [[
          local a, b = pegs(x // 1)
          return a + (b - a) * (x % 1)]],
        "noise1(0.25) gives 0.640654, but it should give 0.707651.",
      },
      {
        noise1 [[
          local a, b = pegs(x // 1)
          return a + (b - a) * (3 * x^2 - 2 * x^3)]],
        "noise1(1) gives 0.800107, but it should give 0.104682.",
      },
      {
        noise1 [[
          local n, t = math.modf(x)
          local a, b = pegs(n)
          return a + (b - a) * (3 * t^2 - 2 * t^3)]],
        "noise1(-0.5) gives 0.104682, but it should give 0.55242.",
      },
      { noise1 "return noise.noise1(x)", "noise.noise1 would do this exercise for you" },
    },
  },
  noise2 = {
    right = {
      noise2 [[
        local a, b, c, d = corners(x, y)
        return glide(glide(a, c, y % 1), glide(b, d, y % 1), x % 1)]],
      noise2 [[
        local a, b, c, d = corners(x, y)
        local u, v = glide(0, 1, x % 1), glide(0, 1, y % 1)
        return a + (b - a) * u + (c - a) * v + (a - b - c + d) * u * v]],
    },
    wrong = {
      {
        noise2 [[
          local a, b, c, d = corners(x, y)
          return glide(a, b, x % 1)]],
        "noise2(0, 0.5) gives 0.171737, but it should give 0.0945317.",
      },
      {
        noise2 [[
          local a, b, c, d = corners(x, y)
          return glide(glide(a, c, x % 1), glide(b, d, x % 1), y % 1)]],
        "noise2(0, 0.5) gives 0.184587, but it should give 0.0945317.",
      },
      {
        noise2 [[
          local a, b, c, d = corners(x, y)
          return nb.lerp(glide(a, b, x % 1), glide(c, d, x % 1), y % 1)]],
        "noise2(0, 0.25) gives 0.133134, but it should give 0.14761.",
      },
    },
  },
}
