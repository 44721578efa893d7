local answer = require "support.answer"

local hash = answer("seed, n")

return {
  hash = {
    right = {
      hash "return math.sin(12.9898 * seed + 78.233 * n) * 43758.5453 % 1",
      hash [[
        local x = math.abs(math.cos(seed * 3.7 + n * n * 1.3)) * 1e5
        return x - math.floor(x)]],
      hash [[
        local x = (seed * 374761393 + n * 668265263) & 0xffffffff
        x = (x ~ x >> 13) * 1274126177 & 0xffffffff
        return (x ~ x >> 16) / 2^32]],
    },
    wrong = {
      { hash "return math.random()", "hash(1, 2) gave two different numbers. A hash has no memory." },
      { hash "return math.sin(seed + n)", "hash(1, 3) gives -0.756802, which is not from 0 up to 1." },
      {
        hash "return math.sin(12.9 * seed + 78.2 * n) % 1",
        "hash(1, 5) gives 0.978991, and 17.6% of its numbers are about the same. Spread them evenly.",
      },
      {
        hash "return (seed * 0.7548776 + n * 0.618034) % 1",
        "From hash(1, 1) to hash(1, 2) is a step of 0.618034, and 100% of such steps are alike.",
      },
      {
        hash "return math.sin(78.233 * n) * 43758.5453 % 1",
        "hash(1, 2) and hash(2, 2) both give 0.0271048.",
      },
      { hash "return math.sin(seed + n) * 43758.5453 % 1", "hash(1, 2) and hash(2, 1) both give 0.206265." },
      { hash "return nb.hash(seed, n)", "nb.hash would do this exercise for you" },
    },
  },
}
