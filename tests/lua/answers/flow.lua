local answer = require "support.answer"

local curl = answer(
  "x, y",
  [[
    local height = noise.perlin { seed = 7 }
    local function slopes(x, y, h)
      return (height(x + h, y) - height(x, y)) / h, (height(x, y + h) - height(x, y)) / h
    end]]
)

return {
  curl = {
    right = {
      curl [[
        local dx, dy = slopes(x, y, 0.001)
        return dy, -dx]],
      curl [[
        local dx, dy = slopes(x, y, 0.01)
        return dy, -dx]],
      curl [[
        local dx, dy = slopes(x, y, -1e-7)
        return dy, 0 - dx]],
    },
    wrong = {
      {
        curl [[
          local dx, dy = slopes(x, y, 0.001)
          return -dx, -dy]],
        "Result 1 of curl(0, 0) is -0.831461, but it should be 0.55557.",
      },
      {
        curl [[
          local dx, dy = slopes(x, y, 0.001)
          return -dy, dx]],
        "Result 1 of curl(0, 0) is -0.555565, but it should be 0.55557.",
      },
      {
        curl [[
          local dx, dy = slopes(x, y, 0.001)
          return dy, dx]],
        "Result 2 of curl(0, 0) is 0.831461, but it should be -0.83147.",
      },
      {
        curl [[
          local dx, dy = slopes(x, y, 1)
          return dy, -dx]],
        "Result 1 of curl(0, 0) is 0, but it should be 0.55557.",
      },
      {
        curl [[
          local dx, dy = slopes(x, y, 0.001)
          return dy]],
        "Result 2 of curl(0, 0) is nothing (nil), but it should be -0.83147.",
      },
      {
        curl [[
          local dx, dy = height:gradient(x, y)
          return dy, -dx]],
        "field:gradient would do this exercise for you",
      },
    },
  },
}
