local answer = require "support.answer"

local chunk = answer(
  "i, count",
  [[
    local world = noise.fbm { seed = 7, octaves = 3, decorrelate = true }
    local function list(first, last, place)
      local heights = {}
      for k = first, last do heights[#heights + 1] = world(place(k), 0.4) end
      return heights
    end]]
)

return {
  chunk = {
    right = {
      chunk "return list(0, count - 1, function(k) return nb.lerp(i, i + 1, k / (count - 1)) end)",
      chunk "return list(i * (count - 1), (i + 1) * (count - 1), function(k) return k / (count - 1) end)",
    },
    wrong = {
      {
        chunk "return list(1, count, function(k) return i + k / count end)",
        "In what chunk(0, 2) gives, item 1 is 0.168576, but it should be -0.0201051.",
      },
      {
        chunk "return list(0, count - 1, function(k) return i + k / count end)",
        "In what chunk(0, 2) gives, item 2 is 0.168576, but it should be -0.0959695.",
      },
      {
        chunk "return list(0, count, function(k) return i + k / count end)",
        "In what chunk(0, 2) gives, the number of items is 3, but it should be 2.",
      },
      {
        chunk "return list(0, count - 1, function(k) return k / (count - 1) end)",
        "In what chunk(1, 2) gives, item 1 is -0.0201051, but it should be -0.0959695.",
      },
    },
  },
}
