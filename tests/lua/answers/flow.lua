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
        local dx, dy = slopes(x, y, -1e-7)
        return dy, 0 - dx]],
    },
    wrong = {
      {
        curl [[
          local dx, dy = slopes(x, y, 0.001)
          return -dx, -dy]],
        "In what curl(0, 0) gives, result 1 is -0.831461, but it should be 0.55557.",
      },
      {
        curl [[
          local dx, dy = slopes(x, y, 0.001)
          return -dy, dx]],
        "In what curl(0, 0) gives, result 1 is -0.555565, but it should be 0.55557.",
      },
      {
        curl [[
          local dx, dy = slopes(x, y, 0.001)
          return dy, dx]],
        "In what curl(0, 0) gives, result 2 is 0.831461, but it should be -0.83147.",
      },
      {
        curl [[
          local dx, dy = slopes(x, y, 1)
          return dy, -dx]],
        "In what curl(0, 0) gives, result 1 is 0, but it should be 0.55557.",
      },
      {
        curl [[
          local dx, dy = slopes(x, y, 0.001)
          return dy]],
        "In what curl(0, 0) gives, result 2 is nothing (nil), but it should be -0.83147.",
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
