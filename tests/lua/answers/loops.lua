local answer = require "support.answer"

local tile = answer(
  "x, y",
  [[
    local function glide(a, b, t) return a + (b - a) * t * t * (3 - 2 * t) end
    local function blend(x, y, left, right, top, bottom)
      local upper = glide(nb.hash(4, left, top), nb.hash(4, right, top), x % 1)
      return glide(upper, glide(nb.hash(4, left, bottom), nb.hash(4, right, bottom), x % 1), y % 1)
    end]]
)

return {
  tile = {
    right = {
      tile [[
        local i, j = x // 1, y // 1
        return blend(x, y, i % 3, (i + 1) % 3, j % 3, (j + 1) % 3)]],
      tile [[
        local i, j = x % 3 // 1, y % 3 // 1
        return blend(x, y, i, i == 2 and 0 or i + 1, j, j == 2 and 0 or j + 1)]],
    },
    wrong = {
      {
        tile [[
          local i, j = x % 3 // 1, y % 3 // 1
          return blend(x, y, i, i + 1 % 3, j, j + 1 % 3)]],
        "tile(0, -0.5) gives 0.151194, but it should give 0.131123.",
      },
      {
        tile [[
          local i, j = x % 3 // 1, y % 3 // 1
          return blend(x, y, i, (i + 1) % 3, j, j + 1)]],
        "tile(0, -0.5) gives 0.151194, but it should give 0.131123.",
      },
      {
        tile [[
          local i, j = x // 1, y // 1
          return blend(x, y, i, i + 1, j, j + 1)]],
        "tile(0, -1) gives 0.917471, but it should give 0.157018.",
      },
    },
  },
}
