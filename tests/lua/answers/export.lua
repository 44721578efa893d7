local answer = require "support.answer"

local grey =
  answer("height, low, high, bits", "local function clamp(x, top) return math.max(0, math.min(x, top)) end")

return {
  grey = {
    right = {
      grey [[
        local top = (1 << bits) - 1
        return clamp(math.ceil(nb.remap(height, low, high, 0, top) - 0.5), top)]],
      grey [[
        local step = (high - low) / (2^bits - 1)
        return (clamp(height - low, high - low) + step / 2) // step]],
    },
    wrong = {
      {
        grey "return math.floor((2^bits - 1) * (height - low) / (high - low) + 0.5)",
        "grey(-2, 0, 997, 8) gives -1, but it should give 0.",
      },
      {
        grey "return math.floor((2^bits - 1) * clamp((height - low) / (high - low), 1))",
        "grey(1, 0, 997, 16) gives 65, but it should give 66.",
      },
      {
        grey "return math.floor(2^bits * clamp((height - low) / (high - low), 1) + 0.5)",
        "grey(2, -100, 1309, 8) gives 19, but it should give 18.",
      },
      {
        grey "return math.floor(255 * clamp((height - low) / (high - low), 1) + 0.5)",
        "grey(0, -100, 997, 16) gives 23, but it should give 5974.",
      },
    },
  },
}
