local answer = require "support.answer"

local bump = answer("x, y", "local function plane(x, y) return 0.6 * x + 0.8 * y end")

return {
  bump = {
    right = {
      bump [[
        local r = math.sqrt(x^2 + y^2)
        if r > math.sqrt(0.5) then return 0 end
        return plane(x, y) * (1 - 2 * r^2)^4]],
      bump [[
        local left = math.max(0.5 - x * x - y * y, 0)
        return 16 * left * left * left * left * plane(x, y)]],
    },
    wrong = {
      {
        bump "return (1 - 2 * (x * x + y * y))^4 * plane(x, y)",
        "bump(0, 1) gives 0.8, but it should give 0.",
      },
      {
        bump "return math.max(0, (1 - 2 * (x * x + y * y))^4) * plane(x, y)",
        "bump(0, 1) gives 0.8, but it should give 0.",
      },
      {
        bump "return math.max(0, 1 - 2 * math.sqrt(x * x + y * y))^4 * plane(x, y)",
        "bump(0, 0.5) gives 0, but it should give 0.025.",
      },
      { bump "return math.max(0, 1 - 2 * (x * x + y * y))^4", "bump(0, 0) gives 1, but it should give 0." },
    },
  },
}
