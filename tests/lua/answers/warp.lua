local answer = require "support.answer"

local warped = answer(
  "x, y",
  [[
    local across, down = noise.perlin { seed = 1 }, noise.perlin { seed = 2 }
    local function stripes(x, y) return math.sin(6 * (x + y)) end]]
)

return {
  warped = {
    right = {
      warped [[
        local dx, dy = 0, 0
        for _ = 1, 2 do dx, dy = across(x + dx, y + dy), down(x + dx, y + dy) end
        return stripes(x + dx, y + dy)]],
      warped [[
        local u, v = x + across(x, y), y + down(x, y)
        return stripes(x + (across + down)(u, v), y)]],
    },
    wrong = {
      {
        warped "return stripes(x + across(x, y), y + down(x, y))",
        "warped(0, 0.5) gives -0.860856, but it should give -0.406073.",
      },
      {
        warped [[
          for _ = 1, 2 do x, y = x + across(x, y), y + down(x, y) end
          return stripes(x, y)]],
        "warped(0, 0.5) gives 0.689204, but it should give -0.406073.",
      },
      {
        warped [[
          local u = x + across(x, y)
          local v = y + down(u, y)
          return stripes(x + across(u, v), y + down(u, v))]],
        "warped(0, 0.5) gives -0.339173, but it should give -0.406073.",
      },
    },
  },
}
