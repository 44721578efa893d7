local answer = require "support.answer"

local nearest = answer(
  "x, y",
  [[
    local function distances(x, y, first, last, has_corners)
      local list = {}
      for di = first, last do
        for dj = first, last do
          local i, j = x // 1 + di, y // 1 + dj
          local dx, dy = i + 0.2 + 0.6 * nb.hash(1, i, j) - x, j + 0.2 + 0.6 * nb.hash(2, i, j) - y
          if has_corners or di * dj == 0 then list[#list + 1] = (dx^2 + dy^2)^0.5 end
        end
      end
      return list
    end]]
)

return {
  nearest = {
    right = {
      nearest "return math.min(table.unpack(distances(x, y, -2, 2, true)))",
      nearest [[
        local list = distances(x, y, -1, 1, true)
        table.sort(list)
        return list[1] ]],
    },
    wrong = {
      {
        nearest "return math.min(table.unpack(distances(x, y, 0, 1, true)))",
        "nearest(0, 0) gives 0.908139, but it should give 0.552119.",
      },
      {
        nearest "return math.min(table.unpack(distances(x, y, -1, 1, false)))",
        "nearest(0, -1) gives 0.61059, but it should give 0.559879.",
      },
      {
        nearest "return math.min(table.unpack(distances(x, y, -1, 1, true)))^2",
        "nearest(0, 0) gives 0.304835, but it should give 0.552119.",
      },
      {
        nearest "return math.min(0, table.unpack(distances(x, y, -1, 1, true)))",
        "nearest(0, 0) gives 0, but it should give 0.552119.",
      },
    },
  },
}
