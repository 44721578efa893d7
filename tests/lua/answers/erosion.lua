local answer = require "support.answer"

local crumble = answer(
  "h, limit",
  [[
    local function settle(h, passes, slide_of)
      for _ = 1, passes do
        for i = #h, 2, -1 do
          local high, low = i, i - 1
          if h[low] > h[high] then high, low = low, high end
          local taken, given = slide_of(h[high] - h[low])
          h[high], h[low] = h[high] - taken, h[low] + (given or taken)
        end
      end
      return h
    end]]
)

return {
  crumble = {
    right = {
      crumble "return settle(h, 500, function(step) return math.max(0, step - limit) / 2 end)",
      crumble "return settle(h, 1500, function(step) return step > limit and 0.005 or 0 end)",
    },
    wrong = {
      {
        crumble "return settle(h, 1, function(step) return math.max(0, step - limit) / 2 end)",
        "6, 0, 0}, 1) gives {0.125, 1.125, 2.25, 2.5, 0}. The step from item 2 to item 3 is still 1.125.",
      },
      {
        crumble "return settle(h, 500, function(step) return math.max(0, step - limit), 0 end)",
        "crumble({0, 3}, 1) gives {0, 1}. The total of the heights has changed by -2.",
      },
      {
        crumble "return settle(h, 500, function(step) return step / 2 end)",
        "crumble({0, 3}, 1) gives {1.5, 1.5}. That moves more rock than it has to.",
      },
      {
        crumble "settle(h, 500, function(step) return math.max(0, step - limit) / 2 end)",
        "crumble({0, 3}, 1) gives nothing (nil), but it should give {1, 2}. Is a `return` missing?",
      },
    },
  },
}
